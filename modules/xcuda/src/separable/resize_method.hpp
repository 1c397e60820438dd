#pragma once

#include "data/filter_table.hpp"
#include "separable/resize_job.hpp"

#include <cfloat>

namespace cv::xcuda::core {

/// How INTER_AREA rounds a box of integer pixels, when both ratios are whole.
struct BoxRounding {
    float area; ///< 0 if the ratios are not whole.
    float inverse;
    float bias; ///< Turns ties to even into ties up.

    XCUDEV_INLINE float meanOfWhole(float sum) const { return std::fma(sum, inverse, bias); }

    /// The image's edge may cut a box to fewer `pixels`.
    XCUDEV_INLINE float mean(float sum, float pixels) const { return pixels == area ? meanOfWhole(sum) : sum / pixels; }
};

/// Which arithmetic a resize takes, by the rules of OpenCV and Pillow. A kernel works it out too, when its boxes are on
/// the GPU.
struct ResizeMethod : ResizeAxes {
    Filter filter; ///< Its rule may be another than that of its row.
    BoxRounding box;

    XCUDEV_INLINE static ResizeMethod of(const ResizeAxes& axes, PixelType type, Filter filter)
    {
        ResizeMethod method{axes, filter, {}};
        method.x.horizontal = true;
        if (method.copies()) {
            method.x.ratio = method.y.ratio = 1;
            method.filter = Filter::of(Rule::Nearest);
        } else if (filter.rule == Rule::Widening) {
            divideAsPillow(method.x);
            divideAsPillow(method.y);
        } else if (!filter.byAlpha && !axes.x.inBox && !axes.y.inBox) {
            method.followOpenCv(type);
        }
        return method;
    }

    XCUDEV_INLINE bool copies() const { return x.keepsSize() && y.keepsSize(); }

    /// Whether the kernels for fixed taps can do it.
    XCUDEV_INLINE bool hasFixedTaps() const
    {
        return filter.rule != Rule::Widening && filter.rule != Rule::Area && !filter.byAlpha;
    }

private:
    XCUDEV_INLINE static void divideAsPillow(ResizeAxis& axis)
    {
        if (!axis.inBox && axis.factor == double(axis.dstSize) / axis.srcSize)
            axis.ratio = double(axis.srcSize) / axis.dstSize;
    }

    XCUDEV_INLINE void followOpenCv(PixelType type)
    {
        Rule& rule = filter.rule;
        rule = ruleToRun(type);
        if (rule == Rule::NearestExact) { // It goes by the sizes, whatever the factors.
            x.ratio = double(x.srcSize) / x.dstSize;
            y.ratio = double(y.srcSize) / y.dstSize;
        }
        if (rule == Rule::Area && x.ratio <= 1 && y.ratio <= 1)
            rule = Rule::Overlap;
        else if (rule == Rule::Area && isIntegerDepth(type.depth))
            roundBoxes(type.channels);
    }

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

/// One item in full: a box of a frame is resized, and placed in a result.
struct ItemResize {
    ResizeMethod method;
    Area box;    ///< It may leave the frame.
    Area placed; ///< It may leave the result, or leave padding there. It is empty if all is padding.
    Size frame, result;

    XCUDEV_INLINE static ItemResize whole(const ResizeMethod& method)
    {
        const Size from{method.x.srcSize, method.y.srcSize};
        const Size to{method.x.dstSize, method.y.dstSize};
        return {method, {0, 0, from.width, from.height}, {0, 0, to.width, to.height}, from, to};
    }
};

} // namespace cv::xcuda::core
