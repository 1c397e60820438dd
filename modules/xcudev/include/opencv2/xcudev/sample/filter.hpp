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

/// Keys' cubic, with a slope of `-Quarters / 4` at distance 1. OpenCV takes 3.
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

/// Keys' cubic with a slope of -0.5. Where a weight lies halfway between two of Pillow's fixed-point ones, the order of
/// these operations decides.
struct CatmullRomFilter : FilterOfRadius<CatmullRomFilter, 2> {
    template <class Real>
    XCUDEV_INLINE static Real weight(Real d)
    {
        const Real inner = (Real(1.5) * d - Real(2.5)) * d * d + 1;
        const Real outer = (((d - 5) * d + 8) * d - 4) * Real(-0.5);
        return d < 1 ? inner : d < 2 ? outer : 0;
    }
};

/// Mitchell and Netravali's cubic with B = C = 1/3. It rings less than Keys', and blurs a little.
struct MitchellFilter : FilterOfRadius<MitchellFilter, 2> {
    template <class Real>
    XCUDEV_INLINE static Real weight(Real d)
    {
        const Real eighteenths = d < 1 ? (21 * d - 36) * d * d + 16 : d < 2 ? (2 - d) * (2 - d) * (8 - 7 * d) : 0;
        return eighteenths * Real(1.0 / 18);
    }
};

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

template <int Radius>
struct WindowedSincFilter : FilterOfRadius<WindowedSincFilter<Radius>, Radius> {
    /// sinc(d) sinc(d / Radius).
    template <class Real>
    XCUDEV_INLINE static Real weight(Real distance)
    {
        const Real whole = std::rint(distance);
        const Real part = distance - whole;
        const Real lobe = whole == 0 ? 1 : (int(whole) % 2 == 0 ? part : -part) / distance;
        return distance < Radius ? lobe * sinc(part) * sinc(distance * Real(1.0 / Radius)) : 0;
    }

    XCUDEV_INLINE static Taps<2 * Radius> at(Coordinate c)
    {
        // The factor sin(pi d) of sinc(d) is the same for all taps but for its sign, so the scaling cancels it.
        // t (1 - t) takes its place: it too removes the poles of 1 / d at the two middle taps.
        const float t = c.fraction;
        Array<float, 2 * Radius> weights;
        XCUDEV_UNROLL
        for (int i = 0; i < 2 * Radius; ++i) {
            const int whole = Radius - 1 - i;
            const float d = t + static_cast<float>(whole);
            const float lobe = whole == 0 ? 1 - t : whole == -1 ? t : t * (1 - t) / (whole % 2 == 0 ? d : -d);
            weights[i] = lobe * sinc(d * float(1.0 / Radius));
        }
        return WindowedSincFilter::normalized(c, weights);
    }

protected:
    /// sin(pi x) / (pi x) from -1 to 1, by its series: sin differs between the CPU and the GPU.
    template <class Real>
    XCUDEV_INLINE static Real sinc(Real x)
    {
        return seriesFrom<0>(x * x);
    }

private:
    template <int Term, class Real>
    XCUDEV_INLINE static Real seriesFrom(Real square)
    {
        constexpr auto own = static_cast<Real>(coefficient(Term));
        if constexpr (Term == (sizeof(Real) == sizeof(float) ? 8 : 13))
            return own;
        else
            return std::fma(seriesFrom<Term + 1>(square), square, own);
    }

    XCUDEV_INLINE static constexpr double coefficient(int term)
    {
        double product = 1;
        for (int k = 1; k <= term; ++k)
            product *= -pi * pi / (2 * k * (2 * k + 1));
        return product;
    }
};

using LanczosFilter = WindowedSincFilter<4>;

struct Lanczos3Filter : WindowedSincFilter<3> {
    /// One sine gives the other, as sin 3a = sin a (3 - 4 sin^2 a).
    template <class Real>
    XCUDEV_INLINE static Real weight(Real distance)
    {
        const Real window = sinc(distance * Real(1.0 / 3));
        const Real sine = window * distance * Real(pi / 3);
        return (distance < 3 ? window : 0) * window * std::fma(sine * sine, Real(-4.0 / 3), Real(1));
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
