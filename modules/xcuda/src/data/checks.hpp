#pragma once

#include "data/images.hpp"
#include "data/tensor.hpp"
#include "opencv2/xcudev/core/failure.hpp"

#include <algorithm>

// Checks of arguments. Each throws a Failure whose sentence names the argument.

namespace cv::xcuda::core {

constexpr int maxSide = 1 << 24;

/// Throws "`name` is `value`; it must be `accepted`".
[[noreturn]] void reject(const std::string& name, const std::string& value, const std::string& accepted);

void requireSize(Size size, int channels, const char* name);
void requireShape(const Shape& shape, PixelType type, const char* name);
void requireShape(const Image& image, Size size, PixelType type, const char* name);
void requireDims(const Tensor& tensor, int fewest, int most, const char* name);
void requireArithmeticDepth(Depth depth, const char* name);
void requireVoxelDepth(Depth depth, const char* name);
float finiteFloat(double value, const char* name);
void requirePositive(double value, const char* name);

/// Checks the steps and the alignment. Those of a side of one element, which mean nothing, are made regular.
Image wellLaidOut(Image image, const char* name);
Tensor wellLaidOut(Tensor tensor, const char* name);

/// Throws unless an argument has one item for all of a batch's, or one for each.
void requireOneOrEach(int given, int items, const char* name);

/// A cast can put any number in an enum.
template <class Enum>
void requireOneOf(Enum value, std::initializer_list<Enum> known, const char* name, const char* accepted)
{
    if (std::find(known.begin(), known.end(), value) == known.end())
        reject(name, std::to_string(static_cast<int>(value)), accepted);
}

std::string toText(Size size);
std::string toText(double number);
std::string toText(const Shape& shape);
std::string itemName(const char* name, int item);

} // namespace cv::xcuda::core
