#pragma once

#include "opencv2/xcudev/block/tile_copy.cuh"
#include "runtime/block_finish.cuh"
#include "runtime/launch.cuh"
#include "separable/plan.hpp"
#include "separable/span_scheme.hpp"

// INTER_AREA at whole ratios, which needs no weights.

namespace cv::xcuda::core::boxes {

constexpr int threads = 128;

/// How many source columns a block sums.
template <class T>
constexpr int tileWidth = tileRowBytes / sizeof(T);

/// Integers are summed as such. That gives the float sums of the other kernels, which are exact for these boxes.
template <class T>
using Sum = std::conditional_t<std::is_integral_v<T>, int, float>;

template <class T>
using ColumnSum = std::conditional_t<sizeof(T) == 1, uint16_t, Sum<T>>;

static_assert(maxSide * maxSide <= 1 << 8);

/// Sums the first `rows` of each column of a tile. Those past its area are summed too, and never read.
template <class T>
__device__ void sumColumns(TileView<T> tile, int rows, ColumnSum<T>* columnSums)
{
    constexpr int owned = tileWidth<T> / threads;
    Array<Sum<T>, owned> sums{};
    tile = tile.from(int(threadIdx.x), 0);
    XCUDEV_NO_UNROLL
    for (int y = 0; y < rows; ++y, tile = tile.from(0, 1)) {
        XCUDEV_UNROLL
        for (int i = 0; i < owned; ++i)
            sums[i] += Sum<T>(tile(i * threads, 0));
    }
    XCUDEV_UNROLL
    for (int i = 0; i < owned; ++i)
        columnSums[threadIdx.x + i * threads] = ColumnSum<T>(sums[i]);
}

template <class T, class Scheme>
__device__ T meanOf(const Scheme& scheme, float sum, int columns, int rows)
{
    if constexpr (std::is_integral_v<T>)
        return scheme.template boxMean<T>(sum, float(columns * rows));
    else
        return scheme.template mean<T>(sum, Weights<float>::of(float(columns)), Weights<float>::of(float(rows)));
}

/// A block makes `pixels` pixels of a few rows. All its source is on its way to shared memory at once; it sums that
/// down the boxes, and then across them. The image's edge may cut the last box of a row or a column.
template <class T, int Rows, class Scheme, class Finishes>
__global__ void __launch_bounds__(threads)
    boxKernel(TileGrid grid, Scheme scheme, Resizings<T> jobs, const __grid_constant__ Finishes finishes, int2 box,
              int pixels, unsigned firstBlocks)
{
    extern __shared__ Word tileWords[];
    __shared__ ColumnSum<T> columnSums[Rows][tileWidth<T>];
    assumeBlockOf<threads>();

    const auto block = grid.own(jobs, TargetsOf<Finishes>{finishes});
    const Tile& place = block.tile;
    const Resizing<T>& job = block.source;
    const BlockFinish<Finishes> finish(finishes, place.item, block.target);
    const int width = pixels * job.channels;
    const Area area = Area{place.column * width, place.row * Rows, width, Rows}.clippedTo(job.width(), job.height());
    const Area source = Area{area.x * box.x, area.y * box.y, area.width * box.x, area.height * box.y}.clippedTo(
        job.src.width, job.src.height);
    const TileView<T> tile = mirrorTile(tileWords, job.src, {source.x, source.y, tileWidth<T>, source.height});
    if (grid.isAmongFirst(firstBlocks))
        prefetch(job.src, source);
    awaitEarlierWork();
    startLoad(job.src, source, tile);
    awaitLoads();

    const auto rowsOfBox = [&](int y) { return lesser(box.y, source.height - y * box.y); };
    XCUDEV_UNROLL
    for (int y = 0; y < Rows; ++y)
        sumColumns(tile.from(0, y * box.y), rowsOfBox(y), columnSums[y]);
    __syncthreads();

    XCUDEV_NO_UNROLL
    for (int x = int(threadIdx.x); x < area.width; x += threads) {
        const int first = x + job.pixelOf(x) * (box.x - 1) * job.channels;
        const int end = lesser(first + box.x * job.channels, source.width);
        Array<Sum<T>, Rows> sums{};
        int columns = 0;
        XCUDEV_NO_UNROLL
        for (int column = first; column < end; column += job.channels, ++columns) {
            XCUDEV_UNROLL
            for (int y = 0; y < Rows; ++y)
                sums[y] += columnSums[y][column];
        }
        Array<Pixel<T, 1>, Rows> means;
        XCUDEV_UNROLL
        for (int y = 0; y < Rows; ++y)
            means[y] = {meanOf<T>(scheme, float(sums[y]), columns, y < area.height ? rowsOfBox(y) : box.y)};
        finish.storeColumn(area.x + x, area.y, 1, area.height, means);
    }
}

template <class T, class Scheme, class Finishes>
void launch(Execution& on, const ResizeJob& job, const Scheme& scheme, const Finishes& finishes, const ResizeAxes& axes)
{
    const int2 box{int(axes.x.ratio), int(axes.y.ratio)};
    const int channels = job.src.channels();
    const int pixels = ceilDiv(axes.x.dstSize, ceilDiv(axes.x.dstSize, tileWidth<T> / (box.x * channels)));
    // A block takes more rows of low boxes, to have as many bytes in flight.
    const int rows = box.y <= 3 ? 4 : 2;
    const TileGrid grid = tileGrid(on, job.dst, job.group, {pixels, rows});
    core::launch(on, rows == 4 ? boxKernel<T, 4, Scheme, Finishes> : boxKernel<T, 2, Scheme, Finishes>,
                 {grid.blocks(), threads, size_t{wordBytes} * mirrorTileWords(tileRowBytes, rows * box.y)}, grid,
                 scheme, job.as<T>(), finishes, box, pixels, unsigned(on.device().firstBlocks()));
}

} // namespace cv::xcuda::core::boxes
