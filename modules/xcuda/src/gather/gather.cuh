#pragma once

#include "gather/gather_kernel.cuh"
#include "gather/matrix_kernel.cuh"

namespace cv::xcuda::core {

/// What a gather's plan needs to know beside its types.
struct GatherItems {
    const Images& results;
    const ItemGroup& group;
    size_t sourceSteps; ///< Joined by OR.
    const std::vector<Slope>& slopes;
};

/// Queues a gather with any mapping, sampler and finish.
template <class Mapping, class Samplers, class Finishes>
void launchGather(Execution& on, const GatherItems& items, const Mapping& mapping, const Samplers& samplers,
                  const Finishes& finishes)
{
    using Sampler = OfItem<Samplers>;
    using P = typename Sampler::Value;
    constexpr bool packed = isPacked<typename Sampler::Source>;
    constexpr Depth ofItsSize = sizeof(P) == P::channels       ? Depth::U8
                                : sizeof(P) == 2 * P::channels ? Depth::U16
                                : sizeof(P) == 4 * P::channels ? Depth::F32
                                                               : Depth::F64;
    const int count = items.group.empty() ? items.results.count() : int(items.group.size());
    const GatherPlan plan = planGather({Sampler::Filter::taps,
                                        {ofItsSize, P::channels},
                                        packed,
                                        items.results.largest(),
                                        count,
                                        items.sourceSteps,
                                        items.slopes},
                                       on.device());

    if (plan.kernel == Kernel::Matrix) {
        const TileGrid grid = tileGrid(on, items.results, items.group, {stripWidth(sizeof(P)), plan.rows});
        const WarpTiling tiling{plan.rows, plan.sourceBytes, plan.tilt, unsigned(on.device().firstBlocks())};
        return visitHeld(mapping, [&](const auto& matrices) {
            if constexpr (packed && std::is_same_v<decltype(matrices), const MatrixMapping&>)
                launch(on, matrixKernel<Samplers, Finishes>, {grid.blocks(), matrixThreads, size_t(plan.sourceBytes)},
                       grid, matrices, samplers, finishes, tiling);
        });
    }
    const TileGrid grid = tileGrid(on, items.results, items.group, {lanes, plan.rows});
    const dim3 block(plan.warpWidth, gatherBlock<Sampler>.threads / lanes, lanes / plan.warpWidth);
    launch(on, gatherKernel<Mapping, Samplers, Finishes>, {grid.blocks(), block}, grid, mapping, samplers, finishes,
           plan.rows, plan.prefetches);
}

} // namespace cv::xcuda::core
