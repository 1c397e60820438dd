#pragma once

#include "opencv2/xcudev/border.hpp"
#include "opencv2/xcudev/image_view.hpp"
#include "opencv2/xcudev/quad_weights.hpp"

// A sampler reads a source at a Position. A source is anything with a `Value` and `operator()(x, y)`.

namespace cv::xcudev {

/// Whether a source's pixels lie side by side in memory, so that a row of taps can be read at once.
template <class Source, class = void>
constexpr bool isPacked = false;

template <class Source>
inline constexpr bool isPacked<Source, std::void_t<decltype(&Source::bytes)>> = true;

template <class Filter, class P>
constexpr bool takesQuadWeights = std::is_same_v<Filter, LinearFilter>&& std::is_same_v<typename P::Channel, uint8_t>;

/// What a filter makes of pixels of type P: a sum in floats, but one tap is a copy, and linear on bytes gives bytes.
template <class Filter, class P>
using Filtered = std::conditional_t<Filter::taps == 1 || takesQuadWeights<Filter, P>, P, Pixel<float, P::channels>>;

template <class P, int Count, class Source>
XCUDEV_INLINE auto weighRow(const RowWeights<P, Count>& weights, const Source& source, int x, int y)
{
    if constexpr (isPacked<Source>) {
        return weights.weighAt(source(x, y));
    } else {
        Array<P, Count> pixels;
        XCUDEV_UNROLL
        for (int i = 0; i < Count; ++i)
            pixels[i] = source(x + i, y);
        return weights.weigh(pixels);
    }
}

/// Filters a source at a position whose taps are known to lie in it.
template <class Filter, class Source>
XCUDEV_INLINE Filtered<Filter, typename Source::Value> sampleInside(const Source& source, const Position& position)
{
    const auto across = Filter::at(position.x);
    const auto down = Filter::at(position.y);
    if constexpr (Filter::taps == 1) {
        return source(across.first, down.first);
    } else if constexpr (takesQuadWeights<Filter, typename Source::Value>) {
        const QuadWeights<Source::Value::channels> weights(position);
        const auto at = [&](int i, int j) -> decltype(auto) { return source(across.first + i, down.first + j); };
        if constexpr (isPacked<Source>)
            return weights.weighAt(at(0, 0), at(0, 1));
        else
            return weights.weigh({{at(0, 0), at(1, 0), at(0, 1), at(1, 1)}});
    } else {
        const RowWeights<typename Source::Value, Filter::taps> weights(across.weights);
        Filtered<Filter, typename Source::Value> sum{};
        XCUDEV_UNROLL
        for (int j = 0; j < Filter::taps; ++j)
            addTap<typename Source::Value::Channel>(j, sum, down.weights[j] * weights.unit,
                                                    weighRow(weights, source, across.first, down.first + j));
        return sum;
    }
}

/// The pixels that a filter may read for positions in the cells from (left, top) to (right, bottom).
template <class Filter>
XCUDEV_INLINE Area footprint(int left, int top, int right, int bottom)
{
    return {left - leadOf<Filter>, top - leadOf<Filter>, right - left + reachOf<Filter>,
            bottom - top + reachOf<Filter>};
}

/// Filters a source at any position, with one of OpenCV's borders around it.
template <class Source_, class Filter_>
struct Sampler {
    using Source = Source_;
    using Filter = Filter_;
    using Value = typename Source::Value;
    using Result = Filtered<Filter, Value>;

    Source source;
    int borderMode;    ///< Of the taps: one of OpenCV's five.
    Value borderValue; ///< For BORDER_CONSTANT, for `fill`, and for a position that is nowhere.
    FillBorder fill{};

    XCUDEV_INLINE Result operator()(const Position& position) const
    {
        return isInterior(position) ? interior(position) : nearBorder(position);
    }

    /// Whether `interior` may read at a position.
    XCUDEV_INLINE bool isInterior(const Position& position) const
    {
        // As unsigned numbers, those below 0 are too large.
        const auto fits = [](int first, int count, int size) {
            return unsigned(first) < unsigned(greater(size - count + 1, 0));
        };
        const Area taps = tapsAt(position);
        return fits(taps.x - margin(), taps.width + 2 * margin(), source.width) &&
               fits(taps.y, taps.height, source.height);
    }

    XCUDEV_INLINE Result interior(const Position& position) const { return sampleInside<Filter>(source, position); }

    /// The same result as operator(), by a way that suits positions whose taps may not all lie in the source.
    XCUDEV_INLINE Result nearBorder(const Position& position) const
    {
        if (position.isNowhere() || givesBorderValue(position))
            return convertTo<typename Result::Channel>(borderValue);
        // With few taps and wide pixels, the call would cost more than the work.
        if constexpr (Filter::taps <= 2 && sizeof(Value) > 8)
            return throughBorder(position);
        else
            return callThroughBorder(position);
    }

    XCUDEV_INLINE bool seesOnlyConstant(const Area& area) const
    {
        return (borderMode == BORDER_CONSTANT || fill.applies) && !area.meets(source.width, source.height);
    }

    XCUDEV_INLINE bool givesBorderValue(const Position& position) const
    {
        return seesOnlyConstant(tapsAt(position)) || fill.excludes(position.x, source.width) ||
               fill.excludes(position.y, source.height);
    }

    XCUDEV_INLINE bool covers(const Position& position, float slack) const
    {
        return position.liesIn(source.width, source.height, slack);
    }

    XCUDEV_INLINE static Area tapsAt(const Position& position)
    {
        return footprint<Filter>(position.x.cell, position.y.cell, position.x.cell, position.y.cell);
    }

private:
    /// Pixels to keep clear of a row's ends, so that wide reads stay in the row.
    XCUDEV_INLINE static constexpr int margin()
    {
        return isPacked<Source> && Filter::taps > 1 ? ceilDiv(RowWeights<Value, Filter::taps>::overhang, sizeof(Value))
                                                    : 0;
    }

    XCUDEV_INLINE Value pixelOrConstant(int x, int y) const { return x < 0 || y < 0 ? borderValue : source(x, y); }

    XCUDEV_RARE Result callThroughBorder(Position position) const { return throughBorder(position); }

    XCUDEV_INLINE Result throughBorder(const Position& position) const
    {
        const auto across = Filter::at(position.x);
        const auto down = Filter::at(position.y);
        Array<int, Filter::taps> columns;
        XCUDEV_UNROLL
        for (int i = 0; i < Filter::taps; ++i)
            columns[i] = borderIndex(across.first + i, source.width, borderMode);

        if constexpr (Filter::taps == 1) {
            return pixelOrConstant(columns[0], borderIndex(down.first, source.height, borderMode));
        } else if constexpr (takesQuadWeights<Filter, Value>) {
            Array<Value, 4> quad;
            XCUDEV_UNROLL
            for (int i = 0; i < 4; ++i)
                quad[i] = pixelOrConstant(columns[i % 2], borderIndex(down.first + i / 2, source.height, borderMode));
            return QuadWeights<Value::channels>(position).weigh(quad);
        } else {
            const RowWeights<Value, Filter::taps> weights(across.weights);
            Result sum{};
            for (int j = 0; j < Filter::taps; ++j) {
                const int row = borderIndex(down.first + j, source.height, borderMode);
                Array<Value, Filter::taps> run;
                XCUDEV_UNROLL
                for (int i = 0; i < Filter::taps; ++i)
                    run[i] = pixelOrConstant(columns[i], row);
                addTap<typename Value::Channel>(j, sum, down.weights[j] * weights.unit, weights.weigh(run));
            }
            return sum;
        }
    }
};

} // namespace cv::xcudev
