#pragma once

#include "data/finish.hpp"
#include "data/resize_axis.hpp"

namespace cv::xcuda::core {

struct ResizeAxes {
    ResizeAxis x, y;
};

/// One item of a resize. Its rows are runs of single channels, called elements.
template <class T>
struct Resizing : ResizeAxes {
    ImageView<const T> src;
    int channels;
    Divisor perPixel;

    XCUDEV_INLINE int width() const { return x.dstSize * channels; }
    XCUDEV_INLINE int height() const { return y.dstSize; }
    XCUDEV_INLINE int pixelOf(int element) const { return element / perPixel; }
    XCUDEV_INLINE int channelOf(int element) const { return element % perPixel; }
};

template <class T>
XCUDEV_INLINE void markGlobal(const Resizing<T>& resizing)
{
    markGlobal(resizing.src);
}

template <class T>
struct Resizings {
    PerItem<ResizeAxes> axes;
    ItemViews<const T> sources;
    Divisor channels;

    XCUDEV_INLINE Resizing<T> forItem(int item) const
    {
        return {axes.forItem(item), sources.forItem(item), channels.value(), channels};
    }
};

/// A resize of a group of items that take the same arithmetic.
struct ResizeJob {
    const Batch& src;
    const Results& dst;
    const std::vector<ResizeAxes>& axes; ///< One for all items, or one for each.
    PerItem<ResizeAxes> itemAxes;        ///< The same, where the work runs.
    ItemGroup group;

    const ResizeAxes& axesOf(int item) const { return axes[axes.size() == 1 ? 0 : item]; }

    template <class T>
    Resizings<T> as() const
    {
        return {itemAxes, src.view<const T>(), Divisor(src.channels())};
    }
};

} // namespace cv::xcuda::core
