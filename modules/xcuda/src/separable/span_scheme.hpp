#pragma once

#include "data/filter_table.hpp"
#include "separable/resize_job.hpp"

#include <cfloat>

// Separable filters that widen as the image shrinks. They sum down the columns first, as that is most of the work
// and reads whole rows. Taps end at the image's edge, and the sum is divided by the weights that remain.

namespace cv::xcuda::core {

/// Any row of the filter table that widens, so that they share their kernels.
struct TableFilter {
    Filter row;
    int radius; ///< 0 for INTER_AREA.

    XCUDEV_INLINE static TableFilter of(Filter row)
    {
        TableFilter filter{row, 0};
        if (row.rule == Rule::Widening)
            row.visit<use::all, Rule::Widening>([&](auto weights) { filter.radius = decltype(weights)::radius; });
        return filter;
    }

    template <class Real>
    XCUDEV_INLINE Real weight(Real distance) const
    {
        Real result = 0;
        row.visit<use::all, Rule::Widening>([&](auto weights) { result = decltype(weights)::weight(distance); });
        return result;
    }
};

/// The source pixels that one row or column of the result reads.
template <class Real>
struct BasicSpan {
    int first, count;
    /// Area: the weights of the first and the last pixel. Otherwise: the filter's argument at the first pixel, and
    /// how much each pixel adds to it.
    Real head, tail;
};

using Span = BasicSpan<float>;

/// How INTER_AREA rounds a full box of pixels, when both ratios are whole.
struct BoxRounding {
    float area; ///< 0 if the ratios are not whole.
    float inverse;
    float bias; ///< Turns ties to even into ties up.
};

/// The sum of a span's weights.
template <class Sum>
struct Weights {
    Sum total, inverse;

    XCUDEV_INLINE static Weights of(Sum total) { return {total, 1 / total}; }
};

/// Adds a tap whose value comes from channels of type T.
template <class T, class Sum, class Weight, class Value>
XCUDEV_INLINE void addToSpan(Sum& sum, Weight weight, Value value)
{
    sum = addTap<T, Sum>(1, sum, weight, value);
}

template <class Widening>
struct BasicSpanScheme {
    Widening filter;
    BoxRounding box;

    XCUDEV_INLINE bool isArea() const { return filter.radius == 0; }

    /// How far the filter reaches to each side, in source pixels.
    XCUDEV_INLINE double radius(const ResizeAxis& axis) const
    {
        return isArea() ? axis.ratio / 2 : fmax(axis.ratio, 1.0) * filter.radius;
    }

    /// The most pixels that `count` neighbouring spans cover.
    XCUDEV_INLINE double extent(const ResizeAxis& axis, int count = 1) const
    {
        return fmin(ceil((count - 1) * axis.ratio + 2 * radius(axis)) + 1, double(axis.srcSize));
    }

    /// Whether a float sums the taps to a quarter of a 16-bit level.
    XCUDEV_INLINE bool floatsSuffice(const ResizeAxis& x, const ResizeAxis& y) const
    {
        constexpr double maxFloatTaps = 64;
        return extent(x) + extent(y) <= maxFloatTaps;
    }

    template <class Real = float>
    XCUDEV_INLINE BasicSpan<Real> span(const ResizeAxis& axis, int i) const
    {
        if (isArea()) {
            const double low = axis.exactEdge(i);
            const double high = fmin(axis.exactEdge(i + 1), double(axis.srcSize));
            const int first = static_cast<int>(low);
            const int last = static_cast<int>(ceil(high)) - 1;
            return {first, last - first + 1, Real(fmin(first + 1.0, high) - low), Real(high - last)};
        }
        const double centre = axis.centre(i);
        const double rate = fmin(axis.factor, 1.0);
        const int first = clampTo(static_cast<int>(floor(centre - radius(axis))) + 1, 0, axis.srcSize - 1);
        const int end = lesser(static_cast<int>(floor(centre + radius(axis))) + 1, axis.srcSize);
        return {first, end - first, Real((first - centre) * rate), Real(rate)};
    }

    template <class Real>
    XCUDEV_INLINE Real weight(const BasicSpan<Real>& span, int k) const
    {
        if (isArea())
            return k == 0 ? span.head : k == span.count - 1 ? span.tail : 1;
        const Real distance = std::fabs(std::fma(static_cast<Real>(k), span.tail, span.head));
        const Real rounded = filter.weight(distance);
        // A tap at one of the filter's zeros must weigh nothing, however its distance was rounded.
        constexpr Real noise = 4 * (sizeof(Real) == sizeof(float) ? FLT_EPSILON : DBL_EPSILON);
        return std::fabs(rounded) < noise ? 0 : rounded;
    }

    /// The result, from the weighted sum of the pixels and the weights along each axis.
    template <class T, class Sum>
    XCUDEV_INLINE T mean(Sum sum, const Weights<Sum>& across, const Weights<Sum>& down) const
    {
        if (box.area == 0)
            return roundTo<T>(static_cast<float>(sum * (across.inverse * down.inverse)));
        return boxMean<T>(static_cast<float>(sum), static_cast<float>(across.total * down.total));
    }

    template <class T>
    XCUDEV_INLINE T boxMean(float sum, float area) const
    {
        return roundTo<T>(area == box.area ? sum * box.inverse + box.bias : sum / area);
    }
};

using SpanScheme = BasicSpanScheme<TableFilter>;

constexpr SpanScheme areaScheme{};

/// The mean of a whole-ratio box of 16-bit pixels too large for a float to sum exactly. The CPU's bytes then depend
/// on its order: row by row, a full box in exact groups of four. Where they are over a level off, it is the true mean.
template <class T>
XCUDEV_INLINE T orderedBoxMean(const SpanScheme& scheme, const Resizing<T>& job, int element, int y)
{
    const Span across = scheme.span(job.x, job.pixelOf(element));
    const Span down = scheme.span(job.y, y);
    const int64_t area = int64_t{across.count} * down.count;
    const int64_t grouped = static_cast<float>(area) == scheme.box.area ? area - area % 4 : 0;

    float sum = 0;
    int64_t exactSum = 0;
    int group = 0;
    int64_t seen = 0;
    for (int j = 0; j < down.count; ++j) {
        for (int i = 0; i < across.count; ++i) {
            group += job.src((across.first + i) * job.channels + job.channelOf(element), down.first + j);
            if (++seen > grouped || seen % 4 == 0) {
                sum += static_cast<float>(group);
                exactSum += group;
                group = 0;
            }
        }
    }
    const T ordered = scheme.boxMean<T>(sum, static_cast<float>(area));
    const bool withinALevel = llabs(ordered * area - exactSum) <= area;
    return withinALevel ? ordered : scheme.boxMean<T>(static_cast<float>(exactSum), static_cast<float>(area));
}

} // namespace cv::xcuda::core
