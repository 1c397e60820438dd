#pragma once

#include "data/type_dispatch.hpp"
#include "opencv2/xcudev/block/tile_copy.cuh"
#include "runtime/block_finish.cuh"
#include "runtime/launch.cuh"
#include "separable/plan.hpp"
#include "separable/shifted_column.cuh"
#include "separable/tap_schemes.hpp"

// Resizing where a tile would hold much that is read once or never: a thread reads its own taps from global memory.

namespace cv::xcuda::core::sparse {

constexpr int residentBlocks(int taps, size_t pixelBytes)
{
    return taps > 2 ? 4 : pixelBytes <= 4 ? asManyAsFit(10, threads) : 8;
}

template <class Scheme, int N>
constexpr int rowsAtOnce = rowsInFlight(Scheme::taps, N * sizeof(typename Scheme::Element), N);

/// Filters N neighbouring elements of any row, with one load for each tap.
template <class Scheme, int N, class T = typename Scheme::Element>
struct PackedColumn {
    ImageView<const T> src;
    typename Scheme::Column column;

    __device__ auto operator()(unsigned row) const
    {
        const T* start = &src(0, int(row));
        Array<Pixel<T, N>, Scheme::taps> pixels;
        XCUDEV_UNROLL
        for (int k = 0; k < Scheme::taps; ++k)
            pixels[k] = *reinterpret_cast<const Pixel<T, N>*>(start + unsigned(column.elements[k]));
        return Scheme::acrossPixels(pixels, column.weights);
    }
};

/// The source rows of a row of the result, and their weights.
template <class Scheme>
struct alignas(wordBytes) RowTaps {
    Array<unsigned, Scheme::taps> rows;
    decltype(Scheme::Row::weights) weights;
};

/// A thread makes N elements of a few rows. The loads of several rows are in flight together.
template <class Scheme, int N, class Finishes, class T = typename Scheme::Element>
__global__ void __launch_bounds__(threads, residentBlocks(Scheme::taps, N * sizeof(T)))
    sparseKernel(TileGrid grid, Scheme scheme, Resizings<T> jobs, const __grid_constant__ Finishes finishes,
                 int rowsPerBlock, bool prefetches)
{
    using P = Pixel<T, N>;
    constexpr int inFlight = rowsAtOnce<Scheme, N>;
    __shared__ RowTaps<Scheme> rowTaps[maxRows];

    const auto block = grid.own(jobs, TargetsOf<Finishes>{finishes});
    const Tile& tile = block.tile;
    const Resizing<T>& job = block.source;
    const BlockFinish<Finishes> finish(finishes, tile.item, block.target);
    const int thread = int(threadIdx.x);
    const int x = (tile.column * threads + thread) * N;
    const int top = tile.row * rowsPerBlock;
    if (thread < rowsPerBlock) {
        const auto down = scheme.row(job.y, lesser(top + thread, job.height() - 1));
        rowTaps[thread].weights = down.weights;
        XCUDEV_UNROLL
        for (int k = 0; k < Scheme::taps; ++k)
            rowTaps[thread].rows[k] = scheme.inside(down.first + k, job.y.srcSize);
    }
    const auto column = scheme.column(job, lesser(x, job.width() - N));
    const int count = x < job.width() ? lesser(rowsPerBlock, job.height() - top) : 0;
    __syncthreads();
    // Neighbouring threads share lines, so each sends for its column in another of the block's rows.
    if (prefetches) {
        const RowTaps<Scheme>& down = rowTaps[thread / Scheme::taps & (rowsPerBlock - 1)];
        prefetchLine(&job.src(column.elements[0], int(down.rows[thread % Scheme::taps])));
    }

    const auto fill = [&](const auto& filterRow) {
        uint8_t* target = canStorePlainly<Finishes> ? finish.plain().template address<P>(x, top) : nullptr;
        awaitEarlierWork();
        XCUDEV_NO_UNROLL
        for (int y = 0; y < count; y += inFlight) {
            Array<P, inFlight> results;
            XCUDEV_UNROLL
            for (int i = 0; i < inFlight; ++i) {
                const RowTaps<Scheme> down = rowTaps[y + i];
                Array<Array<typename Scheme::Sum, N>, Scheme::taps> sums;
                XCUDEV_UNROLL
                for (int k = 0; k < Scheme::taps; ++k)
                    sums[k] = filterRow(down.rows[k]);
                results[i] = scheme.downPixel(sums, down.weights);
            }
            if (!finish.isPlain()) {
                finish.storeEach(x, top + y, {0, 1}, count - y, results);
                continue;
            }
            // Spare rows store the last again. Behind a test, their loads would be put off until it.
            XCUDEV_UNROLL
            for (int i = 0; i < inFlight; ++i) {
                assignWhole(*reinterpret_cast<P*>(target), results[i]);
                target += y + i + 1 < count ? finish.plain().step : 0;
            }
        }
    };
    if constexpr (std::is_base_of_v<ByteLinearArithmetic, Scheme> && N > 1) {
        const ShiftedColumn<N> words(job.src, column.elements[0], column.elements[1], column.weights);
        if (__all_sync(allLanes, words.suits()) != 0)
            return fill(words);
    }
    fill(PackedColumn<Scheme, N>{job.src, column});
}

template <class Scheme, class Finishes>
void launch(Execution& on, const ResizeJob& job, const Scheme& scheme, const Finishes& finishes, const TapPlan& plan)
{
    using T = typename Scheme::Element;
    const TileGrid grid = tileGrid(on, job.dst, job.group, {threads * plan.channels, plan.rows}, job.src.channels());
    visitPixel<T>(plan.channels, [&](auto pixel) {
        if constexpr (constexpr int n = decltype(pixel)::channels; n == 1 || takesPixels(Scheme::taps, sizeof(T)))
            core::launch(on, sparseKernel<Scheme, n, Finishes>, {grid.blocks(), threads}, grid, scheme, job.as<T>(),
                         finishes, plan.rows, plan.prefetches);
    });
}

} // namespace cv::xcuda::core::sparse
