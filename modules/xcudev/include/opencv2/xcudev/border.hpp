#pragma once

#include "opencv2/xcudev/common.hpp"

namespace cv::xcudev {

/// After how many pixels a border repeats itself along a side of `size`; 0 if it does not.
XCUDEV_INLINE int borderPeriod(int size, int mode)
{
    switch (mode) {
    case BORDER_WRAP: return size;
    case BORDER_REFLECT: return 2 * size;
    case BORDER_REFLECT_101: return greater(2 * size - 2, 1);
    default: return 0;
    }
}

/// The pixel that stands for `index`, at any distance, as cv::borderInterpolate gives it: -1 for the constant.
XCUDEV_INLINE int borderIndex(int index, int size, int mode)
{
    if (index >= 0 && index < size)
        return index;
    if (mode == BORDER_REPLICATE)
        return index < 0 ? 0 : size - 1;
    const int period = borderPeriod(size, mode);
    if (period == 0)
        return -1;

    const int remainder = index % period;
    const int phase = remainder < 0 ? remainder + period : remainder;
    if (phase < size)
        return phase;
    return mode == BORDER_REFLECT ? period - 1 - phase : period - phase;
}

} // namespace cv::xcudev
