#pragma once

#include "image.hpp"
#include "opencv2/xcudev/position.hpp"

namespace cv::xcuda {

/// The mapping of a resize along one axis. The outer edges of the two images meet.
struct ResizeAxis {
    int srcSize, dstSize;
    double factor; ///< Result pixels to a source pixel.
    double step;   ///< 1 / factor. The CPU's bytes depend on its being rounded this way.
    bool horizontal;

    XCUDEV_INLINE static ResizeAxis byFactor(int from, int to, double factor)
    {
        return {from, to, factor, 1 / factor, false};
    }
    XCUDEV_INLINE static ResizeAxis bySize(int from, int to) { return byFactor(from, to, double(to) / from); }

    XCUDEV_INLINE double centre(int i) const { return (i + 0.5) * step - 0.5; }
    XCUDEV_INLINE double leadingEdge(int i) const { return i * step; }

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
XCUDEV_INLINE xcudev::BasicCoordinate<Fraction> splitCoordinate(Real position)
{
    const Real cell = std::floor(position);
    const auto fraction = static_cast<Fraction>(position - cell);
    return xcudev::BasicCoordinate<Fraction>::carrying(static_cast<int>(cell), fraction < leastFraction ? 0 : fraction);
}

/// A resize with its element type. Kernels take a row as a run of elements, so one serves every channel count.
template <class T>
struct Resizing {
    xcudev::ImageView<const T> src;
    xcudev::ImageView<T> dst;
    int channels;
    bool packed; ///< See hasPackedPixels.
    ResizeAxis x, y;
    xcudev::Divisor byChannels{channels};

    XCUDEV_INLINE int pixelOf(int element) const { return element / byChannels; }
    XCUDEV_INLINE int channelOf(int element) const { return element % byChannels; }
};

struct ResizeImages {
    Image src, dst;
    ResizeAxis x, y;

    template <class T>
    Resizing<T> as() const
    {
        return {src.view<const T>(), dst.view<T>(), src.channels(), hasPackedPixels(src, dst), x, y};
    }
};

} // namespace cv::xcuda
