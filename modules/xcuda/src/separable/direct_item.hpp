#pragma once

#include "data/sources.hpp"
#include "separable/resize_method.hpp"
#include "separable/tap_job.hpp"

// Fixed taps, read straight from any source. Nothing depends on an item's size, so that may be known only on the GPU.

namespace cv::xcuda::core {

/// The taps of a row or a column, as pixels of the frame. One that lies outside it is -1.
template <class Placed>
struct FrameTaps {
    static constexpr int count = sizeof(Placed::weights) / sizeof(Placed::weights[0]);

    Array<int, count> pixels;
    decltype(Placed::weights) weights;

    XCUDEV_INLINE static FrameTaps of(const Placed& placed, int boxStart, int boxSize, int frameSize)
    {
        FrameTaps taps{{}, placed.weights};
        XCUDEV_UNROLL
        for (int k = 0; k < count; ++k) {
            const int pixel = boxStart + ReplicatingPlacement::inside(placed.first + k, boxSize);
            taps.pixels[k] = unsigned(pixel) < unsigned(frameSize) ? pixel : -1;
        }
        return taps;
    }
};

/// An item's taps by one scheme. Rows and columns count from the corner of its result.
template <class Scheme>
struct DirectItem {
    using ColumnTaps = FrameTaps<typename Scheme::Placed>;
    using RowTaps = FrameTaps<typename Scheme::Row>;

    const ItemResize& resize;
    Scheme scheme;

    XCUDEV_INLINE ColumnTaps column(int x) const
    {
        return ColumnTaps::of(scheme.at(resize.method.x, x - resize.placed.x), resize.box.x, resize.box.width,
                              resize.frame.width);
    }

    XCUDEV_INLINE RowTaps row(int y) const
    {
        return RowTaps::of(scheme.row(resize.method.y, y - resize.placed.y), resize.box.y, resize.box.height,
                           resize.frame.height);
    }

    template <class Source, class Value = typename Source::Value>
    XCUDEV_INLINE static Value pixel(const Source& source, const ColumnTaps& across, const RowTaps& down,
                                     const Value& outside)
    {
        Array<Array<typename Scheme::Sum, Value::channels>, Scheme::taps> rows;
        XCUDEV_UNROLL
        for (int j = 0; j < Scheme::taps; ++j) {
            Array<Value, Scheme::taps> pixels;
            XCUDEV_UNROLL
            for (int i = 0; i < Scheme::taps; ++i)
                pixels[i] =
                    (across.pixels[i] | down.pixels[j]) >= 0 ? source(across.pixels[i], down.pixels[j]) : outside;
            rows[j] = Scheme::acrossPixels(pixels, across.weights);
        }
        return Scheme::downPixel(rows, down.weights);
    }
};

/// Calls `visit` with the DirectItem of a resize of channels of type T.
template <class T, class Visitor>
struct WithDirectItem {
    const ItemResize& resize;
    const Visitor& visit;

    XCUDEV_CALLS_EITHER
    template <class Scheme>
    XCUDEV_INLINE void operator()(const Scheme& scheme) const
    {
        visit(DirectItem<Scheme>{resize, scheme});
    }
};

template <class T, class Visitor>
XCUDEV_INLINE void visitDirectItem(const ItemResize& resize, const Visitor& visit)
{
    const WithDirectItem<T, Visitor> withItem{resize, visit};
    if (resize.method.filter.isNearest())
        withItem(nearestScheme<T>(resize.method.filter.rule));
    else
        visitScheme<T>(resize.method.filter, withItem);
}

} // namespace cv::xcuda::core
