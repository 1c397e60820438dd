#pragma once

#include "image.hpp"
#include "opencv2/xcudev/position.hpp"

namespace cv::xcuda {

/// The mapping of a resize along one axis. The outer edges of the two images meet.
struct ResizeAxis {
    int srcSize, dstSize;
    double factor; ///< Result pixels to a source pixel.
    double step;   ///< 1 / factor. The CPU's bytes depend on its being rounded this way.
    bool horizontal = false;

    ResizeAxis(int from, int to, double scale) : srcSize(from), dstSize(to), factor(scale), step(1 / scale) {}

    XCUDEV_INLINE double centre(int i) const { return (i + 0.5) * step - 0.5; }
    XCUDEV_INLINE double leadingEdge(int i) const { return i * step; }
};

template <class Real>
XCUDEV_INLINE xcudev::Coordinate splitCoordinate(Real position)
{
    const Real cell = std::floor(position);
    return {static_cast<int>(cell), static_cast<float>(position - cell)};
}

/// A resize with its element type. Kernels take a row as a run of elements, so one serves every channel count.
template <class T>
struct Resizing {
    xcudev::ImageView<const T> src;
    xcudev::ImageView<T> dst;
    int channels;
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
        Resizing<T> typed{src.view<const T>(), dst.view<T>(), src.channels(), x, y};
        typed.x.horizontal = true;
        return typed;
    }
};

} // namespace cv::xcuda
