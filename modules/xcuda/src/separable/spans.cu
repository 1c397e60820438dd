#include "separable/span_job.hpp"
#include "separable/spans.cuh"

namespace cv::xcuda::core {

namespace {

constexpr int orderedThreads = 64;

template <class T>
__global__ void orderedBoxKernel(TileGrid grid, SpanScheme scheme, Resizings<T> jobs,
                                 const __grid_constant__ ImageFinishes finishes)
{
    const auto block = grid.own(jobs, TargetsOf<ImageFinishes>{finishes});
    const Tile& tile = block.tile;
    const Resizing<T>& job = block.source;
    const BlockFinish<ImageFinishes> finish(finishes, tile.item, block.target);
    __syncthreads();
    awaitEarlierWork();
    if (const int x = tile.column * orderedThreads + int(threadIdx.x); x < job.width())
        finish(x, tile.row, Pixel<T, 1>{orderedBoxMean(scheme, job, x, tile.row)});
}

} // namespace

void runOnGpu(const SpanJob& job, Execution& on)
{
    dispatch(
        job,
        [&](auto element, auto sum) {
            launchSpans<decltype(sum), decltype(element)>(on, job, job.scheme, job.dst.finishes);
        },
        [&](auto element) {
            using T = decltype(element);
            const TileGrid grid = tileGrid(on, job.dst, job.group, {orderedThreads, 1}, job.src.channels());
            launch(on, orderedBoxKernel<T>, {grid.blocks(), orderedThreads}, grid, job.scheme, job.as<T>(),
                   job.dst.finishes);
        });
}

} // namespace cv::xcuda::core
