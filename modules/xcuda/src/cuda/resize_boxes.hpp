#pragma once

#include "../span_scheme.hpp"
#include "opencv2/xcudev/launch.hpp"
#include "opencv2/xcudev/tile_copy.hpp"
#include "tuning.hpp"

// INTER_AREA at whole ratios, which needs no weights.

namespace cv::xcuda::boxes {

using namespace xcudev;

constexpr int threads = tuning::boxThreads;

/// How many source columns a block sums.
template <class T>
constexpr int tileWidth = tuning::boxRowBytes / sizeof(T);

/// Integers are summed as such. That gives the float sums of the other kernels, which are exact for these boxes.
template <class T>
using Sum = std::conditional_t<std::is_integral_v<T>, int, float>;

template <class T>
using ColumnSum = std::conditional_t<sizeof(T) == 1, uint16_t, Sum<T>>;

static_assert(tuning::boxMaxSide * tuning::boxMaxSide <= 1 << 8);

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

template <class T>
__device__ T meanOf(const SpanScheme& scheme, float sum, int columns, int rows)
{
    if constexpr (std::is_integral_v<T>)
        return scheme.boxMean<T>(sum, float(columns * rows));
    else
        return scheme.finish<T>(sum, Weights<float>::of(float(columns)), Weights<float>::of(float(rows)));
}

/// A block makes `pixels` pixels of a few rows. All its source is on its way to shared memory at once; it sums that
/// down the boxes, and then across them. The image's edge may cut the last box of a row or a column.
template <class T, int Rows>
__global__ void __launch_bounds__(threads) boxKernel(SpanScheme scheme, Resizing<T> job, int2 box, int pixels)
{
    extern __shared__ Word tileWords[];
    __shared__ ColumnSum<T> columnSums[Rows][tileWidth<T>];
    assumeBlockOf<threads>();

    const int width = pixels * job.channels;
    const Area area =
        Area{tileColumn() * width, tileRow() * Rows, width, Rows}.clippedTo(job.dst.width, job.dst.height);
    if (area.height <= 0)
        return awaitEarlierWork();
    const Area source = Area{area.x * box.x, area.y * box.y, area.width * box.x, area.height * box.y}.clippedTo(
        job.src.width, job.src.height);
    const TileView<T> tile = mirrorTile(tileWords, job.src, {source.x, source.y, tileWidth<T>, source.height});
    if (isAmongFirstTiles(tuning::blocksAtOnce))
        prefetch(job.src, source);
    awaitEarlierWork();
    startLoad(job.src, source, tile);
    finishLoads();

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
        uint8_t* target = job.dst.bytes(area.x + x, area.y);
        XCUDEV_UNROLL
        for (int y = 0; y < Rows; ++y, target += job.dst.step)
            if (y < area.height)
                *reinterpret_cast<T*>(target) = meanOf<T>(scheme, float(sums[y]), columns, rowsOfBox(y));
    }
}

/// False unless both ratios are whole and a box fits a tile.
template <class T>
bool launch(const SpanScheme& scheme, const Resizing<T>& job, cudaStream_t stream)
{
    const double mostPixels = tileWidth<T> / (job.x.step * job.channels);
    const auto suits = [](double step) { return step == std::floor(step) && step <= tuning::boxMaxSide; };
    if (scheme.filter != SpanFilter::Area || !suits(job.x.step) || !suits(job.y.step) || mostPixels < 1)
        return false;
    const int2 box{int(job.x.step), int(job.y.step)};
    const int across = ceilDiv(job.x.dstSize, int(mostPixels));
    const auto launchRows = [&](auto kernel, int rows) {
        const size_t tileBytes = size_t{wordBytes} * mirrorTileWords(tuning::boxRowBytes, rows * box.y);
        launchEarly(kernel, {tileGrid(across, ceilDiv(job.dst.height, rows)), threads, tileBytes}, stream, scheme, job,
                    box, ceilDiv(job.x.dstSize, across));
    };
    if (box.y <= tuning::boxLowSide)
        launchRows(boxKernel<T, 4>, 4);
    else
        launchRows(boxKernel<T, 2>, 2);
    return true;
}

} // namespace cv::xcuda::boxes
