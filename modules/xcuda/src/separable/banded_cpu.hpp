#pragma once

#include "opencv2/xcudev/core/one_of.hpp"
#include "runtime/bands.hpp"
#include "separable/banded_item.hpp"

#include <algorithm>
#include <vector>

namespace cv::xcuda::core {

/// The weights of a window's results along one axis.
template <class Arithmetic>
class WeightTable {
public:
    using Weight = typename Arithmetic::Weight;

    WeightTable(const Arithmetic& arithmetic, AxisWeights axis, Range window)
    {
        if constexpr (std::is_same_v<Arithmetic, PillowBytes>) {
            if (axis.filter.asTorch)
                axis.precision = axis.torchPrecision<Arithmetic>(0, 1);
        }
        for (int i = window.begin; i < window.end; ++i) {
            const Span& span = spans_.emplace_back(axis.span<Arithmetic>(i));
            starts_.push_back(weights_.size());
            axis.forEachWeight(arithmetic, i, span, span, 1, [&](int, Weight weight) { weights_.push_back(weight); });
        }
    }

    int results() const { return int(spans_.size()); }
    const Span& span(int result) const { return spans_[result]; }
    const Weight* weights(int result) const { return &weights_[starts_[result]]; }
    Range sources() const { return {spans_.front().begin, spans_.back().end}; }

private:
    std::vector<Span> spans_;
    std::vector<size_t> starts_;
    std::vector<Weight> weights_;
};

/// Stores a run of interleaved pixels, whose values were filtered from those of `type`.
template <class Value>
void storePixels(const StridedFinish& finish, int x, int y, const Value* values, int pixels, PixelType type)
{
    visitDepth<int32_t, double>(finish.depth, [&](auto out) {
        using Out = decltype(out);
        for (int c = 0; c < type.channels; ++c) {
            const int to = finish.swapped(c);
            const StridedFinish::Change change = finish.changes[to % 4];
            uint8_t* target = finish.address(x, y, to);
            for (int i = 0; i < pixels; ++i, target += finish.pixelStep) {
                const Value value = values[size_t(i) * type.channels + c];
                if (finish.converts)
                    *reinterpret_cast<Out*>(target) = roundRealTo<Out>(change(roundedAs(type.depth, value)));
                else if constexpr (std::is_integral_v<Value> && std::is_same_v<Out, Value>)
                    *target = value;
                else
                    *reinterpret_cast<Out*>(target) = roundRealTo<Out>(value);
            }
        }
    });
}

/// One item's two passes.
template <class Arithmetic, class Items>
class BandedLoops {
    using Value = typename Arithmetic::Value;
    using Between = typename Arithmetic::Between;
    using Sum = typename Arithmetic::Weight;
    using Table = WeightTable<Arithmetic>;

public:
    static void run(const Execution& on, const Items& items, int index, const ItemResize& resize)
    {
        const BandedItem item = BandedItem::of(resize, Arithmetic::summation);
        pad(items, index, item);
        if (item.isEmpty())
            return;
        const BandedLoops loops(items, index, item, Arithmetic::of(resize.method));
        item.copies ? loops.copy(on) : item.first == alongX ? loops.acrossThenDown(on) : loops.downThenAcross(on);
    }

private:
    BandedLoops(const Items& items, int index, const BandedItem& item, const Arithmetic& arithmetic)
        : items_(items), item_(item), arithmetic_(arithmetic), source_(items.source(index)),
          finish_(items.finish(index)), channels_(items.type.channels),
          columns_(arithmetic, item.axes[alongX], item.window[alongX]),
          rows_(arithmetic, item.axes[alongY], item.window[alongY])
    {
    }

    static void pad(const Items& items, int index, const BandedItem& item)
    {
        const auto [width, height] = item.size.items;
        const int left = item.corner[alongX] + item.window[alongX].begin;
        const int right = left + item.window[alongX].size();
        if (right - left == width && item.window[alongY].size() == height)
            return;
        std::vector<Value> row(size_t(width) * items.type.channels);
        for (size_t i = 0; i < row.size(); ++i)
            row[i] = static_cast<Value>(items.outside[i % items.type.channels % 4]);
        const StridedFinish finish = items.finish(index);
        for (int y = 0; y < height; ++y) {
            const bool isCrossed = !item.isEmpty() && item.window[alongY].contains(y - item.corner[alongY]);
            storePixels(finish, 0, y, row.data(), isCrossed ? left : width, items.type);
            if (isCrossed)
                storePixels(finish, right, y, row.data(), width - right, items.type);
        }
    }

    size_t valuesIn(int pixels) const { return size_t(pixels) * channels_; }

    void readRow(int y, std::vector<Value>& row) const
    {
        const Range pixels = columns_.sources();
        const AxisWeights& across = item_.axes[alongX];
        const int frameRow = item_.axes[alongY].pixelAt(y);
        row.resize(valuesIn(pixels.size()));
        visitHeld(source_, [&](const auto& source) {
            for (int x = pixels.begin; x < pixels.end; ++x) {
                Value* pixel = &row[valuesIn(x - pixels.begin)];
                if (const int column = across.pixelAt(x); column < 0 || frameRow < 0) {
                    for (int c = 0; c < channels_; ++c)
                        pixel[c] = static_cast<Value>(items_.outside[c % 4]);
                } else if constexpr (std::is_same_v<std::decay_t<decltype(source)>, InterleavedSource>) {
                    const int run = across.framed.contains(x) ? std::min(across.framed.end, pixels.end) - x : 1;
                    readChannels<Value>(source, column, frameRow, {0, run * channels_},
                                        [pixel](int i, Value value) { pixel[i] = value; });
                    x += run - 1;
                } else {
                    readChannels<Value>(source, column, frameRow, {0, channels_},
                                        [pixel](int c, Value value) { pixel[c] = value; });
                }
            }
        });
        if constexpr (takesAlpha<Arithmetic>)
            applyAlpha(row, [](Value colour, Value alpha) { return Arithmetic::premultiplied(colour, alpha); });
    }

    template <class Change>
    void applyAlpha(std::vector<Value>& row, const Change& change) const
    {
        for (size_t first = 0; item_.byAlpha && first < row.size(); first += channels_)
            for (int c = 0; c < channels_ - 1; ++c)
                row[first + c] = change(row[first + c], row[first + channels_ - 1]);
    }

    void storeRow(int result, std::vector<Value>& row) const
    {
        if constexpr (!sumsIntegers<Arithmetic>) {
            for (size_t i = 0; arithmetic_.box.area != 0 && i < row.size(); ++i)
                row[i] = arithmetic_.box.mean(
                    float(row[i]), float(columns_.span(int(i / channels_)).total * rows_.span(result).total));
        }
        if constexpr (takesAlpha<Arithmetic>)
            applyAlpha(row, [](Value colour, Value alpha) { return Arithmetic::straightened(colour, alpha); });
        storePixels(finish_, item_.corner[alongX] + item_.window[alongX].begin,
                    item_.corner[alongY] + item_.window[alongY].begin + result, row.data(), columns_.results(),
                    items_.type);
    }

    /// What a sum starts from. Only -0 leaves the sign of a first tap as it is.
    static constexpr Sum noSum = -Sum{};

    template <class In>
    static Sum add(Sum sum, Sum weight, In value)
    {
        if constexpr (sumsIntegers<Arithmetic>)
            return sum + weight * value;
        else
            return addTap<Sum>(1, sum, weight, value);
    }

    /// The result of the first pass, or else of the second.
    template <bool First>
    auto rounded(Sum sum) const
    {
        if constexpr (!sumsIntegers<Arithmetic>)
            return sum;
        else if constexpr (!First)
            return saturateToByte(arithmetic_.roundSecond(sum + arithmetic_.roundSecond.half));
        else if constexpr (sizeof(Between) == 1)
            return saturateToByte(arithmetic_.roundFirst(sum + arithmetic_.roundFirst.half));
        else
            return static_cast<Between>(arithmetic_.roundFirst(sum + arithmetic_.roundFirst.half));
    }

    template <bool First, class In, class Out>
    void across(const In* row, Out* results) const
    {
        const int channels = channels_;
        const int left = columns_.sources().begin;
        for (int x = 0; x < columns_.results(); ++x) {
            const Span span = columns_.span(x);
            const Sum* weights = columns_.weights(x);
            const In* pixels = row + valuesIn(span.begin - left);
            for (int c = 0; c < channels; ++c) {
                Sum sum = noSum;
                for (int k = 0; k < span.size(); ++k)
                    sum = add(sum, weights[k], pixels[k * channels + c]);
                *results++ = rounded<First>(sum);
            }
        }
    }

    /// Fills `results` from the rows that `rowAt(y)` points to.
    template <bool First, class Out, class RowAt>
    void down(int result, std::vector<Sum>& sums, std::vector<Out>& results, const RowAt& rowAt) const
    {
        const Span& span = rows_.span(result);
        sums.assign(results.size(), noSum);
        for (int k = 0; k < span.size(); ++k)
            std::transform(
                sums.begin(), sums.end(), rowAt(span.begin + k), sums.begin(),
                [weight = rows_.weights(result)[k]](Sum sum, auto value) { return add(sum, weight, value); });
        std::transform(sums.begin(), sums.end(), results.begin(), [this](Sum sum) { return rounded<First>(sum); });
    }

    void copy(const Execution& on) const
    {
        forEachBand(on, columns_.results(), rows_.results(), [&](int top, int bottom) {
            std::vector<Value> row;
            for (int y = top; y < bottom; ++y) {
                readRow(rows_.span(y).begin, row);
                storeRow(y, row);
            }
        });
    }

    void acrossThenDown(const Execution& on) const
    {
        const Range sources = rows_.sources();
        const size_t width = valuesIn(columns_.results());
        std::vector<Between> between(width * sources.size());
        forEachBand(on, std::max(columns_.sources().size(), columns_.results()), sources.size(),
                    [&](int top, int bottom) {
                        std::vector<Value> row;
                        for (int y = top; y < bottom; ++y) {
                            readRow(sources.begin + y, row);
                            across<true>(row.data(), &between[width * y]);
                        }
                    });
        forEachBand(on, columns_.results(), rows_.results(), [&](int top, int bottom) {
            std::vector<Sum> sums;
            std::vector<Value> results(width);
            for (int y = top; y < bottom; ++y) {
                down<false>(y, sums, results, [&](int row) { return &between[width * (row - sources.begin)]; });
                storeRow(y, results);
            }
        });
    }

    void downThenAcross(const Execution& on) const
    {
        const int width = std::max(columns_.sources().size(), columns_.results());
        forEachBand(on, double(width) * rows_.span(0).size(), rows_.results(), [&](int top, int bottom) {
            std::vector<Value> row;
            std::vector<Sum> sums;
            std::vector<Between> between(valuesIn(columns_.sources().size()));
            std::vector<Value> results(valuesIn(columns_.results()));
            for (int y = top; y < bottom; ++y) {
                down<true>(y, sums, between, [&](int sourceRow) {
                    readRow(sourceRow, row);
                    return row.data();
                });
                across<false>(between.data(), results.data());
                storeRow(y, results);
            }
        });
    }

    const Items& items_;
    BandedItem item_;
    Arithmetic arithmetic_;
    decltype(std::declval<Items>().source(0)) source_;
    StridedFinish finish_;
    int channels_;
    Table columns_, rows_;
};

template <class Items>
void runBandedOnCpu(const Execution& on, const Items& items, const BandedWork& work)
{
    visitArithmetic<Items::mayBeBytes>(work.summation, [&](auto arithmetic) {
        forEachItem(work.count, work.group, [&](int item) {
            if (const ItemResize resize = items.resize(item); items.takes(resize, work.summation))
                BandedLoops<decltype(arithmetic), Items>::run(on, items, item, resize);
        });
    });
}

} // namespace cv::xcuda::core
