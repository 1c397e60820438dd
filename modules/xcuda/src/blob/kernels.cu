#include "blob/warped_item.hpp"
#include "separable/direct_kernel.cuh"

namespace cv::xcuda::core {
namespace {

using namespace direct;

/// Its tiles lie within one patch each.
template <class Source>
__global__ void __launch_bounds__(threads) warpedBlobKernel(BrickGrid grid, const __grid_constant__ BlobJob job)
{
    static_assert(patchSide % tileWidth == 0 && patchSide % maxRows == 0);
    using Value = typename Source::Value;
    __shared__ WarpedItem item;
    const OwnColumns own(grid, job.target);
    if (job.areInMemory)
        awaitEarlierWork();
    if (threadIdx.x == 0 && threadIdx.y == 0)
        item = WarpedItem::of(job, own.item, own.x, own.top);
    __syncthreads();
    awaitEarlierWork();

    const int firstChannel = int(blockIdx.y) * Value::channels;
    const auto source = job.sourceAs<Source>(own.item, firstChannel);
    const auto outside = job.outsideAs<Value>(firstChannel);
    XCUDEV_NO_UNROLL
    for (int x = own.x; x < lesser(own.x + 2, job.target.width); ++x) {
        const auto to = job.target.channels<Value::channels>(own.item, firstChannel, x);
        XCUDEV_NO_UNROLL
        for (int y = own.top; y < own.bottom; y += rowsApart)
            job.target(to, y, item.pixel(source, outside, x, y));
    }
}

} // namespace

void runOnGpu(const BlobJob& job, Execution& on)
{
    const BrickGrid grid = gridFor(job.target, job.count, on.device());
    const dim3 block(lanes, rowsApart);
    dispatch(job, [&](auto tag) {
        using Source = typename decltype(tag)::Type;
        if (job.kind == BlobItems::Warps)
            launch(on, warpedBlobKernel<Source>,
                   {dim3(grid.blocks(), job.type.channels / Source::Value::channels), block}, grid, job);
        else
            launch(on, directKernel<Source, BlobJob>, {grid.blocks(), block}, grid, job);
    });
}

} // namespace cv::xcuda::core
