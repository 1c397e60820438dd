#pragma once

#include "opencv2/xcudev/core/pixel.hpp"

// From a channel's type as it is known at run time to a template argument.

namespace cv::xcudev {

/// The type of a channel, by OpenCV's numbers.
enum class Depth : int { U8, S8, U16, S16, S32, F32, F64, F16, BF16, Bool, U64, S64, U32 };

template <class T>
constexpr Depth depthOf = std::is_same_v<T, uint8_t>    ? Depth::U8
                          : std::is_same_v<T, uint16_t> ? Depth::U16
                          : std::is_same_v<T, int16_t>  ? Depth::S16
                          : std::is_same_v<T, int32_t>  ? Depth::S32
                          : std::is_same_v<T, __half>   ? Depth::F16
                          : std::is_same_v<T, float>    ? Depth::F32
                                                        : Depth::F64;

/// Calls `visit` with a value of the type that has the depth, which must be one of them.
XCUDEV_CALLS_EITHER
template <class First, class... Others, class Visitor>
XCUDEV_INLINE auto visitAmong(Depth depth, const Visitor& visit)
{
    if constexpr (sizeof...(Others) > 0) {
        if (depth != depthOf<First>)
            return visitAmong<Others...>(depth, visit);
    }
    return visit(First{});
}

/// For the depths that images are filtered in, and for `More`.
template <class... More, class Visitor>
XCUDEV_INLINE auto visitDepth(Depth depth, const Visitor& visit)
{
    return visitAmong<float, uint8_t, __half, int16_t, uint16_t, More...>(depth, visit);
}

} // namespace cv::xcudev
