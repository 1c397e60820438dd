#pragma once

#include "opencv2/xcudev/block/tile_copy.cuh"
#include "runtime/block_finish.cuh"
#include "runtime/launch.cuh"
#include "separable/plan.hpp"
#include "separable/scaled_sum.hpp"
#include "separable/span_scheme.hpp"

// Spans of any length.

namespace cv::xcuda::core::spans {

constexpr int threads = 256;
constexpr int rows = 8;
constexpr int threadsPerRow = threads / rows;

/// How many source columns a block sums at a time.
template <class Sum>
constexpr int chunkWidth = 2048 / sizeof(Sum);

/// A thread reads this many source elements at once, where their alignment allows.
constexpr int groupSize = 4;

template <class Sum>
using Chunk = Array<Pixel<Sum, groupSize>, chunkWidth<Sum> / groupSize>;

template <class T>
using GroupBits = Array<uint32_t, groupSize * sizeof(T) / 4>;

/// The group at `x` of a row of `width`, with zeros past its end.
template <bool Whole, class T>
__device__ GroupBits<T> readGroup(const T* row, int x, int width)
{
    if constexpr (Whole) {
        const auto units = *reinterpret_cast<const WideUnits<GroupBits<T>>*>(row + x);
        return bitCast<GroupBits<T>>(units);
    } else {
        Array<T, groupSize> group;
        XCUDEV_UNROLL
        for (int i = 0; i < groupSize; ++i)
            group[i] = x + i < width ? row[x + i] : T{};
        return bitCast<GroupBits<T>>(group);
    }
}

/// Sums a chunk of source columns, from `first` on, down one span. Returns the sum of the span's weights.
template <bool Whole, class Sum, class Scheme, class T>
__device__ Sum sumColumns(const Scheme& scheme, const ImageView<const T>& src, const Span& down, int first,
                          Chunk<Sum>& chunk)
{
    constexpr int groups = chunkWidth<Sum> / groupSize / threadsPerRow;
    constexpr int inFlight = Whole ? 4 / sizeof(T) : 1; // Rows that wait for memory together.
    const int lane = int(threadIdx.x % threadsPerRow);
    const int x = first + lane * groupSize;
    Array<Pixel<Sum, groupSize>, groups> sums{};
    Sum weights = 0;
    XCUDEV_NO_UNROLL
    for (int k = 0; k < down.count; k += inFlight) {
        Array<Array<GroupBits<T>, groups>, inFlight> loaded;
        XCUDEV_UNROLL
        for (int j = 0; j < inFlight; ++j) {
            const T* row = &src(x, down.first + lesser(k + j, down.count - 1));
            XCUDEV_UNROLL
            for (int g = 0; g < groups; ++g)
                loaded[j][g] = readGroup<Whole>(row, g * threadsPerRow * groupSize, src.width - x);
        }
        XCUDEV_UNROLL
        for (int j = 0; j < inFlight; ++j) {
            // A row past the span counts as zeros, which leave the sums as they are.
            const bool counts = j == 0 || k + j < down.count;
            const float weight = counts ? scheme.weight(down, k + j) : 0;
            weights += weight;
            XCUDEV_UNROLL
            for (int g = 0; g < groups; ++g) {
                const auto group =
                    unpack<Pixel<T, groupSize>>(counts || std::is_integral_v<T> ? loaded[j][g] : GroupBits<T>{});
                XCUDEV_UNROLL
                for (int i = 0; i < groupSize; ++i) {
                    if constexpr (std::is_same_v<Sum, float>)
                        sums[g][i] = ScaledSum<T>::addTap(1, sums[g][i], ScaledSum<T>::weight(weight), group[i]);
                    else
                        addToSpan<T>(sums[g][i], weight, toFloat(group[i]));
                }
            }
        }
    }
    XCUDEV_UNROLL
    for (int g = 0; g < groups; ++g)
        chunk[lane + g * threadsPerRow] = sums[g];
    return weights;
}

/// A warp prefetches all that it will sum, where its loads would fetch a few rows at a time.
template <class Sum, class T>
__device__ void prefetchChunk(const ImageView<const T>& src, const Span& down, int first)
{
    constexpr int mostRows = 16;
    constexpr int workers = 4 * sizeof(T);
    const int lane = int(threadIdx.x % threadsPerRow);
    const int bytes = lesser(chunkWidth<Sum>, src.width - first) * int(sizeof(T));
    XCUDEV_NO_UNROLL
    for (int k = lane / workers; k < lesser(down.count, mostRows); k += threadsPerRow / workers)
        prefetchRow(src.bytes(first, down.first + k), bytes, lane % workers, workers);
}

struct Tiling {
    int width; ///< In elements of the result.
    int chunks;

    /// As many pixels as one chunk serves and the threads can hold. Unless they hold less than one, a block starts on
    /// one.
    template <class Sum, class Scheme>
    static Tiling of(const Scheme& scheme, const ResizeAxis& axis, int channels)
    {
        const double spare = std::floor(double(chunkWidth<Sum> - groupSize) / channels) - scheme.extent(axis);
        const int mostPixels = std::max(threads / channels, 1);
        const int pixels = static_cast<int>(std::clamp<double>(std::floor(spare / axis.ratio) + 1, 1, mostPixels));
        const double columns = scheme.extent(axis, channels > threads ? 2 : pixels) * channels + groupSize;
        return {std::min(pixels * channels, threads), ceilToInt(columns / chunkWidth<Sum>)};
    }
};

/// A block makes `width` elements of a few rows. It sums their source columns into shared memory, a warp to a row, and
/// then a thread sums along one span in every row. It takes a chunk of columns at a time, so any shrink factor fits.
template <class Sum, class T, class Scheme, class Finishes>
__global__ void __launch_bounds__(threads, 4)
    spanKernel(TileGrid grid, Scheme scheme, Resizings<T> jobs, const __grid_constant__ Finishes finishes,
               PerItem<Tiling> tilings, bool prefetches)
{
    __shared__ Array<Chunk<Sum>, rows> columnSums;
    __shared__ Array<Weights<Sum>, rows> rowWeights;

    const auto block = grid.own(jobs, TargetsOf<Finishes>{finishes});
    const Tile& tile = block.tile;
    const Resizing<T>& job = block.source;
    const BlockFinish<Finishes> finish(finishes, tile.item, block.target);
    const auto [width, chunks] = tilings.forItem(tile.item);
    const Area area = Area{tile.column * width, tile.row * rows, width, rows}.clippedTo(job.width(), job.height());
    const int thread = int(threadIdx.x);
    const int row = thread / threadsPerRow;
    const int x = area.x + thread;
    const Span down = row < area.height ? scheme.span(job.y, area.y + row) : Span{};
    const bool aligned = (reinterpret_cast<uintptr_t>(job.src.data) | job.src.step) % (groupSize * sizeof(T)) == 0;
    int first = scheme.span(job.x, job.pixelOf(area.x)).first * job.channels / groupSize * groupSize;
    if (prefetches)
        prefetchChunk<Sum>(job.src, down, first);
    const Span across = thread < area.width ? scheme.span(job.x, job.pixelOf(x)) : Span{};
    awaitEarlierWork();

    Array<Sum, rows> sums{};
    Sum weights = 0;
    int taken = 0;
    for (int chunk = 0; chunk < chunks; ++chunk, first += chunkWidth<Sum>) {
        if (chunk > 0)
            __syncthreads();
        const Sum weightDown = aligned && first + chunkWidth<Sum> <= job.src.width
                                   ? sumColumns<true, Sum>(scheme, job.src, down, first, columnSums[row])
                                   : sumColumns<false, Sum>(scheme, job.src, down, first, columnSums[row]);
        if (thread % threadsPerRow == 0)
            rowWeights[row] = Weights<Sum>::of(weightDown);
        __syncthreads();

        for (int column = (across.first + taken) * job.channels + job.channelOf(x) - first;
             taken < across.count && column < chunkWidth<Sum>; ++taken, column += job.channels) {
            const float weight = scheme.weight(across, taken);
            const float scaled = std::is_same_v<Sum, float> ? weight * ScaledSum<T>::unit : weight;
            weights += weight;
            XCUDEV_UNROLL
            for (int r = 0; r < rows; ++r)
                addToSpan<T>(sums[r], scaled, reinterpret_cast<const Sum*>(&columnSums[r])[column]);
        }
    }

    if (thread >= area.width)
        return;
    const auto columnWeights = Weights<Sum>::of(weights);
    const Array<Weights<Sum>, rows> weightsDown = rowWeights;
    Array<Pixel<T, 1>, rows> means;
    XCUDEV_UNROLL
    for (int r = 0; r < rows; ++r)
        means[r] = {scheme.template mean<T>(sums[r], columnWeights, weightsDown[r])};
    finish.storeColumn(x, area.y, 1, area.height, means);
}

template <class Sum, class T, class Scheme, class Finishes>
void launch(Execution& on, const ResizeJob& job, const Scheme& scheme, const Finishes& finishes)
{
    const int channels = job.src.channels();
    std::vector<Tiling> tilings(job.axes.size());
    for (size_t i = 0; i < tilings.size(); ++i)
        tilings[i] = Tiling::of<Sum>(scheme, job.axes[i].x, channels);
    const PerItem<Tiling> itemTilings = on.perItem(tilings);
    const TileGrid grid = tileGrid(on, job.dst.count(), job.group, tilings.size() == 1, [&](int item) {
        const Size size = job.dst[item].size;
        return Size{ceilDiv(size.width * channels, tilings[item % tilings.size()].width), ceilDiv(size.height, rows)};
    });
    const bool prefetches = sizeof(T) <= 2 && sizeof(T) * channels < 8;
    core::launch(on, spanKernel<Sum, T, Scheme, Finishes>, {grid.blocks(), threads}, grid, scheme, job.as<T>(),
                 finishes, itemTilings, prefetches);
}

} // namespace cv::xcuda::core::spans
