#include "../selection.hpp"
#include "opencv2/xcudev/tile.hpp"
#include "tuning.hpp"

#include <opencv2/cudev/block/block.hpp>

namespace cv::xcuda {
namespace {

using namespace xcudev;

constexpr int bins = RankSearch::bins;

/// Visits a thread's share of its block's tile, but for alpha.
template <class T, class Visitor>
__device__ void forEachRanked(const ImageView<const T>& src, bool hasAlpha, const Visitor& visit)
{
    const Area area = ownTile<tuning::countWidth, tuning::countHeight>().clippedTo(src.width, src.height);
    for (int x = area.x + int(threadIdx.x); x < area.x + area.width && SelectionJob::isRanked(x, hasAlpha); x += bins) {
#pragma unroll 8
        for (int y = area.y; y < area.y + area.height; ++y)
            visit(src(x, y));
    }
}

/// A block counts one tile in shared memory, a thread to a bin, and adds that to the totals.
template <class T>
__global__ void __launch_bounds__(bins)
    countKernel(ImageView<const T> src, bool hasAlpha, Selection* selection, int pass)
{
    __shared__ unsigned counts[2][bins];
    const int thread = int(threadIdx.x);
    counts[0][thread] = counts[1][thread] = 0;
    __syncthreads();
    awaitEarlierWork();

    // While both searches have the same prefix, one count serves both.
    const uint32_t lowPrefix = selection->searches[0].prefix;
    const uint32_t highPrefix = selection->searches[1].prefix;
    forEachRanked(src, hasAlpha, [&](T value) {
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
__global__ void __launch_bounds__(bins) pickKernel(Selection* selection, int pass, double2 percents)
{
    __shared__ Selection copy;
    awaitEarlierWork();
    constexpr size_t words = sizeof(Selection) / sizeof(uint64_t);
    auto* global = reinterpret_cast<uint64_t*>(selection);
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
__global__ void __launch_bounds__(bins) extremesKernel(ImageView<const T> src, bool hasAlpha, Selection* selection)
{
    __shared__ uint32_t highest[2];
    if (threadIdx.x < 2)
        highest[threadIdx.x] = 0;
    __syncthreads();
    awaitEarlierWork();

    uint2 own{};
    forEachRanked(src, hasAlpha, [&](T value) {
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
__global__ void levelsFromExtremesKernel(Selection* selection)
{
    awaitEarlierWork();
    selection->levels = {SortKey<T>::valueOf(~selection->searches[0].prefix),
                         SortKey<T>::valueOf(selection->searches[1].prefix)};
}

} // namespace

void runOnGpu(const SelectionJob& job, cudaStream_t stream)
{
    checkCuda(cudaMemsetAsync(job.selection, 0, sizeof(Selection), stream));
    visitDepth(job.src.depth(), [&](auto element) {
        using T = decltype(element);
        const auto src = job.src.view<const T>();
        const dim3 grid = tileGrid(ceilDiv(src.width, tuning::countWidth), ceilDiv(src.height, tuning::countHeight));
        if (job.lowPercent == 0 && job.highPercent == 100) {
            launchEarly(extremesKernel<T>, {grid, bins}, stream, src, hasAlpha(job.src), job.selection);
            return launchEarly(levelsFromExtremesKernel<T>, {1, 1}, stream, job.selection);
        }
        for (int pass = 0; pass < int(sizeof(T)); ++pass) {
            launchEarly(countKernel<T>, {grid, bins}, stream, src, hasAlpha(job.src), job.selection, pass);
            launchEarly(pickKernel<T>, {1, bins}, stream, job.selection, pass,
                        double2{job.lowPercent, job.highPercent});
        }
    });
}

} // namespace cv::xcuda
