#pragma once

#include "data/sources.hpp"
#include "data/strided_finish.hpp"
#include "separable/axis_weights.hpp"
#include "separable/banded_arithmetic.hpp"

// The banded passes resize an axis at a time, each as the product of the pixels and a banded matrix of weights. They
// work on `Items`, which derive from BandedItems and give each item's `resize`, `source` and `finish`.

namespace cv::xcuda::core {

/// Something for x and something for y.
template <class T>
using PerAxis = Array<T, 2>;

constexpr int alongX = 0, alongY = 1;

/// An image with more channels is made in parts.
constexpr int mostFloatChannels = 16, mostOtherChannels = 8;

/// An item, as the two passes see it.
struct BandedItem {
    PerAxis<AxisWeights> axes;
    PerAxis<Range> window; ///< The results that show.
    PerAxis<int> corner;   ///< Where result 0 goes.
    PerAxis<int> size;     ///< Of the target, with any padding.
    int first;             ///< The axis of the first pass.
    bool copies, byAlpha;
    bool mayStream; ///< Whether a streaming loop can make it, if shared memory suffices.

    XCUDEV_INLINE int second() const { return 1 - first; }
    XCUDEV_INLINE bool isEmpty() const { return window[alongX].size() == 0 || window[alongY].size() == 0; }

    /// `pixelsStream` is what BandedItems::canStream says.
    XCUDEV_INLINE static BandedItem of(const ItemResize& resize, Summation summation, bool pixelsStream = false)
    {
        const auto& [method, box, placed, frame, result] = resize;
        BandedItem item{{{AxisWeights::of(method.x, method.filter, box.x, frame.width),
                          AxisWeights::of(method.y, method.filter, box.y, frame.height)}},
                        {{Range{-placed.x, result.width - placed.x}.within({0, placed.width}),
                          Range{-placed.y, result.height - placed.y}.within({0, placed.height})}},
                        {{placed.x, placed.y}},
                        {{result.width, result.height}},
                        startsAlongY(method, summation) ? alongY : alongX,
                        method.copies() && method.filter.isNearest() && box.liesIn(frame.width, frame.height),
                        method.filter.byAlpha,
                        false};
        for (AxisWeights& axis : item.axes.items)
            axis.foldsEdges = summation == Summation::TapBytes;
        item.mayStream = pixelsStream && box.liesIn(frame.width, frame.height) && !item.copies && !item.byAlpha &&
                         item.first == (summation == Summation::Floats ? alongY : alongX);
        return item;
    }

    /// What the regions divide: the window, from a column on which stores of the target are aligned.
    XCUDEV_INLINE Range divided(int axis) const
    {
        const int begin = window[axis].begin - (axis == alongX ? (window[axis].begin + corner[axis]) & 7 : 0);
        return {begin, greater(window[axis].end, begin + 1)};
    }

    /// The pixels that the window reads along an axis.
    XCUDEV_INLINE Range sources(int axis) const
    {
        return {axes[axis].range(window[axis].begin).begin, axes[axis].range(window[axis].end - 1).end};
    }

private:
    /// The order shows in the results, so it follows from the sizes alone.
    XCUDEV_INLINE static bool startsAlongY(const ResizeMethod& method, Summation summation)
    {
        const ResizeAxis& x = method.x;
        const ResizeAxis& y = method.y;
        if (method.hasFixedTaps()) // As the other kernels.
            return false;
        if (summation == Summation::PillowBytes)
            return !method.filter.asTorch && y.srcSize - y.dstSize > greater(2 * (x.srcSize - x.dstSize), 0);
        if (summation == Summation::AreaBytes)
            return method.box.area != 0 && (x.ratio > AreaBytes::maxExactRatio) != (y.ratio > AreaBytes::maxExactRatio)
                       ? y.ratio < x.ratio
                       : y.ratio > 4 * x.ratio;
        return 8 * y.ratio >= x.ratio; // That order streams.
    }
};

/// The items of a call that take one summation.
struct BandedWork {
    Summation summation;
    int count; ///< Of the call's items.
    ItemGroup group;
    std::vector<ItemResize> resizes; ///< One for all items, or one for each.
    bool isGuess = false;            ///< Whether they are known only on the GPU, and one stands for a likely size.

    const ItemResize& resizeOf(int item) const { return resizes[resizes.size() == 1 ? 0 : item]; }
};

/// Work on items of one kind. Whoever has that kind defines `runOnCpu` and `runOnGpu` for it.
template <class Items>
struct BandedJob {
    const Items& items;
    const BandedWork& work;
};

/// What every kind of items has in common.
struct BandedItems {
    static constexpr bool mayBeBytes = true;

    PixelType type;
    Array<float, 4>
        outside;      ///< The value of padding, and of what lies outside a frame. It repeats after four channels.
    bool areOrdinary; ///< Whether each source is an InterleavedSource or derives from it, and each finish a
                      ///< StridedFinish.
    bool areInWords;  ///< Whether the sources' addresses and steps are multiples of 4.
    bool asTorch;
    bool haveOneResultSize;
    bool areInMemory; ///< Whether describing an item reads what earlier work may write.

    XCUDEV_INLINE bool canStream(Summation summation) const
    {
        if (!areOrdinary || summation == Summation::Doubles)
            return false;
        if (summation == Summation::Floats)
            return type.channels <= mostFloatChannels;
        return type.channels == 1 || type.channels == 3 || (type.channels == 4 && areInWords);
    }

    /// Whether a launch with a summation is to make an item.
    XCUDEV_INLINE static bool takes(const ItemResize& /*resize*/, Summation /*summation*/) { return true; }
};

} // namespace cv::xcuda::core
