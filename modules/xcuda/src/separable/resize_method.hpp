#pragma once

#include "separable/resize_job.hpp"
#include "separable/span_scheme.hpp"

#include <cfloat>

namespace cv::xcuda::core {

/// Which arithmetic a resize takes, by the CPU's rules. A kernel works it out too, when its boxes are on the GPU.
struct ResizeMethod : ResizeAxes {
    Filter filter; ///< Its rule may be another than that of its row.
    BoxRounding box;

    XCUDEV_INLINE static ResizeMethod of(const ResizeAxes& axes, PixelType type, Filter filter)
    {
        ResizeMethod method{axes, filter, {}};
        Rule& rule = method.filter.rule;
        method.x.horizontal = true;
        if (axes.x.srcSize == axes.x.dstSize && axes.y.srcSize == axes.y.dstSize) {
            method.x.ratio = method.y.ratio = 1;
            rule = Rule::Nearest;
            return method;
        }
        rule = method.ruleToRun(type);
        if (rule == Rule::NearestExact) { // It goes by the sizes, whatever the factors.
            method.x.ratio = double(axes.x.srcSize) / axes.x.dstSize;
            method.y.ratio = double(axes.y.srcSize) / axes.y.dstSize;
        }
        if (rule == Rule::Area && axes.x.ratio <= 1 && axes.y.ratio <= 1)
            rule = Rule::Overlap;
        else if (rule == Rule::Area && isIntegerDepth(type.depth))
            method.roundBoxes(type.channels);
        return method;
    }

    XCUDEV_INLINE bool bySpans() const { return filter.rule == Rule::Widening || filter.rule == Rule::Area; }
    XCUDEV_INLINE SpanScheme spans() const { return {TableFilter::of(filter), box}; }

private:
    /// The number of source pixels to each result pixel if that is whole, and otherwise 0.
    XCUDEV_INLINE static int wholeRatio(const ResizeAxis& axis)
    {
        const double whole = rint(axis.ratio);
        return fabs(axis.ratio - whole) < DBL_EPSILON ? static_cast<int>(whole) : 0;
    }

    XCUDEV_INLINE bool halves() const { return wholeRatio(x) == 2 && wholeRatio(y) == 2; }

    /// The CPU rounds the mean of a 2x2 box up for these, and to even for all others.
    XCUDEV_INLINE static bool roundsHalvesUp(int channels) { return channels != 2 && channels <= 4; }

    /// When it halves an image, the CPU takes INTER_AREA for a linear filter. Where the two give the same bytes, the
    /// choice is ours, and the fixed taps are faster.
    XCUDEV_INLINE Rule ruleToRun(PixelType type) const
    {
        const Rule rule = filter.rule;
        const bool linear = rule == Rule::Linear || (rule == Rule::LinearExact && type.channels != 2);
        if (!halves() || !isIntegerDepth(type.depth) || !(linear || rule == Rule::Area))
            return rule;
        const bool fullBoxes = 2 * x.dstSize <= x.srcSize && 2 * y.dstSize <= y.srcSize;
        if (!fullBoxes || !roundsHalvesUp(type.channels))
            return Rule::Area;
        return type.depth == Depth::U8 ? Rule::Linear : Rule::LinearExact;
    }

    XCUDEV_INLINE void roundBoxes(int channels)
    {
        if (wholeRatio(x) == 0 || wholeRatio(y) == 0)
            return;
        x.ratio = wholeRatio(x);
        y.ratio = wholeRatio(y);
        const auto area = static_cast<float>(x.ratio * y.ratio);
        box = {area, 1 / area, halves() && roundsHalvesUp(channels) ? 0.125F : 0};
    }
};

} // namespace cv::xcuda::core
