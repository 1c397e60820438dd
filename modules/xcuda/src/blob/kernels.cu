#include "blob/linear.cuh"

namespace cv::xcuda::core {
namespace {

using namespace blob;

constexpr int threads = lanes * rowsApart;

/// One thread plans the item for the block. That need not wait if the lists came with the launch.
template <class Item>
__device__ const Item& planItem(const BlobJob& job, const OwnColumns& own)
{
    __shared__ Item item;
    if (job.list.elsewhere != nullptr || job.numbers.data != nullptr)
        awaitEarlierWork();
    if (threadIdx.x == 0 && threadIdx.y == 0)
        item = Item::of(job, own.item, own.x, own.top);
    __syncthreads();
    return item;
}

template <int Channels, class PixelAt>
__device__ void fillEachPixel(const BlobFinish& finish, const OwnColumns& own, const PixelAt& pixelAt)
{
    awaitEarlierWork();
    XCUDEV_NO_UNROLL
    for (int x = own.x; x < lesser(own.x + 2, finish.width); ++x) {
        const auto channels = finish.channels<Channels>(own.item, own.firstChannel, x);
        XCUDEV_NO_UNROLL
        for (int y = own.top; y < own.bottom; y += rowsApart)
            finish(channels, y, pixelAt(x, y));
    }
}

template <class Source>
__global__ void __launch_bounds__(threads, 6) resizedBlobKernel(BrickGrid grid, const __grid_constant__ BlobJob job)
{
    using Value = typename Source::Value;
    const OwnColumns own(grid, job.finish, Value::channels);
    const auto& item = planItem<ResizedItem>(job, own);
    const auto source = job.source<Source>(item.frame, item.box, own.firstChannel);
    if constexpr (std::is_same_v<typename Value::Channel, uint8_t>) {
        if (takesByteLinear(job, item))
            return fillByteLinear(job, item, source, own);
    }
    fillEachPixel<Value::channels>(job.finish, own, [&](int x, int y) { return item.pixel(source, x, y); });
}

/// Its tiles lie within one patch each.
template <class Source>
__global__ void __launch_bounds__(threads) warpedBlobKernel(BrickGrid grid, const __grid_constant__ BlobJob job)
{
    static_assert(patchSide % tileWidth == 0 && patchSide % maxRows == 0);
    constexpr int channels = Source::Value::channels;
    const OwnColumns own(grid, job.finish, channels);
    const auto& item = planItem<WarpedItem>(job, own);
    const auto source = job.source<Source>(item.frame, item.box, own.firstChannel);
    fillEachPixel<channels>(job.finish, own, [&](int x, int y) { return item.pixel(source, x, y); });
}

} // namespace

void runOnGpu(const BlobJob& job, Execution& on)
{
    const bool warps = job.kind == BlobItems::Warps;
    const BlobFinish& to = job.finish;
    const int rows = rowsToFill(int64_t{ceilDiv(to.width, tileWidth)} * job.count, to.height, maxRows, minRows,
                                on.device().blocks(31) / 4);
    const BrickGrid grid({{to.width, to.height, job.count}}, {{tileWidth, rows, 1}});
    dispatch(job, [&](auto tag) {
        using Source = typename decltype(tag)::Type;
        launch(on, warps ? warpedBlobKernel<Source> : resizedBlobKernel<Source>,
               {dim3(grid.blocks(), job.type.channels / Source::Value::channels), dim3(lanes, rowsApart)}, grid, job);
    });
}

} // namespace cv::xcuda::core
