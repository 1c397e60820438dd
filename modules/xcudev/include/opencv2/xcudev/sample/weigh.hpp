#pragma once

#include "opencv2/xcudev/sample/quad_weights.hpp"

// The sums of a filter over taps that all lie in the source.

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

/// Filters an image at a position whose taps are known to lie in it.
template <class Filter, class Source>
XCUDEV_INLINE Filtered<Filter, typename Source::Value> sampleInside(const Source& source, const Position& position)
{
    const auto across = Filter::at(position[0]);
    const auto down = Filter::at(position[1]);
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

/// Whether a filter picks one of its taps, as against summing them.
template <class Filter>
constexpr bool picks = Filter::taps == 1 || std::is_same_v<Filter, VoteFilter>;

template <class Filter, class T>
using FilteredVoxel = std::conditional_t<picks<Filter>, T, RealFor<T>>;

/// The weighted sum of one slice's taps.
template <class Source, int Count, class Real>
XCUDEV_INLINE Real weighSlice(const Source& source, const Taps<Count, Real>& across, const Taps<Count, Real>& down,
                              int z)
{
    using T = std::decay_t<decltype(source(0, 0, 0))>;
    Real sum = 0;
    XCUDEV_UNROLL
    for (int j = 0; j < Count; ++j) {
        Real row = 0;
        XCUDEV_UNROLL
        for (int i = 0; i < Count; ++i)
            row = addTap<T, Real>(i, row, across.weights[i], toReal(source(across.first + i, down.first + j, z)));
        sum = addTap<T>(j, sum, down.weights[j], row);
    }
    return sum;
}

/// The label with the greatest weight. As with the nearest filter, a tie goes to the later voxel.
template <class Source, class Real>
XCUDEV_INLINE typename Source::Value vote(const Source& source, const Array<Taps<2, Real>, 3>& taps)
{
    Array<typename Source::Value, 8> labels;
    Array<Real, 8> weights;
    XCUDEV_UNROLL
    for (int n = 0; n < 8; ++n) {
        labels[n] = source(taps[0].first + n % 2, taps[1].first + n / 2 % 2, taps[2].first + n / 4);
        weights[n] = taps[0].weights[n % 2] * taps[1].weights[n / 2 % 2] * taps[2].weights[n / 4];
    }

    // NaN, as where a map is masked, is a label too.
    const auto same = [](auto a, auto b) { return a == b || (a != a && b != b); };
    auto winner = labels[0];
    Real most = 0;
    XCUDEV_UNROLL
    for (int n = 0; n < 8; ++n) {
        Real votes = weights[n];
        XCUDEV_UNROLL
        for (int earlier = 0; earlier < n; ++earlier)
            votes += same(toReal(labels[earlier]), toReal(labels[n])) ? weights[earlier] : 0;
        winner = weights[n] > 0 && votes >= most ? labels[n] : winner;
        most = greater(most, votes);
    }
    return winner;
}

/// Filters a volume at a position whose taps are known to lie in it.
template <class Filter, class Source, class Real>
XCUDEV_INLINE FilteredVoxel<Filter, typename Source::Value> sampleInside(const Source& source,
                                                                         const PositionIn<3, Real>& at)
{
    const Array<Taps<Filter::taps, Real>, 3> taps{{Filter::at(at[0]), Filter::at(at[1]), Filter::at(at[2])}};
    if constexpr (Filter::taps == 1) {
        return source(taps[0].first, taps[1].first, taps[2].first);
    } else if constexpr (picks<Filter>) {
        return vote(source, taps);
    } else {
        Real sum = 0;
        XCUDEV_UNROLL
        for (int k = 0; k < Filter::taps; ++k)
            sum = addTap<typename Source::Value>(k, sum, taps[2].weights[k],
                                                 weighSlice(source, taps[0], taps[1], taps[2].first + k));
        return sum;
    }
}

} // namespace cv::xcudev
