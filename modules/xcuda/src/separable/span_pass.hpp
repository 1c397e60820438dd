#pragma once

#include "data/voxel_finish.hpp"
#include "runtime/execution.hpp"
#include "separable/span_scheme.hpp"

namespace cv::xcuda::core {

/// Resizes one axis with a filter that widens. An axis that keeps its size only converts the voxels.
struct SpanPassJob {
    AnyVoxels src;
    VoxelFinish finish;
    int along;
    ResizeAxis axis;
    SpanScheme scheme;
};

template <class T>
struct SpanPass : SpanPassJob {
    XCUDEV_INLINE void operator()(int x, int y, int z) const
    {
        const auto span = scheme.span<RealFor<T>>(axis, along == 0 ? x : along == 1 ? y : z);
        double sum = 0;
        double weights = 0;
        for (int k = 0; k < span.count; ++k) {
            const int i = span.first + k;
            const double weight = scheme.weight(span, k);
            const T voxel = src.as<const T>()(along == 0 ? i : x, along == 1 ? i : y, along == 2 ? i : z);
            addToSpan<T>(sum, weight, toReal(voxel));
            weights += weight;
        }
        if (finish.target.depth == Depth::F64)
            finish.target.as<double>()(x, y, z) = sum / weights;
        else
            finish.store<LinearFilter>(x, y, z, sum / weights);
    }
};

template <class EachPoint>
void dispatch(const SpanPassJob& job, const EachPoint& eachPoint)
{
    visitDepth<int32_t, double>(job.src.depth,
                                [&](auto voxel) { eachPoint(job.finish.target.size, SpanPass<decltype(voxel)>{job}); });
}

void runOnCpu(const SpanPassJob& job, Execution& on);
void runOnGpu(const SpanPassJob& job, Execution& on);

} // namespace cv::xcuda::core
