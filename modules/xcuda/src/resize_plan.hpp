#pragma once

#include "span_scheme.hpp"
#include "type_dispatch.hpp"

#include <opencv2/imgproc.hpp>

#include <cfloat>

// Which arithmetic a resize takes, by the CPU's rules. A kernel plans too, when its boxes are on the GPU.

namespace cv::xcuda {

class Call;

struct Interpolation {
    int filter;
    bool hardware, antialias;

    bool isNearest() const { return filter == INTER_NEAREST || filter == INTER_NEAREST_EXACT; }
};

Interpolation parseInterpolation(const Call& call, int flags);

enum class TapMethod { Nearest, NearestExact, Linear, LinearExact, Overlap, Cubic, Lanczos, PyramidDown, PyramidUp };

struct ResizePlan {
    ResizeAxis x, y;
    bool bySpans;
    SpanScheme spans; ///< If it is by spans.
    TapMethod taps;   ///< If it is not.

    XCUDEV_INLINE static ResizePlan of(const ResizeAxis& x, const ResizeAxis& y, int depth, int channels,
                                       const Interpolation& interpolation)
    {
        ResizePlan plan{x, y, false, {}, TapMethod::Nearest};
        plan.x.horizontal = true;
        if (x.srcSize == x.dstSize && y.srcSize == y.dstSize) {
            plan.x.step = plan.y.step = 1;
        } else if (interpolation.antialias) {
            plan.bySpans = true;
            plan.spans.filter = interpolation.filter == INTER_CUBIC ? SpanFilter::Cubic : SpanFilter::Triangle;
        } else {
            const int filter = plan.filterToRun(depth, channels, interpolation.filter);
            if (filter == INTER_AREA && (x.step > 1 || y.step > 1))
                plan.takeArea(depth, channels);
            else
                plan.taps = tapMethod(filter);
        }
        return plan;
    }

private:
    /// The number of source pixels to each result pixel if that is whole, and otherwise 0.
    XCUDEV_INLINE static int wholeRatio(const ResizeAxis& axis)
    {
        const double whole = rint(axis.step);
        return fabs(axis.step - whole) < DBL_EPSILON ? static_cast<int>(whole) : 0;
    }

    XCUDEV_INLINE bool halves() const { return wholeRatio(x) == 2 && wholeRatio(y) == 2; }

    /// The CPU rounds the mean of a 2x2 box up for these, and to even for all others.
    XCUDEV_INLINE static bool roundsHalvesUp(int channels) { return channels != 2 && channels <= 4; }

    /// When it halves an image, the CPU takes INTER_AREA for a linear filter. Where the two give the same bytes, the
    /// choice is ours, and the fixed taps are faster.
    XCUDEV_INLINE int filterToRun(int depth, int channels, int filter) const
    {
        const bool linear = filter == INTER_LINEAR || (filter == INTER_LINEAR_EXACT && channels != 2);
        if (!halves() || !isIntegerDepth(depth) || !(linear || filter == INTER_AREA))
            return filter;
        const bool fullBoxes = 2 * x.dstSize <= x.srcSize && 2 * y.dstSize <= y.srcSize;
        if (!fullBoxes || !roundsHalvesUp(channels))
            return INTER_AREA;
        return depth == CV_8U ? INTER_LINEAR : INTER_LINEAR_EXACT;
    }

    XCUDEV_INLINE void takeArea(int depth, int channels)
    {
        bySpans = true;
        spans.filter = SpanFilter::Area;
        if (wholeRatio(x) == 0 || wholeRatio(y) == 0 || !isIntegerDepth(depth))
            return;
        x.step = wholeRatio(x);
        y.step = wholeRatio(y);
        const auto area = static_cast<float>(x.step * y.step);
        spans.box = {area, 1 / area, halves() && roundsHalvesUp(channels) ? 0.125F : 0};
    }

    XCUDEV_INLINE static TapMethod tapMethod(int filter)
    {
        switch (filter) {
        case INTER_NEAREST: return TapMethod::Nearest;
        case INTER_NEAREST_EXACT: return TapMethod::NearestExact;
        case INTER_LINEAR_EXACT: return TapMethod::LinearExact;
        case INTER_AREA: return TapMethod::Overlap;
        case INTER_CUBIC: return TapMethod::Cubic;
        case INTER_LANCZOS4: return TapMethod::Lanczos;
        default: return TapMethod::Linear;
        }
    }
};

} // namespace cv::xcuda
