#pragma once

#include "separable/tap_placements.hpp"

#include <climits>

namespace cv::xcuda::core {

/// The source pixels that one row or column of the result reads.
struct Span : Range {
    double total; ///< Of their weights, before those are scaled.
};

/// The spans and the weights of every result along one axis.
///
/// Indices count the pixels of an item's box. Where that leaves the frame all pixels are alike, so the nearest of them
/// takes the weights of all, and a vast box costs no more than its frame.
struct AxisWeights {
    ResizeAxis axis;
    Filter filter;   ///< Its rule is Nearest along an axis that does not change.
    int boxStart;    ///< In the frame.
    Range framed;    ///< The pixels that lie in the frame.
    int taps;        ///< 0 unless their number is fixed.
    bool foldsEdges; ///< Whether fixed taps past the box's edge add their weights to the pixels that they stand for.
    int precision;   ///< The bits to which PillowBytes rounds weights.
    double reach;    ///< To either side of a result's middle, in source pixels.
    double rate;     ///< How much each pixel adds to a widening filter's argument.

    static constexpr int fullPrecision = 22;

    XCUDEV_INLINE static AxisWeights of(const ResizeAxis& axis, Filter filter, int boxStart, int frameSize)
    {
        if (filter.rule == Rule::Widening && axis.keepsSize() && axis.ratio == 1)
            filter.rule = Rule::Nearest;
        const Range framed = Range{-boxStart, frameSize - boxStart}.within({0, axis.srcSize});
        AxisWeights weights{axis, filter, boxStart, framed, 0, false, fullPrecision, axis.ratio / 2, 1};
        if (filter.rule == Rule::Widening) {
            const double widening = fmax(axis.ratio, 1.0);
            weights.reach = filter.radius() * widening;
            weights.rate = 1 / widening;
        } else if (filter.rule != Rule::Area) {
            weights.visitTaps(0, [&](const auto& placed) { weights.taps = countOf(placed); });
            weights.reach = weights.taps / 2.0;
        }
        return weights;
    }

    /// The most pixels that so many neighbouring results read.
    XCUDEV_INLINE int extent(int results) const
    {
        // One more for each end that may cut a pixel, and a little for rounding.
        const bool isWhole = axis.ratio == floor(axis.ratio) && !axis.inBox;
        const int cutEnds = filter.rule != Rule::Area ? 1 : isWhole ? 0 : 2;
        const double pixels = (results - 1) * axis.ratio + 2 * reach + cutEnds + 1e-3;
        return static_cast<int>(fmin(pixels, double(framed.size() + 2 * greater(taps, 1))));
    }

    XCUDEV_INLINE Range range(int i) const
    {
        if (taps == 0) {
            const Range all = unfolded(i);
            return {clampTo(all.begin, framed.begin - 1, framed.end), clampTo(all.end, framed.begin, framed.end + 1)};
        }
        int first = 0;
        visitTaps(i, [&](const auto& placed) { first = placed.first; });
        first = nearFrame(first);
        return foldsEdges ? Range{clampTo(first, 0, axis.srcSize - 1), clampTo(first + taps, 1, axis.srcSize)}
                          : Range{first, first + taps};
    }

    /// The pixel of the frame at any index, or -1 if there is none.
    XCUDEV_INLINE int pixelAt(int index) const { return framed.contains(inBox(index)) ? boxStart + inBox(index) : -1; }

    /// The weights of a long span are summed in parts, a lane of a warp each, and the parts then in their order.
    XCUDEV_INLINE int partsOfTotal(int i) const
    {
        constexpr int longSpan = 128;
        return filter.rule != Rule::Widening || range(i).size() == 1 ? 0 : unfolded(i).size() > longSpan ? lanes : 1;
    }

    template <class Arithmetic>
    XCUDEV_INLINE double partOfTotal(int i, int part, int parts) const
    {
        constexpr int mostSamples = 1 << 14;
        return sumOver<Arithmetic>(i, unfolded(i), mostSamples, part, parts, Unchanged());
    }

    /// All of a span but the parts of its total.
    XCUDEV_INLINE Span openSpan(int i) const
    {
        return {range(i), filter.rule == Rule::Area ? trailingEdge(i) - axis.exactEdge(i) : 0};
    }

    template <class Arithmetic>
    XCUDEV_INLINE Span span(int i) const
    {
        Span span = openSpan(i);
        if constexpr (Arithmetic::takes(Rule::Widening)) {
            for (int part = 0, parts = partsOfTotal(i); part < parts; ++part)
                span.total += partOfTotal<Arithmetic>(i, part, parts);
        }
        return span;
    }

    /// Calls `put(index, weight)` for every `stride`th pixel of a part of result `i`'s span. Fixed taps take a stride
    /// of 1.
    template <class Arithmetic, class Put>
    XCUDEV_INLINE void forEachWeight(const Arithmetic& arithmetic, int i, const Span& span, Range wanted, int stride,
                                     const Put& put) const
    {
        if constexpr (Arithmetic::takes(Rule::Widening)) {
            if (filter.rule == Rule::Widening || !Arithmetic::takes(Rule::Taps))
                return forEachWideningWeight<Arithmetic>(i, span, wanted, stride, put);
        }
        if constexpr (Arithmetic::takes(Rule::Area)) {
            if (filter.rule == Rule::Area || !Arithmetic::takes(Rule::Taps)) {
                // The outer pixels stand for all that lies beyond them.
                const double low = axis.exactEdge(i);
                const auto overlap = arithmetic.overlaps(axis, span.total);
                XCUDEV_NO_UNROLL
                for (int j = wanted.begin; j < wanted.end; j += stride)
                    put(j, overlap(j == span.begin ? 0 : j - low, j + 1 == span.end ? span.total : j + 1 - low));
                return;
            }
        }
        if constexpr (Arithmetic::takes(Rule::Taps)) {
            visitTaps(i, [&](const auto& placed) {
                const auto weights = Arithmetic::fromTaps(placed).weights;
                if (!foldsEdges || span.size() == countOf(placed)) {
                    XCUDEV_UNROLL
                    for (int k = 0; k < countOf(placed); ++k)
                        if (wanted.contains(span.begin + k))
                            put(span.begin + k, weights[k]);
                    return;
                }
                XCUDEV_NO_UNROLL
                for (int j = wanted.begin; j < wanted.end; ++j) {
                    typename Arithmetic::Weight sum = 0;
                    XCUDEV_UNROLL
                    for (int k = 0; k < countOf(placed); ++k)
                        sum += inBox(nearFrame(placed.first) + k) == j ? weights[k] : 0;
                    put(j, sum);
                }
            });
        }
    }

    /// PyTorch rounds an axis's weights to as many bits as keep the largest of them below 2^15. This is the least such
    /// number for every `stride`th result from `first` on.
    template <class Arithmetic>
    XCUDEV_INLINE int torchPrecision(int first, int stride) const
    {
        constexpr double allWeightsSmall = 256;
        if (filter.rule != Rule::Widening || axis.ratio > allWeightsSmall)
            return fullPrecision;
        AxisWeights whole = *this;
        whole.framed = {0, axis.srcSize};
        double largest = 0;
        // In an upscale, the first result has the largest. Of a box far larger than its frame, only the ends count.
        const int results = lesser(axis.dstSize, axis.srcSize);
        const int atEachEnd = static_cast<int>((2.0 * framed.size() + 4096) * rate);
        for (int k = first; k < lesser(results, 2 * atEachEnd); k += stride) {
            const int i = k < atEachEnd ? k : results - 1 - (k - atEachEnd);
            const Span span = whole.span<Arithmetic>(i);
            const int nearest = clampTo(static_cast<int>(axis.middle(i)), span.begin, span.end - 1);
            const double peak = sumOver<Arithmetic>(i, {nearest, nearest + 1}, 1, 0, 1, Unchanged());
            largest = fmax(largest, span.size() == 1 ? 1 : peak / span.total);
        }
        int bits = fullPrecision;
        while (bits > 0 && largest * (1 << bits) + 0.5 >= 1 << 15)
            --bits;
        return bits;
    }

private:
    struct Unchanged {
        XCUDEV_INLINE double operator()(double weight) const { return weight; }
    };

    template <int Count, class Weight>
    XCUDEV_INLINE static constexpr int countOf(const Taps<Count, Weight>& /*placed*/)
    {
        return Count;
    }

    template <class Visitor>
    XCUDEV_INLINE void visitTaps(int i, const Visitor& visit) const
    {
        switch (filter.rule) {
        case Rule::Nearest: return visit(Taps<1>{i, {{1}}});
        case Rule::PyramidDown: return visit(InFloats<PyramidDownPlacement>::at(axis, i));
        case Rule::PyramidUp: return visit(InFloats<PyramidUpPlacement>::at(axis, i));
        case Rule::Taps:
            return filter.visit<use::resize, Rule::Taps>(
                [&](auto weights) { visit(FilterPlacement<decltype(weights)>::at(axis, i)); });
        default: return visit(LinearPlacement<double>{{}, false}.at(axis, i));
        }
    }

    XCUDEV_INLINE int inBox(int index) const
    {
        const int size = axis.srcSize;
        const int reflected = filter.rule == Rule::PyramidDown ? PyramidDownPlacement::inside(index, size)
                              : filter.rule == Rule::PyramidUp ? PyramidUpPlacement::inside(index, size)
                                                               : index;
        return ReplicatingPlacement::inside(reflected, size);
    }

    /// Fixed taps that all lie outside the frame move up to it.
    XCUDEV_INLINE int nearFrame(int firstTap) const
    {
        return clampTo(firstTap, framed.begin > 0 ? framed.begin - taps : INT_MIN,
                       framed.end < axis.srcSize ? framed.end : INT_MAX);
    }

    XCUDEV_INLINE double trailingEdge(int i) const { return fmin(axis.exactEdge(i + 1), double(axis.srcSize)); }

    /// Of a widening filter or of an area. Taps end at the box's edge.
    XCUDEV_INLINE Range unfolded(int i) const
    {
        const bool isArea = filter.rule == Rule::Area;
        const auto begin = static_cast<int>(isArea ? axis.exactEdge(i) : axis.middle(i) - reach + 0.5);
        const auto end = static_cast<int>(isArea ? ceil(trailingEdge(i)) : axis.middle(i) + reach + 0.5);
        const int first = clampTo(begin, 0, axis.srcSize - 1);
        return {first, clampTo(end, first + 1, axis.srcSize)};
    }

    template <class Arithmetic, class Weights>
    XCUDEV_INLINE static double unscaled(double pixel, double middle, double rate)
    {
        const double weight = Weights::weight(fabs((pixel - middle + 0.5) * rate));
        // In floats, a tap at one of the filter's zeros must weigh nothing, however its distance was rounded.
        return !std::is_integral_v<typename Arithmetic::Weight> && fabs(weight) < (middle + 1) * 0x1p-49 ? 0 : weight;
    }

    /// A part of the sum of `change(weight)` over some pixels. More of them than `mostSamples` are sampled evenly.
    template <class Arithmetic, class Change>
    XCUDEV_INLINE double sumOver(int i, Range pixels, int mostSamples, int part, int parts, const Change& change) const
    {
        const int samples = lesser(pixels.size(), mostSamples);
        const double apart = samples == pixels.size() ? 1 : pixels.size() * (1.0 / mostSamples);
        const double middle = axis.middle(i);
        double sum = 0;
        filter.visit<use::all, Rule::Widening>([&](auto weights) {
            double pixel = pixels.begin - 0.5 + (part + 0.5) * apart;
            XCUDEV_UNROLL_TWICE
            for (int k = part; k < samples; k += parts, pixel += parts * apart)
                sum += change(unscaled<Arithmetic, decltype(weights)>(pixel, middle, rate));
        });
        return sum * apart;
    }

    /// The weight of the pixels before the frame, or else after it.
    template <class Arithmetic>
    XCUDEV_RARE auto outsideWeight(int i, double total, bool before) const
    {
        constexpr int mostSamples = 256;
        const Range all = unfolded(i);
        const Range pixels = before ? Range{all.begin, framed.begin} : Range{framed.end, all.end};
        // Each is rounded as it would be in the image. So many that they are sampled would be rounded to little.
        const auto rounded = [&](double weight) {
            return Arithmetic::fromShare(weight / total, precision) / Arithmetic::one;
        };
        const double share = pixels.size() > mostSamples
                                 ? sumOver<Arithmetic>(i, pixels, mostSamples, 0, 1, Unchanged()) / total
                                 : sumOver<Arithmetic>(i, pixels, mostSamples, 0, 1, rounded);
        return Arithmetic::fromShare(share, fullPrecision);
    }

    template <class Arithmetic, class Put>
    XCUDEV_INLINE void forEachWideningWeight(int i, const Span& span, Range wanted, int stride, const Put& put) const
    {
        if (span.size() == 1) {
            if (wanted.size() > 0)
                put(span.begin, Arithmetic::fromShare(1, fullPrecision));
            return;
        }
        const double middle = axis.middle(i);
        const double total = span.total, inverse = 1 / total;
        // With its remainder put right, the product is the quotient.
        const auto shareOf = [&](double weight) {
            return fma(fma(-weight * inverse, total, weight), inverse, weight * inverse);
        };
        const Range inFrame = framed;
        const double ownRate = rate;
        const int bits = precision;
        if (wanted.begin < wanted.end && wanted.begin < inFrame.begin) {
            put(wanted.begin, outsideWeight<Arithmetic>(i, total, true));
            wanted.begin += stride;
        }
        int j = wanted.begin;
        filter.visit<use::all, Rule::Widening>([&](auto weights) {
            double pixel = j;
            XCUDEV_UNROLL_TWICE
            for (; j < lesser(wanted.end, inFrame.end); j += stride, pixel += stride)
                put(j, Arithmetic::fromShare(shareOf(unscaled<Arithmetic, decltype(weights)>(pixel, middle, ownRate)),
                                             bits));
        });
        if (j < wanted.end)
            put(j, outsideWeight<Arithmetic>(i, total, false));
    }
};

} // namespace cv::xcuda::core
