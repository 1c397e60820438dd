#include "data/checks.hpp"

#include <cfloat>
#include <climits>

namespace cv::xcuda::core {

void reject(const std::string& name, const std::string& value, const std::string& accepted)
{
    throw Failure(Failure::Cause::Argument, name + " is " + value + "; it must be " + accepted + ".");
}

void requireSize(Size size, int channels, const char* name)
{
    constexpr int64_t maxRowValues = INT_MAX - (1 << 20); // Leaves room to add a tile's width to an offset in a row.
    if (size.width < 1 || size.height < 1 || size.width > maxSide || size.height > maxSide)
        reject(name, toText(size), formatted("from 1 to %d pixels a side", maxSide));
    if (int64_t{size.width} * channels > maxRowValues)
        reject(name, formatted("%d pixels of %d channels wide", size.width, channels),
               "at most " + std::to_string(maxRowValues) + " values wide");
}

void requireShape(const Shape& shape, PixelType type, const char* name)
{
    constexpr double maxBytes = 0x1p46; // Far more than any memory holds, and far less than overflows a size_t.
    auto bytes = double(type.bytes());
    for (const int side : shape) {
        if (side < 1 || side > maxSide)
            reject(name, toText(shape), formatted("from 1 to %d elements a side", maxSide));
        bytes *= side;
    }
    if (bytes > maxBytes)
        reject(name, toText(shape), "64 TiB or less");
}

void requireShape(const Image& image, Size size, PixelType type, const char* name)
{
    if (image.size != size || image.type != type)
        reject(name, toText(image.size) + " " + toText(image.type), toText(size) + " " + toText(type));
}

void requireDims(const Tensor& tensor, int fewest, int most, const char* name)
{
    if (tensor.empty() || tensor.dims() < fewest || tensor.dims() > most)
        reject(name, tensor.empty() ? "empty" : toText(tensor.shape),
               fewest == most ? formatted("a matrix of %d dimensions", most)
                              : formatted("a matrix of %d to %d dimensions", fewest, most));
    requireShape(tensor.shape, tensor.type, name);
}

void requireArithmeticDepth(Depth depth, const char* name)
{
    if (!isArithmeticDepth(depth))
        reject(name, toText(depth), "CV_8U, CV_16U, CV_16S, CV_16F or CV_32F");
}

void requireVoxelDepth(Depth depth, const char* name)
{
    if (!isVoxelDepth(depth))
        reject(name, toText(depth), "CV_8U, CV_16U, CV_16S, CV_32S, CV_16F or CV_32F");
}

float finiteFloat(double value, const char* name)
{
    if (!(std::abs(value) <= FLT_MAX))
        reject(name, toText(value), "finite as a float");
    return static_cast<float>(value);
}

void requirePositive(double value, const char* name)
{
    if (!(finiteFloat(value, name) >= FLT_MIN))
        reject(name, toText(value), "above 0");
}

Image wellLaidOut(Image image, const char* name)
{
    if (image.size.height == 1)
        image.step = image.rowBytes();
    if (const size_t bytes = image.type.channelBytes(); image.step < image.rowBytes() || !image.alignedTo(bytes))
        reject(name, formatted("at address %p with a step of %zu", static_cast<void*>(image.data), image.step),
               formatted("aligned to %zu bytes, with a step of %zu or more", bytes, image.rowBytes()));
    return image;
}

Tensor wellLaidOut(Tensor tensor, const char* name)
{
    for (int i = tensor.dims() - 2; i >= 0; --i) {
        const size_t least = tensor.steps[i + 1] * tensor.shape[i + 1];
        if (tensor.shape[i] == 1)
            tensor.steps[i] = least;
        if (tensor.steps[i] < least)
            reject(name, formatted("laid out with a step of %zu", tensor.steps[i]),
                   formatted("%zu or more there", least));
    }
    if (const size_t bytes = tensor.type.channelBytes(); !tensor.alignedTo(bytes))
        reject(name, formatted("at address %p", static_cast<void*>(tensor.data)),
               formatted("aligned to %zu bytes, and so must its steps", bytes));
    return tensor;
}

void requireOneOrEach(int given, int items, const char* name)
{
    if (given != 1 && given != items)
        reject(name, formatted("a list of %d", given),
               items == 1 ? "one, as src is one image"
                          : formatted("one for all, or one for each of the %d images", items));
}

std::string toText(Size size)
{
    return formatted("%dx%d", size.width, size.height);
}

std::string toText(double number)
{
    return formatted("%g", number);
}

std::string toText(const Shape& shape)
{
    std::string text;
    for (const int side : shape)
        text += (text.empty() ? "" : " x ") + std::to_string(side);
    return "[" + text + "]";
}

std::string itemName(const char* name, int item)
{
    return formatted("%s[%d]", name, item);
}

} // namespace cv::xcuda::core
