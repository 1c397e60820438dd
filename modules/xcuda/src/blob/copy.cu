#include "blob/job.hpp"
#include "opencv2/xcudev/block/tile_copy.cuh"
#include "separable/direct_tile.cuh"

namespace cv::xcuda::core {
namespace {

using namespace direct;

/// The block sends for all its rows at once, where its loads would fetch a few at a time.
__device__ void prefetchTile(const Frame& frame, int pixelBytes, const BlobCopy::Place& place, const OwnColumns& own)
{
    constexpr int workers = threads / maxRows;
    const int thread = int(threadIdx.y * lanes + threadIdx.x);
    const int left = own.x - 2 * int(threadIdx.x) - place.placed.x;
    const Range columns = Range{left, left + tileWidth}.within({0, place.placed.width});
    const int y = own.tileTop + thread / workers;
    if (y < own.bottom && Range{0, place.placed.height}.contains(y - place.placed.y) && columns.size() > 0)
        prefetchRow(frame.bytes(0, y - place.placed.y + place.top) + size_t(place.left + columns.begin) * pixelBytes,
                    columns.size() * pixelBytes, thread % workers, workers);
}

/// A thread's two columns. Rows count from the top of the item.
template <class Source, class Store>
__device__ void copyRows(const Source& source, const typename Source::Value& outside, const BlobCopy::Place& place,
                         const OwnColumns& own, int width, const Store& store)
{
    using Pair = Array<typename Source::Value, 2>;
    constexpr int inFlight = Source::Value::channels == 1 ? 8 : 4;
    const Area placed = place.placed;
    const Range columns{placed.x, placed.x + placed.width};
    const Range rows = Range{placed.y, placed.y + placed.height}.within({0, own.bottom});
    const auto load = [&](int x, int y) { return source(x - placed.x + place.left, y - placed.y + place.top); };
    const int right = lesser(own.x + 1, width - 1);
    const bool bothShow = columns.contains(own.x) && columns.contains(right);
    XCUDEV_NO_UNROLL
    for (int y = own.top; y < own.bottom;) {
        if (bothShow && y >= rows.begin && y + (inFlight - 1) * rowsApart < rows.end) {
            Array<Pair, inFlight> pairs;
            XCUDEV_UNROLL
            for (int i = 0; i < inFlight; ++i)
                pairs[i] = {{load(own.x, y + i * rowsApart), load(right, y + i * rowsApart)}};
            XCUDEV_UNROLL
            for (int i = 0; i < inFlight; ++i, y += rowsApart)
                store(y, pairs[i]);
        } else {
            const auto pixel = [&](int x) { return columns.contains(x) && rows.contains(y) ? load(x, y) : outside; };
            store(y, Pair{{pixel(own.x), pixel(right)}});
            y += rowsApart;
        }
    }
}

template <class Source>
__global__ void __launch_bounds__(threads, Source::Value::channels == 1   ? 8
                                           : Source::Value::channels == 3 ? 6
                                                                          : 5)
    copyKernel(BrickGrid grid, const __grid_constant__ BlobJob job, PerItem<BlobCopy::Place> places, bool prefetches)
{
    constexpr int channels = Source::Value::channels;
    OwnColumns own(grid, job.target);
    own.firstChannel = channels == 1 ? int(blockIdx.y) : 0;
    if (job.areInMemory || places.list != nullptr)
        awaitEarlierWork();
    const auto source = job.sourceAs<Source>(own.item, own.firstChannel);
    const auto outside = job.outsideAs<typename Source::Value>(own.firstChannel);
    const BlobCopy::Place place = places.forItem(own.item);
    if (prefetches && own.firstChannel == 0)
        prefetchTile(job.frame(own.item), job.type.channels * int(sizeof(typename Source::Value::Channel)), place, own);
    awaitEarlierWork();
    if (own.x >= job.target.width)
        return;
    visitAmong<__half, float, uint8_t>(job.target.depth, [&](auto out) {
        if (job.target.storesPairs)
            copyRows(source, outside, place, own, job.target.width,
                     PairStore<decltype(out), channels, true>(job.target, own));
        else
            copyRows(source, outside, place, own, job.target.width,
                     PairStore<decltype(out), channels, false>(job.target, own));
    });
}

} // namespace

void runOnGpu(const BlobCopy& copy, Execution& on)
{
    const BlobJob& job = copy.job;
    const BrickGrid grid = gridFor(job.target, job.count, on.device(), job.type.bytes() > 8 ? minRows : maxRows);
    const PerItem<BlobCopy::Place> places = on.perItem(copy.places);
    dispatch(job, [&](auto tag) {
        using Source = typename decltype(tag)::Type;
        launch(on, copyKernel<Source>,
               {dim3(grid.blocks(), job.type.channels / Source::Value::channels), dim3(lanes, rowsApart)}, grid, job,
               places, !job.nv12 && !copy.isCached);
    });
}

} // namespace cv::xcuda::core
