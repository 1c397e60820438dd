#include "separable/banded_images.hpp"
#include "separable/box_kernel.cuh"

namespace cv::xcuda::core {
namespace {

constexpr int orderedThreads = 64;

template <class T>
__global__ void orderedBoxKernel(TileGrid grid, BoxRounding rounding, Resizings<T> jobs,
                                 const __grid_constant__ ImageFinishes finishes)
{
    const auto block = grid.own(jobs, TargetsOf<ImageFinishes>{finishes});
    const Tile& tile = block.tile;
    const Resizing<T>& job = block.source;
    const BlockFinish<ImageFinishes> finish(finishes, tile.item, block.target);
    __syncthreads();
    awaitEarlierWork();
    if (const int x = tile.column * orderedThreads + int(threadIdx.x); x < job.width())
        finish(x, tile.row, Pixel<T, 1>{orderedBoxMean(rounding, job, x, tile.row)});
}

} // namespace

void runOnGpu(const BoxJob<BandedImages>& job, Execution& on)
{
    boxes::launchBoxes(on, job.items, job.work);
}

void runOnGpu(const OrderedBoxJob& job, Execution& on)
{
    visitAmong<uint16_t, int16_t>(job.src.depth(), [&](auto element) {
        using T = decltype(element);
        const TileGrid grid = tileGrid(on, job.dst, job.group, {orderedThreads, 1}, job.src.channels());
        launch(on, orderedBoxKernel<T>, {grid.blocks(), orderedThreads}, grid, job.box, job.as<T>(), job.dst.finishes);
    });
}

} // namespace cv::xcuda::core
