#pragma once

#include "opencv2/xcudev/core/items.hpp"
#include "opencv2/xcudev/sample/borders.hpp"
#include "opencv2/xcudev/sample/spline_border.hpp"
#include "opencv2/xcudev/sample/weigh.hpp"

// A sampler reads a source at a position. A source has a `Value`, and either a `width`, a `height` and
// `operator()(x, y)`, or a `size` and `operator()(x, y, z)`.

namespace cv::xcudev {

template <class Source, class = void>
constexpr int dimsOf = 2;

template <class Source>
inline constexpr int dimsOf<Source, std::void_t<decltype(&Source::size)>> = 3;

/// The taps that a filter may read for positions in the cells from `low` to `high`.
template <class Filter, int Dims>
XCUDEV_INLINE Box<Dims> footprint(const Array<int, Dims>& low, const Array<int, Dims>& high)
{
    Box<Dims> box;
    XCUDEV_UNROLL
    for (int axis = 0; axis < Dims; ++axis) {
        box.first[axis] = low[axis] - leadOf<Filter>;
        box.size[axis] = high[axis] - low[axis] + reachOf<Filter>;
    }
    return box;
}

/// Filters an image or a volume at any position, with borders around it.
template <class Source_, class Filter_>
struct Sampler {
    using Source = Source_;
    using Filter = Filter_;
    using Value = typename Source::Value;

    static constexpr int dims = dimsOf<Source>;
    static constexpr bool isSpline = std::is_same_v<Filter, SplineFilter>;

    using Index = Array<int, dims>;
    using Real = std::conditional_t<dims == 2 || picks<Filter>, float, RealFor<Value>>;
    using Position = PositionIn<dims, Real>;
    using Result = decltype(sampleInside<Filter>(std::declval<Source>(), Position{}));
    /// An index along one axis, after the border has placed it.
    using Tap = std::conditional_t<isSpline, SplineTap<Real>, int>;

    Source source;
    Borders<dims> borders;
    Value borderValue; ///< Also for a position that is nowhere.

    XCUDEV_INLINE Result operator()(const Position& at) const { return isInterior(at) ? interior(at) : nearBorder(at); }

    XCUDEV_INLINE Index size() const
    {
        if constexpr (dims == 2)
            return {{source.width, source.height}};
        else
            return source.size;
    }

    /// Whether `interior` may read at a position.
    XCUDEV_INLINE bool isInterior(const Position& at) const
    {
        Box<dims> taps = tapsAt(at);
        taps.first[0] -= margin();
        taps.size[0] += 2 * margin();
        return taps.liesIn(size());
    }

    XCUDEV_INLINE Result interior(const Position& at) const { return sampleInside<Filter>(source, at); }

    /// The same result as operator(), by a way that suits positions whose taps may not all lie in the source.
    XCUDEV_INLINE Result nearBorder(const Position& at) const
    {
        if (isNowhere(at) || givesBorderValue(at))
            return constant();
        // With few taps and wide pixels, the call would cost more than the work.
        if constexpr (Filter::taps <= 2 && sizeof(Value) > 8)
            return throughBorder(at);
        else
            return callThroughBorder(*this, at);
    }

    XCUDEV_INLINE Result constant() const
    {
        if constexpr (std::is_same_v<Result, Value>)
            return borderValue;
        else if constexpr (dims == 2)
            return convertTo<float>(borderValue);
        else
            return toReal(borderValue);
    }

    XCUDEV_INLINE bool seesOnlyConstant(const Box<dims>& taps) const
    {
        return borders.giveOnlyTheirValue(taps, size(), isSpline ? splineReach<Real> : 0);
    }

    XCUDEV_INLINE bool givesBorderValue(const Position& at) const
    {
        return seesOnlyConstant(tapsAt(at)) || borders.fill(at, size());
    }
    XCUDEV_INLINE bool leavesAlone(const Position& at) const { return borders.leaveAlone(at, size()); }
    XCUDEV_INLINE Index periods() const { return borders.periods(size()); }

    XCUDEV_INLINE static Box<dims> tapsAt(const Position& at)
    {
        Index cells;
        XCUDEV_UNROLL
        for (int axis = 0; axis < dims; ++axis)
            cells[axis] = at[axis].cell;
        return footprint<Filter>(cells, cells);
    }

    XCUDEV_INLINE Tap tapAt(int axis, int index) const
    {
        if constexpr (isSpline)
            return Tap::of(index, size()[axis], borders.modes[axis]);
        else
            return borderIndex(index, size()[axis], borders.modes[axis]);
    }

    /// The index in the source whose value a tap has, or -1 if there is none.
    XCUDEV_INLINE static int storedAt(const Tap& tap)
    {
        if constexpr (isSpline)
            return tap.isStored() ? tap.edge : -1;
        else
            return tap;
    }

    /// The value at a Tap for each axis.
    template <class... Each>
    XCUDEV_INLINE Value read(const Each&... taps) const
    {
        if ((storedAt(taps) | ...) >= 0)
            return source(storedAt(taps)...);
        if constexpr (isSpline)
            return coefficientBeyond(source, taps..., borderValue);
        else
            return borderValue;
    }

private:
    /// A position's taps, counted from the first, after the border has placed each.
    struct Neighbours {
        using Value = typename Source::Value;

        const Sampler& sampler;
        Array<Array<Tap, Filter::taps>, dims> taps;

        XCUDEV_INLINE Value operator()(int i, int j) const { return sampler.read(taps[0][i], taps[1][j]); }
        XCUDEV_INLINE Value operator()(int i, int j, int k) const
        {
            return sampler.read(taps[0][i], taps[1][j], taps[dims - 1][k]);
        }
    };

    /// Pixels to keep clear of a row's ends, so that wide reads stay in the row.
    XCUDEV_INLINE static constexpr int margin()
    {
        if constexpr (isPacked<Source> && Filter::taps > 1)
            return ceilDiv(RowWeights<Value, Filter::taps>::overhang, sizeof(Value));
        else
            return 0;
    }

    /// It takes the sampler by value, or that would have to lie in memory.
    XCUDEV_RARE static Result callThroughBorder(Sampler sampler, Position at) { return sampler.throughBorder(at); }

    XCUDEV_INLINE Result throughBorder(Position at) const
    {
        Neighbours neighbours{*this, {}};
        XCUDEV_UNROLL
        for (int axis = 0; axis < dims; ++axis) {
            const int first = Filter::taps == 1 ? NearestFilter::at(at[axis]).first : at[axis].cell - leadOf<Filter>;
            XCUDEV_UNROLL
            for (int i = 0; i < Filter::taps; ++i)
                neighbours.taps[axis][i] = tapAt(axis, first + i);
            at[axis] = {leadOf<Filter>, Filter::taps == 1 ? 0 : at[axis].fraction};
        }
        return sampleInside<Filter>(neighbours, at);
    }
};

template <class Source, class Filter>
XCUDEV_INLINE void markGlobal(const Sampler<Source, Filter>& sampler)
{
    markGlobal(sampler.source);
}

/// The sampler of each item, from sources that differ by item or from one for all.
template <class Sources, class Filter>
struct ItemSamplers {
    using OneSampler = Sampler<OfItem<Sources>, Filter>;

    Sources sources;
    Borders<2> borders;
    typename OneSampler::Value borderValue;

    XCUDEV_INLINE OneSampler forItem(int item) const { return {xcudev::forItem(sources, item), borders, borderValue}; }
};

} // namespace cv::xcudev
