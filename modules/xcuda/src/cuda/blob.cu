#include "../blob_items.hpp"
#include "points.hpp"

namespace cv::xcuda {
namespace {

using namespace xcudev;

/// A block fills a patch of one item. A thread has a column of it, and every `rowsApart`th row.
constexpr int threads = tuning::blobThreads;
constexpr int rowsApart = threads / patchSide;

struct OwnColumn {
    int x, top, bottom, item, firstChannel;

    __device__ OwnColumn(const BrickGrid& grid, const BlobFinish& finish, int channelsAtOnce)
    {
        const Index3 corner = grid.corner();
        x = corner[0] + int(threadIdx.x % patchSide);
        top = corner[1] + int(threadIdx.x / patchSide);
        bottom = x < finish.width ? lesser(corner[1] + patchSide, finish.height) : 0;
        item = corner[2];
        firstChannel = int(blockIdx.y) * channelsAtOnce;
    }
};

using ByteLinear = TapScheme<ByteLinearPlacement, ByteLinearArithmetic>;

/// The two rows of the frame that a row of the result reads.
struct alignas(wordBytes) RowTaps {
    Array<int, 2> rows; ///< The first is negative in the padding.
    Array<uint32_t, 2> weights;
};

__device__ RowTaps rowTapsOf(const ResizedItem& item, int y)
{
    y -= item.placed.y;
    if (y < 0 || y >= item.placed.height)
        return {{{-1, 0}}, {}};
    const auto taps = ByteLinear().at(item.plan.y, y);
    const auto row = [&](int index) { return item.box.y + ByteLinear::inside(index, item.box.height); };
    // A row with no weight is not worth its way from memory.
    return {{{row(taps.first), row(taps.first + (taps.weights[1] != 0 ? 1 : 0))}}, taps.weights};
}

/// Reads the two pixels that a column of the result takes from each row.
template <class Source>
struct PixelPair {
    using Pair = Array<typename Source::Value, 2>;

    Source source;
    int left, right;

    __device__ bool wide() const { return false; }

    template <bool Wide>
    __device__ Pair read(int y) const
    {
        return {{source(left, y), source(right, y)}};
    }
};

template <int N>
struct PixelPair<ChannelsSource<uint8_t, N>> {
    using Pair = Array<Pixel<uint8_t, N>, 2>;

    ChannelsSource<uint8_t, N> source;
    int left, right;

    /// Whether they lie side by side, and far enough from the row's ends to be read as words.
    __device__ bool wide() const
    {
        constexpr int margin = ceilDiv(wideReadOverhang, N);
        return N > 1 && right == left + 1 && left >= margin && right + margin < source.width;
    }

    template <bool Wide>
    __device__ Pair read(int y) const
    {
        if constexpr (Wide)
            return readWide<Pair>(source.data + left * N + unsigned(y) * source.step);
        else
            return {{source(left, y), source(right, y)}};
    }
};

/// The common case: linear, on bytes, within the frame. Taps are found once for each row and column, and a batch of
/// rows waits for memory together.
template <class Source, class Store>
__device__ void fillByteLinear(const ResizedItem& item, const BoxSource<Source>& source, const OwnColumn& own,
                               const Store& store)
{
    __shared__ Array<RowTaps, patchSide> rowTaps;
    if (threadIdx.x < patchSide)
        rowTaps[int(threadIdx.x)] = rowTapsOf(item, own.top + int(threadIdx.x));
    const int x = own.x - item.placed.x;
    const bool inPadding = x < 0 || x >= item.placed.width;
    const auto across = ByteLinear().at(item.plan.x, clampTo(x, 0, item.placed.width - 1));
    const auto column = [&](int index) { return item.box.x + ByteLinear::inside(index, item.box.width); };
    const PixelPair<Source> pair{source.whole, column(across.first), column(across.first + 1)};
    __syncthreads();

    const auto walk = [&](auto wide) {
        constexpr int batch = tuning::blobBatch;
        XCUDEV_NO_UNROLL
        for (int top = own.top; top < own.bottom; top += batch * rowsApart) {
            Array<typename Source::Value, batch> results;
            Array<RowTaps, batch> down;
            bool padding = true;
            XCUDEV_UNROLL
            for (int i = 0; i < batch; ++i) {
                down[i] = rowTaps[top % patchSide + i * rowsApart];
                padding &= inPadding || down[i].rows[0] < 0;
                results[i] = source.outside;
            }
            if (!padding) {
                XCUDEV_UNROLL
                for (int i = 0; i < batch; ++i) {
                    const auto pixel = ByteLinear::filterPixels<typename Source::Value>(
                        {{pair.template read<wide.value>(greater(down[i].rows[0], 0)),
                          pair.template read<wide.value>(down[i].rows[1])}},
                        across.weights, down[i].weights);
                    results[i] = down[i].rows[0] < 0 ? results[i] : pixel;
                }
            }
            XCUDEV_UNROLL
            for (int i = 0; i < batch; ++i)
                if (top + i * rowsApart < own.bottom)
                    store(top + i * rowsApart, results[i]);
        }
    };
    if (__all_sync(~0U, pair.wide()) != 0)
        walk(std::true_type{});
    else
        walk(std::false_type{});
}

/// One thread plans the item for the block.
template <class Item>
__device__ const Item& planItem(const BlobJob& job, int index)
{
    __shared__ Item item;
    awaitEarlierWork();
    if (threadIdx.x == 0)
        item = Item::of(job, index);
    __syncthreads();
    return item;
}

template <class Source>
__global__ void __launch_bounds__(threads, tuning::blobBlocksWanted)
    resizedBlobKernel(BrickGrid grid, const __grid_constant__ BlobJob job)
{
    using Value = typename Source::Value;
    const OwnColumn own(grid, job.finish, Value::channels);
    const auto& item = planItem<ResizedItem>(job, own.item);
    const auto source = job.source<Source>(item.frame, item.box, own.firstChannel);
    const auto channels = job.finish.channels<Value::channels>(own.item, own.firstChannel, own.x);
    const auto store = [&](int y, const Value& pixel) { job.finish(channels, y, pixel); };

    if constexpr (std::is_same_v<typename Value::Channel, uint8_t>) {
        if (item.placed.width > 0 && !item.plan.bySpans && item.plan.taps == TapMethod::Linear &&
            item.box.liesIn(item.frame.width, item.frame.height))
            return fillByteLinear(item, source, own, store);
    }
    XCUDEV_NO_UNROLL
    for (int y = own.top; y < own.bottom; y += rowsApart)
        store(y, item.pixel(source, own.x, y));
}

template <class Source>
__global__ void __launch_bounds__(threads) warpedBlobKernel(BrickGrid grid, const __grid_constant__ BlobJob job)
{
    using Value = typename Source::Value;
    const OwnColumn own(grid, job.finish, Value::channels);
    const auto& item = planItem<WarpedItem>(job, own.item);
    const auto source = job.source<Source>(item.frame, item.box, own.firstChannel);
    const auto channels = job.finish.channels<Value::channels>(own.item, own.firstChannel, own.x);
    const auto around = item.mapping.around(own.x, own.top);
    XCUDEV_NO_UNROLL
    for (int y = own.top; y < own.bottom; y += rowsApart)
        job.finish(channels, y, item.pixel(source, around(own.x, y)));
}

} // namespace

void runOnGpu(const BlobJob& job, cudaStream_t stream)
{
    const BrickGrid grid({{job.finish.width, job.finish.height, job.count}}, {{patchSide, patchSide, 1}});
    dispatch(job, [&](auto tag) {
        using Source = typename decltype(tag)::Type;
        launchEarly(job.kind == BlobItems::Warps ? warpedBlobKernel<Source> : resizedBlobKernel<Source>,
                    {dim3(grid.blocks(), job.channels / Source::Value::channels), threads}, stream, grid, job);
    });
}

} // namespace cv::xcuda
