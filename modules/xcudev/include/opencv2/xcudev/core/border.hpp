#pragma once

#include "opencv2/xcudev/core/common.hpp"

namespace cv::xcudev {

/// The border modes, by OpenCV's numbers.
namespace border {
constexpr int constant = 0, replicate = 1, reflect = 2, wrap = 3, reflect101 = 4, transparent = 5;
} // namespace border

/// After how many pixels a border repeats itself along a side of `size`; 0 if it does not.
XCUDEV_INLINE int borderPeriod(int size, int mode)
{
    switch (mode) {
    case border::wrap: return size;
    case border::reflect: return 2 * size;
    case border::reflect101: return greater(2 * size - 2, 1);
    default: return 0;
    }
}

/// The pixel that stands for `index`, at any distance, as cv::borderInterpolate gives it: -1 for the constant.
XCUDEV_INLINE int borderIndex(int index, int size, int mode)
{
    if (index >= 0 && index < size)
        return index;
    if (mode == border::replicate)
        return index < 0 ? 0 : size - 1;
    const int period = borderPeriod(size, mode);
    if (period == 0)
        return -1;

    // Most indices lie within a period of the image, and need no division.
    const int remainder = index >= -period && index < period ? index : index % period;
    const int phase = remainder < 0 ? remainder + period : remainder;
    if (phase < size)
        return phase;
    return mode == border::reflect ? period - 1 - phase : period - phase;
}

} // namespace cv::xcudev
