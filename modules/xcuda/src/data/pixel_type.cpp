#include "data/pixel_type.hpp"

#include <algorithm>
#include <array>

namespace cv::xcuda::core {
namespace {

template <class T>
uint64_t bitsOf(T value)
{
    uint64_t slot = 0;
    memcpy(&slot, &value, sizeof(T));
    return slot;
}

template <class T>
uint64_t asInteger(double number)
{
    using Limits = std::numeric_limits<T>;
    const double whole = std::isnan(number) ? 0 : std::rint(number);
    return bitsOf(whole <= double(Limits::min())   ? Limits::min()
                  : whole >= double(Limits::max()) ? Limits::max()
                                                   : T(whole));
}

/// Some kernels copy a value and others compute with it, so any NaN becomes the one that the GPU's arithmetic gives.
uint64_t asFloat(double number)
{
    return bitsOf(roundTo<float>(static_cast<float>(number)));
}

uint64_t asHalf(double number)
{
    return bitsOf(roundTo<__half>(static_cast<float>(number)));
}

uint64_t asBrainFloat(double number)
{
    return (asFloat(number) + (std::isnan(number) ? 0 : 0x8000)) >> 16;
}

uint64_t asBool(double number)
{
    return number != 0 ? 1 : 0;
}

struct DepthRow {
    const char* name;
    size_t bytes;
    uint64_t (*convert)(double);
};

/// In the order of Depth.
constexpr std::array<DepthRow, 13> depths{{{"CV_8U", 1, asInteger<uint8_t>},
                                           {"CV_8S", 1, asInteger<int8_t>},
                                           {"CV_16U", 2, asInteger<uint16_t>},
                                           {"CV_16S", 2, asInteger<int16_t>},
                                           {"CV_32S", 4, asInteger<int32_t>},
                                           {"CV_32F", 4, asFloat},
                                           {"CV_64F", 8, bitsOf<double>},
                                           {"CV_16F", 2, asHalf},
                                           {"CV_16BF", 2, asBrainFloat},
                                           {"CV_Bool", 1, asBool},
                                           {"CV_64U", 8, asInteger<uint64_t>},
                                           {"CV_64S", 8, asInteger<int64_t>},
                                           {"CV_32U", 4, asInteger<uint32_t>}}};

} // namespace

size_t bytesOf(Depth depth)
{
    return depths[size_t(depth)].bytes;
}

std::string toText(Depth depth)
{
    return size_t(depth) < depths.size() ? depths[size_t(depth)].name : std::to_string(int(depth));
}

std::string toText(PixelType type)
{
    return toText(type.depth) + "C" + std::to_string(type.channels);
}

uint64_t toDepth(double number, Depth depth)
{
    return depths[size_t(depth)].convert(number);
}

Array<uint64_t, 4> toDepth(const ChannelDoubles& numbers, Depth depth)
{
    Array<uint64_t, 4> slots{};
    std::transform(numbers.items, numbers.items + 4, slots.items, depths[size_t(depth)].convert);
    return slots;
}

double fromDepth(uint64_t slot, Depth depth)
{
    return visitDepth<int32_t, double>(depth,
                                       [&](auto element) { return double{toReal(bitCast<decltype(element)>(slot))}; });
}

} // namespace cv::xcuda::core
