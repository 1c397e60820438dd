#pragma once

// Powers from FMAs alone. powf differs between the CPU and the GPU; these give the same bits on both.

#include "opencv2/xcudev/core/common.hpp"

#include <cfloat>
#include <cmath>

namespace cv::xcudev {

/// 2^(whole + part), for a whole number and a part that is small beside 2^22.
XCUDEV_INLINE float twoToThe(float whole, float part)
{
    const float carried = rintf(part);
    const float x = (part - carried) * 0.693147181F;
    float series = 1; // Of e^x.
    XCUDEV_UNROLL
    for (int k = 7; k > 0; --k)
        series = fmaf(x * (1.0F / float(k)), series, 1);

    // In two factors, so that results may overflow and be subnormal.
    const int exponent = static_cast<int>(fminf(fmaxf(whole + carried, -250), 250));
    const auto scale = [](int e) { return bitCast<float>((e + 127) << 23); };
    return series * scale(exponent / 2) * scale(exponent - exponent / 2);
}

/// base^exponent, for a base that is not negative and an exponent above zero.
XCUDEV_INLINE float power(float base, float exponent)
{
    if (!(base > 0 && base <= FLT_MAX))
        return base;

    // base = mantissa * 2^octave, with a mantissa from the root of 1/2 to the root of 2.
    const bool subnormal = base < FLT_MIN;
    const int bits = bitCast<int>(subnormal ? base * 0x1p24F : base);
    const int shift = (bits - bitCast<int>(0.707106781F)) >> 23;
    const auto mantissa = bitCast<float>(bits - shift * (1 << 23));
    const auto octave = static_cast<float>(subnormal ? shift - 24 : shift);

    // ln m = 2 atanh((m - 1) / (m + 1)).
    const float s = (mantissa - 1) / (mantissa + 1);
    float series = 0;
    XCUDEV_UNROLL
    for (int k = 9; k > 0; k -= 2)
        series = fmaf(series, s * s, 2.885390082F / float(k));

    const float whole = rintf(exponent * octave);
    return twoToThe(whole, fmaf(exponent, s * series, fmaf(exponent, octave, -whole)));
}

} // namespace cv::xcudev
