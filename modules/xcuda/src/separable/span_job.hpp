#pragma once

#include "runtime/execution.hpp"
#include "separable/resize_method.hpp"

namespace cv::xcuda::core {

/// How the sums of a resize by spans are kept.
enum class SpanSums { Floats, Doubles, Ordered };

inline SpanSums sumsFor(const ResizeMethod& method, Depth depth)
{
    constexpr float maxExactBox = 256;       // A float holds the sum of this many 16-bit values exactly.
    constexpr float maxOrderedBox = 1 << 16; // Past it the CPU's sum drifts by many levels, and is slow to follow.
    if (bytesOf(depth) == 2 && method.box.area > maxExactBox && method.box.area <= maxOrderedBox)
        return SpanSums::Ordered;
    return method.spans().floatsSuffice(method.x, method.y) ? SpanSums::Floats : SpanSums::Doubles;
}

/// A resize whose filter widens as the image shrinks.
struct SpanJob : ResizeJob {
    SpanScheme scheme;
    SpanSums sums;
};

void runOnCpu(const SpanJob& job, Execution& on);
void runOnGpu(const SpanJob& job, Execution& on);

/// Calls `resize(T{}, Sum{})` with the job's types, or `ordered(T{})` if it needs orderedBoxMean.
template <class Resize, class Ordered>
void dispatch(const SpanJob& job, const Resize& resize, const Ordered& ordered)
{
    if (job.sums == SpanSums::Ordered)
        return visitAmong<uint16_t, int16_t>(job.src.depth(), ordered);
    visitDepth(job.src.depth(), [&](auto element) {
        job.sums == SpanSums::Floats ? resize(element, float{}) : resize(element, double{});
    });
}

} // namespace cv::xcuda::core
