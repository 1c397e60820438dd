#pragma once

#include "opencv2/xcudev/pixel.hpp"
#include "opencv2/xcudev/position.hpp"

// A filter is a number of taps, and a function `at` that places and weighs them for a coordinate.

namespace cv::xcudev {

/// Count pixels in a row, from `first` on, and their weights.
template <int Count, class Weight = float>
struct Taps {
    int first;
    Array<Weight, Count> weights;
};

/// How many pixels a filter may read along an axis. The nearest one may be the next, so even that reaches two.
template <class Filter>
constexpr int reachOf = greater(Filter::taps, 2);

/// How many of them lie before the position's cell.
template <class Filter>
constexpr int leadOf = reachOf<Filter> / 2 - 1;

struct NearestFilter {
    static constexpr int taps = 1;

    template <class Real = float>
    XCUDEV_INLINE static Taps<taps, Real> at(BasicCoordinate<Real> c)
    {
        return {c.cell + (c.fraction >= 0.5F ? 1 : 0), {{1}}};
    }
};

struct LinearFilter {
    static constexpr int taps = 2;

    template <class Real = float>
    XCUDEV_INLINE static Taps<taps, Real> at(BasicCoordinate<Real> c)
    {
        const Real first = 1 - c.fraction;
        XCUDEV_ASSUME(first != 0); // That spares addTap a test.
        return {c.cell, {{first, c.fraction}}};
    }
};

/// The cubic B-spline. It interpolates only if its taps are coefficients that a prefilter has made.
struct SplineFilter {
    static constexpr int taps = 4;

    template <class Real>
    XCUDEV_INLINE static Taps<taps, Real> at(BasicCoordinate<Real> c)
    {
        const auto inner = [](Real d) { return std::fma(std::fma(Real(0.5), d, Real(-1)), d * d, Real(2.0 / 3)); };
        const auto outer = [](Real rest) { return rest * rest * (rest * Real(1.0 / 6)); };
        const Real t = c.fraction;
        const Array<Real, taps> weights{{outer(1 - t), inner(t), inner(1 - t), outer(t)}};
        XCUDEV_UNROLL
        for (int i = 0; i < taps - 1; ++i)
            XCUDEV_ASSUME(weights.items[i] != 0);
        return {c.cell - 1, weights};
    }
};

/// Keys' cubic with slope `a` at distance 1, for a distance `d` from 0 to 1.
template <class Real>
XCUDEV_INLINE Real cubicInner(Real d, Real a)
{
    return std::fma(std::fma(a + 2, d, -(a + 3)), d * d, Real(1));
}

/// The same at distance `1 + d`.
template <class Real>
XCUDEV_INLINE Real cubicOuter(Real d, Real a)
{
    return a * d * ((1 - d) * (1 - d));
}

struct CubicFilter {
    static constexpr int taps = 4;

    XCUDEV_INLINE static Taps<taps> at(Coordinate c)
    {
        constexpr float a = -0.75F;
        const float t = c.fraction;
        return {c.cell - 1, {{cubicOuter(t, a), cubicInner(t, a), cubicInner(1 - t, a), cubicOuter(1 - t, a)}}};
    }
};

/// sinc(d) sinc(d / 4) at distance d, scaled to a sum of one.
struct LanczosFilter {
    static constexpr int taps = 8;

    XCUDEV_INLINE static Taps<taps> at(Coordinate c)
    {
        // The factor sin(pi d) of sinc(d) is the same for all taps but for its sign, so the scaling cancels it.
        // t (1 - t) takes its place: it too removes the poles of 1 / d at the two middle taps.
        const float t = c.fraction;
        Taps<taps> result{c.cell - 3, {}};
        float sum = 0;
        XCUDEV_UNROLL
        for (int i = 0; i < taps; ++i) {
            const float d = t + static_cast<float>(3 - i);
            const float lobe = i == 3 ? 1 - t : i == 4 ? t : t * (1 - t) / (i % 2 == 0 ? -d : d);
            result.weights[i] = lobe * sinc(d / 4);
            sum += result.weights[i];
        }
        const float scale = 1 / sum;
        XCUDEV_UNROLL
        for (int i = 0; i < taps; ++i)
            result.weights[i] *= scale;
        return result;
    }

private:
    /// sin(pi x) / (pi x) from -1 to 1, by its series: sinf differs between the CPU and the GPU.
    XCUDEV_INLINE static float sinc(float x) { return seriesFrom<0>(x * x); }

    template <int Term>
    XCUDEV_INLINE static float seriesFrom(float square)
    {
        constexpr auto own = static_cast<float>(coefficient(Term));
        if constexpr (Term == 8)
            return own;
        else
            return fmaf(seriesFrom<Term + 1>(square), square, own);
    }

    XCUDEV_INLINE static constexpr double coefficient(int term)
    {
        double product = 1;
        for (int k = 1; k <= term; ++k)
            product *= -CV_PI * CV_PI / (2 * k * (2 * k + 1));
        return product;
    }
};

/// Adds one tap to a weighted sum of values that come from channels of type T. Every path sums in this order, so that
/// all give the same bits. A tap of weight 0 adds nothing, though it be NaN or infinite.
template <class T, class Real>
XCUDEV_INLINE Real addTap(int tap, Real sum, Real weight, Real value)
{
    const Real added = tap == 0 ? weight * value : std::fma(weight, value, sum);
    if constexpr (std::is_integral_v<T>)
        return added;
    else
        return weight != 0 ? added : tap == 0 ? -Real{} : sum; // Only -0 leaves the next tap's sign as it is.
}

template <class T, class Value, int N>
XCUDEV_INLINE void addTap(int tap, Pixel<float, N>& sum, float weight, const Pixel<Value, N>& value)
{
    XCUDEV_UNROLL
    for (int c = 0; c < N; ++c)
        sum[c] = addTap<T>(tap, sum[c], weight, toFloat(value[c]));
}

} // namespace cv::xcudev
