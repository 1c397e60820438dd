#pragma once

#include "opencv2/xcudev/core/pixel.hpp"

namespace cv::xcudev {

/// `gain * value + offset` for each channel, in one float FMA, rounded to Out.
template <class Out, int N>
struct GainOffset {
    Array<float, N> gain, offset;

    template <class In>
    XCUDEV_INLINE Pixel<Out, N> operator()(const Pixel<In, N>& pixel) const
    {
        Pixel<Out, N> result;
        XCUDEV_UNROLL
        for (int c = 0; c < N; ++c)
            result[c] = roundTo<Out>(fmaf(toFloat(pixel[c]), gain[c], offset[c]));
        return result;
    }
};

} // namespace cv::xcudev
