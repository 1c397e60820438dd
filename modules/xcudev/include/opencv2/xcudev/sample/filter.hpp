#pragma once

#include "opencv2/xcudev/core/pixel.hpp"
#include "opencv2/xcudev/sample/position.hpp"

// A filter is a radius and a `weight(distance)`. Its `at` places and weighs the taps of a coordinate; a filter may have
// a faster one of its own.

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

/// The base of a filter whose `weight(distance)` is 0 from `Radius` on. Weights are scaled to a sum of one.
template <class Filter, int Radius>
struct FilterOfRadius {
    static constexpr int radius = Radius;
    static constexpr int taps = 2 * Radius;

    template <class Real = float>
    XCUDEV_INLINE static Taps<taps, Real> at(BasicCoordinate<Real> c)
    {
        Array<Real, taps> weights;
        XCUDEV_UNROLL
        for (int i = 0; i < taps; ++i)
            weights[i] = Filter::weight(std::fabs(c.fraction + static_cast<Real>(Radius - 1 - i)));
        return normalized(c, weights);
    }

protected:
    template <class Real>
    XCUDEV_INLINE static Taps<taps, Real> normalized(BasicCoordinate<Real> c, Array<Real, taps> weights)
    {
        Real sum = 0;
        XCUDEV_UNROLL
        for (const Real weight : weights.items)
            sum += weight;
        const Real scale = 1 / sum;
        XCUDEV_UNROLL
        for (Real& weight : weights.items)
            weight *= scale;
        return {c.cell - (Radius - 1), weights};
    }
};

struct NearestFilter {
    static constexpr int taps = 1;

    template <class Real = float>
    XCUDEV_INLINE static Taps<taps, Real> at(BasicCoordinate<Real> c)
    {
        return {c.cell + (c.fraction >= 0.5F ? 1 : 0), {{1}}};
    }
};

struct LinearFilter : FilterOfRadius<LinearFilter, 1> {
    template <class Real>
    XCUDEV_INLINE static Real weight(Real distance)
    {
        return std::fmax(1 - distance, Real(0));
    }

    template <class Real = float>
    XCUDEV_INLINE static Taps<taps, Real> at(BasicCoordinate<Real> c)
    {
        const Real first = 1 - c.fraction;
        XCUDEV_ASSUME(first != 0); // That spares addTap a test.
        return {c.cell, {{first, c.fraction}}};
    }
};

/// For labels: the neighbours vote with their linear weights.
struct VoteFilter : LinearFilter {};

/// A filter of two cubics: `inner(d)` at a distance `d` up to 1, and `outer(d, 1 - d)` at `1 + d`. They sum to one.
template <class Cubics>
struct PiecewiseCubic : FilterOfRadius<Cubics, 2> {
    template <class Real>
    XCUDEV_INLINE static Real weight(Real distance)
    {
        return distance < 1 ? Cubics::inner(distance)
                            : Cubics::outer(std::fmin(distance - 1, Real(1)), std::fmax(2 - distance, Real(0)));
    }

    template <class Real>
    XCUDEV_INLINE static Taps<4, Real> at(BasicCoordinate<Real> c)
    {
        const Real t = c.fraction;
        return {c.cell - 1,
                {{Cubics::outer(t, 1 - t), Cubics::inner(t), Cubics::inner(1 - t), Cubics::outer(1 - t, t)}}};
    }
};

/// Keys' cubic, with a slope of `-Quarters / 4` at distance 1. OpenCV takes 3, and Pillow 2.
template <int Quarters>
struct KeysFilter : PiecewiseCubic<KeysFilter<Quarters>> {
    static constexpr float slope = -Quarters / 4.0F;

    template <class Real>
    XCUDEV_INLINE static Real inner(Real d)
    {
        return std::fma(std::fma(Real(slope + 2), d, Real(-(slope + 3))), d * d, Real(1));
    }

    template <class Real>
    XCUDEV_INLINE static Real outer(Real d, Real /*rest*/)
    {
        return Real(slope) * d * ((1 - d) * (1 - d));
    }
};

using CubicFilter = KeysFilter<3>;

/// The cubic B-spline. It interpolates only if its taps are coefficients that a prefilter has made.
struct SplineFilter : PiecewiseCubic<SplineFilter> {
    template <class Real>
    XCUDEV_INLINE static Real inner(Real d)
    {
        const Real weight = std::fma(std::fma(Real(0.5), d, Real(-1)), d * d, Real(2.0 / 3));
        XCUDEV_ASSUME(weight != 0);
        return weight;
    }

    template <class Real>
    XCUDEV_INLINE static Real outer(Real /*d*/, Real rest)
    {
        return rest * rest * (rest * Real(1.0 / 6));
    }

    template <class Real>
    XCUDEV_INLINE static Taps<4, Real> at(BasicCoordinate<Real> c)
    {
        const Taps<4, Real> placed = PiecewiseCubic::at(c);
        const Real first = placed.weights[0];
        XCUDEV_ASSUME(first != 0);
        return placed;
    }
};

struct LanczosFilter : FilterOfRadius<LanczosFilter, 4> {
    /// sinc(d) sinc(d / 4).
    XCUDEV_INLINE static float weight(float distance)
    {
        const float whole = rintf(distance);
        const float part = distance - whole;
        const float lobe = whole == 0 ? 1 : (int(whole) % 2 == 0 ? part : -part) / distance;
        return distance < radius ? lobe * sinc(part) * sinc(distance / radius) : 0;
    }

    XCUDEV_INLINE static Taps<taps> at(Coordinate c)
    {
        // The factor sin(pi d) of sinc(d) is the same for all taps but for its sign, so the scaling cancels it.
        // t (1 - t) takes its place: it too removes the poles of 1 / d at the two middle taps.
        const float t = c.fraction;
        Array<float, taps> weights;
        XCUDEV_UNROLL
        for (int i = 0; i < taps; ++i) {
            const float d = t + static_cast<float>(3 - i);
            const float lobe = i == 3 ? 1 - t : i == 4 ? t : t * (1 - t) / (i % 2 == 0 ? -d : d);
            weights[i] = lobe * sinc(d / radius);
        }
        return normalized(c, weights);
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
            product *= -pi * pi / (2 * k * (2 * k + 1));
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
