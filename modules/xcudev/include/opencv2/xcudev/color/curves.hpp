#pragma once

#include "opencv2/xcudev/color/power.hpp"
#include "opencv2/xcudev/core/items.hpp"

// A curve takes a channel's value to the result's, both in the units of their depths.

namespace cv::xcudev {

/// A power with a straight toe, mirrored for negative values. It covers plain gamma and both sRGB curves.
struct PowerCurve {
    float inputScale = 1, outputScale = 1; ///< The full scales of the two depths.
    float toeEnd = 0, toeSlope = 0;
    float baseScale = 1, baseOffset = 0;
    float exponent = 1;
    float resultScale = 1, resultOffset = 0;

    XCUDEV_INLINE float operator()(float value) const
    {
        const float x = fabsf(value) / inputScale;
        const float y = x <= toeEnd ? x * toeSlope
                                    : fmaf(power(fmaf(x, baseScale, baseOffset), exponent), resultScale, resultOffset);
        return copysignf(y * outputScale, value);
    }
};

/// DICOM's windows, to 0 to 255.
struct WindowCurve {
    float centreHigh, centreLow; ///< Their sum is the centre: one float would misplace a narrow window.
    float slope;                 ///< Infinite for a threshold.
    bool sigmoid;

    XCUDEV_INLINE float operator()(float value) const
    {
        const float x = ((value - centreHigh) - centreLow) * slope;
        // At a threshold x is NaN, which rounds to 0 as it should.
        if (!sigmoid || x != x)
            return fmaf(x, 255, 127.5F);
        constexpr float log2OfE = 1.442695041F;
        return 255 / (1 + twoToThe(0, clampTo(-4 * log2OfE * x, -64.0F, 64.0F)));
    }
};

/// The two values that automatic levels stretch between.
struct alignas(8) Levels {
    float low, high;
};

struct StretchCurve {
    Levels levels;
    float outputScale, flatGain;

    XCUDEV_INLINE float operator()(float value) const
    {
        const auto [low, high] = levels;
        if (!(high > low))
            return value * flatGain;
        const float shrink = high - low <= FLT_MAX ? 1 : 0.5F;
        return clampTo((value * shrink - low * shrink) / (high * shrink - low * shrink), 0.0F, 1.0F) * outputScale;
    }
};

/// The StretchCurve of each item, whose levels earlier work has written.
struct StretchCurves {
    const uint8_t* levels;
    size_t itemStep;
    float outputScale, flatGain;

    XCUDEV_INLINE StretchCurve forItem(int item) const
    {
        return {*reinterpret_cast<const Levels*>(levels + item * itemStep), outputScale, flatGain};
    }
};

/// Applies a curve to each channel of a pixel but alpha, which it rescales.
template <class Curve, class Out>
struct OnColours {
    Curve curve;
    float alphaGain;

    XCUDEV_INLINE OnColours<OfItem<Curve>, Out> forItem(int item) const
    {
        return {xcudev::forItem(curve, item), alphaGain};
    }

    template <class In, int N>
    XCUDEV_INLINE Pixel<Out, N> operator()(const Pixel<In, N>& pixel) const
    {
        Pixel<Out, N> result;
        XCUDEV_UNROLL
        for (int c = 0; c < N; ++c) {
            const float value = toFloat(pixel[c]);
            result[c] = roundTo<Out>(c == 3 ? value * alphaGain : curve(value));
        }
        return result;
    }
};

} // namespace cv::xcudev
