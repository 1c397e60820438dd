#pragma once

#include "opencv2/xcudev/core/depth.hpp"

#include <string>

namespace cv::xcuda::core {

using namespace xcudev;

size_t bytesOf(Depth depth);

struct PixelType {
    Depth depth = Depth::U8;
    int channels = 1;

    size_t channelBytes() const { return bytesOf(depth); }
    size_t bytes() const { return channels * channelBytes(); }

    bool operator==(const PixelType& other) const { return depth == other.depth && channels == other.channels; }
    bool operator!=(const PixelType& other) const { return !(*this == other); }
};

/// OpenCV's names, such as CV_8U and CV_8UC3.
std::string toText(Depth depth);
std::string toText(PixelType type);

/// Whether images are filtered in a depth.
inline bool isArithmeticDepth(Depth depth)
{
    return depth == Depth::U8 || depth == Depth::U16 || depth == Depth::S16 || depth == Depth::F16 ||
           depth == Depth::F32;
}

inline bool isVoxelDepth(Depth depth)
{
    return isArithmeticDepth(depth) || depth == Depth::S32;
}

XCUDEV_INLINE bool isIntegerDepth(Depth depth)
{
    return depth == Depth::U8 || depth == Depth::U16 || depth == Depth::S16;
}

/// The depth in which sums of values are kept.
inline Depth realDepthFor(Depth depth)
{
    return depth == Depth::S32 || depth == Depth::F64 ? Depth::F64 : Depth::F32;
}

/// The value of white, or of an opaque alpha.
inline double fullScale(Depth depth)
{
    return depth == Depth::U8 ? UINT8_MAX : depth == Depth::U16 ? UINT16_MAX : depth == Depth::S16 ? INT16_MAX : 1;
}

/// The gain that takes one depth's full scale to another's.
inline float rescaling(Depth from, Depth to)
{
    return static_cast<float>(fullScale(to) / fullScale(from));
}

constexpr int alphaChannel = 3;

inline bool hasAlpha(PixelType type)
{
    return type.channels == alphaChannel + 1;
}

/// A number for each channel. They repeat after four.
using ChannelDoubles = Array<double, 4>;

/// A number, rounded and saturated to a depth, at the start of eight bytes.
uint64_t toDepth(double number, Depth depth);
Array<uint64_t, 4> toDepth(const ChannelDoubles& numbers, Depth depth);

/// The reverse, for the depth of a voxel or of a sum.
double fromDepth(uint64_t slot, Depth depth);

/// A number as a channel of such a depth would hold it.
inline double roundedTo(double number, Depth depth)
{
    return fromDepth(toDepth(number, depth), depth);
}

} // namespace cv::xcuda::core
