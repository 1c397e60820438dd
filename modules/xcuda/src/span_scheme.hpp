#pragma once

#include "opencv2/xcudev/filter.hpp"
#include "resize_axis.hpp"

#include <cfloat>

// Separable filters that widen as the image shrinks. They sum down the columns first, as that is most of the work
// and reads whole rows. Taps end at the image's edge, and the sum is divided by the weights that remain.

namespace cv::xcuda {

enum class SpanFilter { Area, Triangle, Cubic };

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

struct SpanScheme {
    SpanFilter filter;
    BoxRounding box;

    /// How far the filter reaches to each side, in source pixels.
    XCUDEV_INLINE double radius(const ResizeAxis& axis) const
    {
        return filter == SpanFilter::Area ? axis.step / 2
                                          : fmax(axis.step, 1.0) * (filter == SpanFilter::Cubic ? 2 : 1);
    }

    /// The most pixels that `count` neighbouring spans cover.
    XCUDEV_INLINE double extent(const ResizeAxis& axis, int count = 1) const
    {
        return fmin(ceil((count - 1) * axis.step + 2 * radius(axis)) + 1, double(axis.srcSize));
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
        if (filter == SpanFilter::Area) {
            const double low = axis.exactEdge(i);
            const double high = fmin(axis.exactEdge(i + 1), double(axis.srcSize));
            const int first = static_cast<int>(low);
            const int last = static_cast<int>(ceil(high)) - 1;
            return {first, last - first + 1, Real(fmin(first + 1.0, high) - low), Real(high - last)};
        }
        const double centre = axis.centre(i);
        const double rate = fmin(axis.factor, 1.0);
        const int first = xcudev::clampTo(static_cast<int>(floor(centre - radius(axis))) + 1, 0, axis.srcSize - 1);
        const int end = xcudev::lesser(static_cast<int>(floor(centre + radius(axis))) + 1, axis.srcSize);
        return {first, end - first, Real((first - centre) * rate), Real(rate)};
    }

    template <class Real>
    XCUDEV_INLINE Real weight(const BasicSpan<Real>& span, int k) const
    {
        if (filter == SpanFilter::Area)
            return k == 0 ? span.head : k == span.count - 1 ? span.tail : 1;
        const Real distance = std::fabs(std::fma(static_cast<Real>(k), span.tail, span.head));
        constexpr Real a = -0.5;
        const Real rounded = filter == SpanFilter::Triangle ? std::fmax(1 - distance, Real(0))
                             : distance < 1                 ? xcudev::cubicInner(distance, a)
                                                            : xcudev::cubicOuter(std::fmin(distance - 1, Real(1)), a);
        // A tap at one of the filter's zeros must weigh nothing, however its distance was rounded.
        constexpr Real noise = 4 * (sizeof(Real) == sizeof(float) ? FLT_EPSILON : DBL_EPSILON);
        return std::fabs(rounded) < noise ? 0 : rounded;
    }

    /// Adds a tap whose value comes from channels of type T.
    template <class T, class Sum, class Weight, class Value>
    XCUDEV_INLINE static void add(Sum& sum, Weight weight, Value value)
    {
        sum = xcudev::addTap<T, Sum>(1, sum, weight, value);
    }

    /// The result, from the weighted sum of the pixels and the weights along each axis.
    template <class T, class Sum>
    XCUDEV_INLINE T finish(Sum sum, const Weights<Sum>& across, const Weights<Sum>& down) const
    {
        if (box.area == 0)
            return xcudev::roundTo<T>(static_cast<float>(sum * (across.inverse * down.inverse)));
        return boxMean<T>(static_cast<float>(sum), static_cast<float>(across.total * down.total));
    }

    template <class T>
    XCUDEV_INLINE T boxMean(float sum, float area) const
    {
        return xcudev::roundTo<T>(area == box.area ? sum * box.inverse + box.bias : sum / area);
    }
};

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

} // namespace cv::xcuda
