#pragma once

#include "span_scheme.hpp"
#include "type_dispatch.hpp"

namespace cv::xcuda {

/// A resize whose filter widens as the image shrinks.
struct SpanJob : ResizeImages {
    SpanScheme scheme;
};

void runOnCpu(const SpanJob& job);
void runOnGpu(const SpanJob& job, cudaStream_t stream);

/// Calls `resize(resizing, Sum{})` with the job's types, or `ordered(resizing)` if it needs orderedBoxMean.
template <class Resize, class Ordered>
void dispatch(const SpanJob& job, const Resize& resize, const Ordered& ordered)
{
    constexpr float maxExactBox = 256;       // A float holds the sum of this many 16-bit values exactly.
    constexpr float maxOrderedBox = 1 << 16; // Past it the CPU's sum drifts by many levels, and is slow to follow.

    visitDepth(job.src.depth(), [&](auto element) {
        using T = decltype(element);
        if constexpr (std::is_integral_v<T> && sizeof(T) == 2) {
            if (job.scheme.box.area > maxExactBox && job.scheme.box.area <= maxOrderedBox)
                return ordered(job.as<T>());
        }
        if (job.scheme.floatsSuffice(job.x, job.y))
            return resize(job.as<T>(), float{});
        return resize(job.as<T>(), double{});
    });
}

} // namespace cv::xcuda
