#pragma once

#include "data/image.hpp"
#include "data/running_sum.hpp"
#include "opencv2/xcudev/sample/position.hpp"

namespace cv::xcuda::core {

/// The mapping of a resize along one axis. The outer edges of the two images meet.
struct ResizeAxis {
    int srcSize, dstSize;
    double factor; ///< Result pixels to a source pixel.
    double ratio;  ///< 1 / factor. The CPU's bytes depend on its being rounded this way.
    bool horizontal;

    XCUDEV_INLINE static ResizeAxis byFactor(int from, int to, double factor)
    {
        return {from, to, factor, 1 / factor, false};
    }
    XCUDEV_INLINE static ResizeAxis bySize(int from, int to) { return byFactor(from, to, double(to) / from); }

    XCUDEV_INLINE double centre(int i) const { return (i + 0.5) * ratio - 0.5; }
    XCUDEV_INLINE double leadingEdge(int i) const { return i * ratio; }

    /// By pixel centres if `exact`, and otherwise by leading edges.
    XCUDEV_INLINE int nearestPixel(int i, bool exact) const
    {
        return exact ? pixelOfRunningSum(double(srcSize) / dstSize, i) : static_cast<int>(leadingEdge(i));
    }

    /// As leadingEdge, but whole wherever the ratio of the sizes makes it so, as in 49 * (1 / 49.0).
    XCUDEV_INLINE double exactEdge(int i) const
    {
        const double edge = leadingEdge(i);
        return fabs(edge - rint(edge)) <= edge * 0x1p-50 ? rint(edge) : edge;
    }
};

/// A position in a resize that is not a pixel's centre is at least 2^-25 from one, and rounding moves it by less than
/// this.
constexpr float leastFraction = 0x1p-26F;

template <class Fraction = float, class Real>
XCUDEV_INLINE BasicCoordinate<Fraction> splitCoordinate(Real position)
{
    const Real cell = std::floor(position);
    const auto fraction = static_cast<Fraction>(position - cell);
    return BasicCoordinate<Fraction>::carrying(static_cast<int>(cell), fraction < leastFraction ? 0 : fraction);
}

} // namespace cv::xcuda::core
