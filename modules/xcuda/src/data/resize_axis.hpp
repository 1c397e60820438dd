#pragma once

#include "data/image.hpp"
#include "data/running_sum.hpp"
#include "opencv2/xcudev/sample/position.hpp"

namespace cv::xcuda::core {

/// The mapping of a resize along one axis. The result's outer edges meet those of the source, or of a box of it.
struct ResizeAxis {
    int srcSize, dstSize;
    double factor; ///< Result pixels to a source pixel.
    double ratio;  ///< 1 / factor. The CPU's bytes depend on its being rounded this way.
    bool horizontal;
    bool inBox;
    float origin; ///< The box's leading edge.

    XCUDEV_INLINE static ResizeAxis byFactor(int from, int to, double factor)
    {
        return {from, to, factor, 1 / factor, false, false, 0};
    }
    XCUDEV_INLINE static ResizeAxis bySize(int from, int to) { return byFactor(from, to, double(to) / from); }

    /// A box's edges are floats, as Pillow's are.
    static ResizeAxis byBox(int from, int to, float begin, float end)
    {
        const double ratio = double(end - begin) / to;
        return begin == 0 && end == float(from) ? bySize(from, to)
                                                : ResizeAxis{from, to, 1 / ratio, ratio, false, true, begin};
    }

    XCUDEV_INLINE bool keepsSize() const { return srcSize == dstSize && !inBox; }

    /// The middle of a result pixel, counted from the source's edge.
    XCUDEV_INLINE double middle(int i) const { return origin + (i + 0.5) * ratio; }
    /// The same, counted from the centre of its first pixel.
    XCUDEV_INLINE double centre(int i) const { return middle(i) - 0.5; }
    XCUDEV_INLINE double leadingEdge(int i) const { return origin + i * ratio; }

    /// By pixel centres if `exact`, and otherwise by leading edges.
    XCUDEV_INLINE int nearestPixel(int i, bool exact) const
    {
        return exact ? pixelOfRunningSum(origin, inBox ? ratio : double(srcSize) / dstSize, i)
                     : static_cast<int>(leadingEdge(i));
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
