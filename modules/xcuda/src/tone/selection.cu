#include "opencv2/xcudev/block/cudev.cuh"
#include "runtime/launch.cuh"
#include "tone/selection.hpp"

namespace cv::xcuda::core {
namespace {

constexpr int bins = RankSearch::bins;
constexpr int tileWidth = 512, tileHeight = 32;

/// Visits a thread's share of its block's tile, but for alpha.
template <class T, class Visitor>
__device__ void forEachRanked(const Tile& tile, const ImageView<const T>& src, bool hasAlpha, const Visitor& visit)
{
    const Area area =
        Area{tile.column * tileWidth, tile.row * tileHeight, tileWidth, tileHeight}.clippedTo(src.width, src.height);
    for (int x = area.x + int(threadIdx.x); x < area.x + area.width && SelectionJob::isRanked(x, hasAlpha); x += bins) {
#pragma unroll 8
        for (int y = area.y; y < area.y + area.height; ++y)
            visit(src(x, y));
    }
}

/// A block counts one tile in shared memory, a thread to a bin, and adds that to the totals.
template <class T>
__global__ void __launch_bounds__(bins)
    countKernel(TileGrid grid, ItemViews<const T> src, bool hasAlpha, Selection* selections, int pass)
{
    __shared__ unsigned counts[2][bins];
    const auto block = grid.own(src, selections);
    Selection* selection = selections + block.tile.item;
    const int thread = int(threadIdx.x);
    counts[0][thread] = counts[1][thread] = 0;
    __syncthreads();
    awaitEarlierWork();

    // While both searches have the same prefix, one count serves both.
    const uint32_t lowPrefix = selection->searches[0].prefix;
    const uint32_t highPrefix = selection->searches[1].prefix;
    forEachRanked(block.tile, block.source, hasAlpha, [&](T value) {
        if (const int low = RankSearch::binOf(value, lowPrefix, pass); low >= 0)
            atomicAdd(&counts[0][low], 1);
        else if (const int high = RankSearch::binOf(value, highPrefix, pass); high >= 0)
            atomicAdd(&counts[1][high], 1);
    });
    __syncthreads();

    for (int which = 0; which < 2; ++which)
        if (const unsigned count = counts[lowPrefix == highPrefix ? 0 : which][thread]; count != 0)
            atomicAdd(&selection->searches[which].counts[thread], count);
}

/// One thread ends the pass of a search, on a copy in shared memory so that it does not wait for each bin.
template <class T>
__global__ void __launch_bounds__(bins) pickKernel(Selection* selections, int pass, double2 percents)
{
    __shared__ Selection copy;
    awaitEarlierWork();
    constexpr size_t words = sizeof(Selection) / sizeof(uint64_t);
    auto* global = reinterpret_cast<uint64_t*>(selections + blockIdx.x);
    auto* shared = reinterpret_cast<uint64_t*>(&copy);
    cudev::blockCopy(global, global + words, shared);
    __syncthreads();
    if (const int which = int(threadIdx.x); which < 2)
        SelectionJob::pick<T>(copy, which, pass, which == 0 ? percents.x : percents.y);
    __syncthreads();
    cudev::blockCopy(shared, shared + words, global);
}

/// The minimum and the maximum take one pass. The searches' prefixes gather the highest complement of a key, and the
/// highest key, as both start at 0.
template <class T>
__global__ void __launch_bounds__(bins)
    extremesKernel(TileGrid grid, ItemViews<const T> src, bool hasAlpha, Selection* selections)
{
    __shared__ uint32_t highest[2];
    const auto block = grid.own(src, selections);
    Selection* selection = selections + block.tile.item;
    if (threadIdx.x < 2)
        highest[threadIdx.x] = 0;
    __syncthreads();
    awaitEarlierWork();

    uint2 own{};
    forEachRanked(block.tile, block.source, hasAlpha, [&](T value) {
        if (const uint32_t key = SortKey<T>::of(value); SortKey<T>::isFinite(value))
            own = {greater(own.x, ~key), greater(own.y, key)};
    });
    atomicMax(&highest[0], own.x);
    atomicMax(&highest[1], own.y);
    __syncthreads();
    if (threadIdx.x < 2)
        atomicMax(&selection->searches[threadIdx.x].prefix, highest[threadIdx.x]);
}

template <class T>
__global__ void levelsFromExtremesKernel(Selection* selections)
{
    Selection* selection = selections + blockIdx.x;
    awaitEarlierWork();
    selection->levels = {SortKey<T>::valueOf(~selection->searches[0].prefix),
                         SortKey<T>::valueOf(selection->searches[1].prefix)};
}

} // namespace

void runOnGpu(const SelectionJob& job, Execution& on)
{
    const unsigned items = job.src.count();
    const bool alpha = hasAlpha(job.src.type());
    requireSuccess(cudaMemsetAsync(job.selections, 0, items * sizeof(Selection), on.stream()));
    const TileGrid grid = tileGrid(on, job.src, {}, {tileWidth, tileHeight}, job.src.channels());
    visitDepth(job.src.depth(), [&](auto element) {
        using T = decltype(element);
        const auto src = job.src.view<const T>();
        if (job.lowPercent == 0 && job.highPercent == 100) {
            launch(on, extremesKernel<T>, {grid.blocks(), bins}, grid, src, alpha, job.selections);
            return launch(on, levelsFromExtremesKernel<T>, {items, 1}, job.selections);
        }
        for (int pass = 0; pass < int(sizeof(T)); ++pass) {
            launch(on, countKernel<T>, {grid.blocks(), bins}, grid, src, alpha, job.selections, pass);
            launch(on, pickKernel<T>, {items, bins}, job.selections, pass, double2{job.lowPercent, job.highPercent});
        }
    });
}

} // namespace cv::xcuda::core
