#pragma once

#include "opencv2/xcudev/core/border.hpp"

#include <cmath>

// A cubic B-spline's coefficients beyond a volume. Those beyond a border that repeats follow that border. Beyond any
// other they settle on the border's value by a fixed factor a step, so they follow from those at the edge.

namespace cv::xcudev {

/// A voxel's effect on a coefficient falls by this factor with each step.
constexpr double splinePole = -0.26794919243112270647;

/// The steps after which that effect no longer shows in a result.
template <class Real>
constexpr int splineReach = sizeof(Real) == sizeof(float) ? 12 : 24;

/// What stands for an index along one axis.
template <class Real>
struct SplineTap {
    int edge, inner; ///< The coefficient to read, and its neighbour.
    Real slope;      ///< How much of their difference to add. Not 0 beyond a replicating border.
    Real kept;       ///< How much remains of the difference from the border value. Not 1 beyond a constant border.

    XCUDEV_INLINE static SplineTap of(int index, int size, int mode)
    {
        if (mode != border::constant && mode != border::replicate)
            return {borderIndex(index, size, mode), 0, 0, 1};
        constexpr auto pole = static_cast<Real>(splinePole);
        const int edge = clampTo(index, 0, size - 1);
        const int steps = abs(index - edge);
        Real decay = steps > splineReach<Real> ? 0 : 1;
        XCUDEV_NO_UNROLL
        for (int i = 0; i < steps && decay != 0; ++i)
            decay *= pole;
        if (mode == border::constant)
            return {edge, 0, 0, decay};
        return {edge, index < 0 ? 1 : size - 2, size > 1 ? (1 - decay) * (pole / (1 - pole)) : 0, 1};
    }

    XCUDEV_INLINE bool isStored() const { return slope == 0 && kept == 1; }

    template <class Read>
    XCUDEV_INLINE Real extend(const Read& read) const
    {
        const Real outer = read(edge);
        if (slope == 0)
            return outer;
        const Real difference = outer - read(inner);
        return std::isfinite(difference) ? std::fma(slope, difference, outer) : outer;
    }
};

template <class Source, class Real>
XCUDEV_RARE Real coefficientBeyond(Source source, SplineTap<Real> x, SplineTap<Real> y, SplineTap<Real> z,
                                   Real borderValue)
{
    const Real extended = z.extend(
        [&](int k) { return y.extend([&](int j) { return x.extend([&](int i) { return source(i, j, k); }); }); });
    const Real kept = x.kept * y.kept * z.kept;
    if (kept == 1)
        return extended;
    const Real difference = extended - borderValue;
    return std::isfinite(difference) ? std::fma(kept, difference, borderValue) : borderValue;
}

} // namespace cv::xcudev
