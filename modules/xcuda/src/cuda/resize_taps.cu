#include "../tap_job.hpp"
#include "opencv2/xcudev/launch.hpp"
#include "opencv2/xcudev/tile_copy.hpp"
#include "tuning.hpp"

namespace cv::xcuda {
namespace {

using namespace xcudev;

/// A thread owns 32 bits of each row of the result, but fewer for a filter whose taps would not fit in registers.
template <class Scheme>
constexpr int elementsPerThread = clampTo<int>(4 / sizeof(typename Scheme::Element), 1, Scheme::taps > 5 ? 2 : 4);

template <class Scheme>
constexpr int blockWidth = tuning::walkThreads* elementsPerThread<Scheme>;

/// The source elements that an area of the result reads.
template <class Scheme, class T>
__device__ Area sourceArea(const Scheme& scheme, const Resizing<T>& job, const Area& area)
{
    const auto range = [&](const ResizeAxis& axis, int first, int last) {
        return int2{clampTo(scheme.at(axis, first).first, 0, axis.srcSize - 1),
                    clampTo(scheme.at(axis, last).first + Scheme::taps, 1, axis.srcSize)};
    };
    const int2 across = range(job.x, job.pixelOf(area.x), job.pixelOf(area.x + area.width - 1));
    const int2 down = range(job.y, area.y, area.y + area.height - 1);
    return {across.x * job.channels, down.x, (across.y - across.x) * job.channels, down.y - down.x};
}

/// A row's taps, aligned so that one instruction loads them.
template <class Scheme>
struct alignas(wordBytes) RowTaps : Scheme::Placed {
};

/// A thread's way down its columns. It keeps a window of filtered source rows in registers, so it finds its taps once
/// and filters each source row once.
template <class Scheme, class T = typename Scheme::Element>
class ColumnWalk {
public:
    static constexpr int owned = elementsPerThread<Scheme>;
    static constexpr int taps = Scheme::taps;

    __device__ ColumnWalk(const Scheme& scheme, const Resizing<T>& job, int x) : srcRows_(job.y.srcSize)
    {
        XCUDEV_UNROLL
        for (int i = 0; i < owned; ++i) {
            columns_[i] = scheme.column(job, lesser(x + i, job.dst.width - 1));
            // Hides where they came from, or the compiler saves registers by working them out again for each row.
            XCUDEV_UNROLL
            for (int& element : columns_[i].elements.items)
                asm("" : "+r"(element));
        }
    }

    /// The elements of the next row of the result. `source` counts from the image's corner.
    __device__ Pixel<T, owned> step(const TileView<T>& source, const RowTaps<Scheme>& down)
    {
        XCUDEV_NO_UNROLL
        for (nextRow_ = greater(nextRow_, down.first); nextRow_ < down.first + taps; ++nextRow_) {
            const T* row = &source(0, Scheme::inside(nextRow_, srcRows_));
            XCUDEV_UNROLL
            for (int i = 0; i < owned; ++i) {
                XCUDEV_UNROLL
                for (int k = 0; k + 1 < taps; ++k)
                    windows_[i][k] = windows_[i][k + 1];
                windows_[i][taps - 1] = Scheme::filterRow(row, columns_[i]);
            }
        }

        Pixel<T, owned> results;
        XCUDEV_UNROLL
        for (int i = 0; i < owned; ++i)
            results[i] = Scheme::down(windows_[i], down.weights);
        return results;
    }

private:
    Array<typename Scheme::Column, owned> columns_;
    Array<Array<typename Scheme::Sum, taps>, owned> windows_{};
    int srcRows_;
    int nextRow_ = INT_MIN;
};

/// The block fetches all its source first, so that no step of a walk waits for global memory.
template <class Scheme, class T = typename Scheme::Element>
__global__ void __launch_bounds__(tuning::walkThreads) walkKernel(Scheme scheme, Resizing<T> job, int rowsPerBlock)
{
    using Results = Pixel<T, elementsPerThread<Scheme>>;
    extern __shared__ Word tileWords[];
    __shared__ RowTaps<Scheme> rowTaps[tuning::walkMaxRows];
    assumeBlockOf<tuning::walkThreads>();

    const Area area =
        Area{tileColumn() * blockWidth<Scheme>, tileRow() * rowsPerBlock, blockWidth<Scheme>, rowsPerBlock}.clippedTo(
            job.dst.width, job.dst.height);
    const Area source = sourceArea(scheme, job, area);
    const TileView<T> tile = mirrorTile(tileWords, job.src, source);
    awaitEarlierWork();
    if (area.height <= 0)
        return;
    startLoad(job.src, source, tile);

    const int thread = int(threadIdx.x);
    if (thread < area.height)
        rowTaps[thread] = {scheme.at(job.y, area.y + thread)};
    const int x = area.x + thread * Results::channels;
    ColumnWalk<Scheme> walk(scheme, job, x);
    finishLoads();

    const auto walkDown = [&, image = tile.from(-source.x, -source.y)](const auto& store) {
        uint8_t* target = job.dst.bytes(x, area.y);
        XCUDEV_NO_UNROLL
        for (const auto* down = rowTaps; down != rowTaps + area.height; ++down, target += job.dst.step)
            store(target, walk.step(image, RowTaps<Scheme>(*down)));
    };
    const int wanted = job.dst.width - x;
    const bool aligned = (reinterpret_cast<uintptr_t>(job.dst.data) | job.dst.step) % sizeof(Results) == 0;
    const bool partial = clampTo(wanted, 0, Results::channels) % Results::channels != 0;
    if (aligned && __any_sync(~0U, partial) == 0) {
        if (wanted > 0)
            walkDown([](uint8_t* target, const Results& results) { *reinterpret_cast<Results*>(target) = results; });
    } else {
        walkDown([&](uint8_t* target, const Results& results) {
            XCUDEV_UNROLL
            for (int i = 0; i < Results::channels; ++i)
                if (i < wanted)
                    reinterpret_cast<T*>(target)[i] = results[i];
        });
    }
}

/// For shrinking so far that taps skip most of the source: a thread reads just the taps of one element.
template <class Scheme, class T = typename Scheme::Element>
__global__ void __launch_bounds__(tuning::walkThreads) sparseKernel(Scheme scheme, Resizing<T> job)
{
    awaitEarlierWork();
    const int x = tileColumn() * tuning::walkThreads + int(threadIdx.x);
    const int y = tileRow();
    if (x >= job.dst.width || y >= job.dst.height)
        return;

    const auto column = scheme.column(job, x);
    const auto down = scheme.at(job.y, y);
    Array<typename Scheme::Sum, Scheme::taps> sums;
    XCUDEV_UNROLL
    for (int k = 0; k < Scheme::taps; ++k)
        sums[k] = scheme.filterRow(&job.src(0, scheme.inside(down.first + k, job.y.srcSize)), column);
    job.dst(x, y) = scheme.down(sums, down.weights);
}

/// The most source pixels that `count` neighbours in the result can read.
int sourcePixels(const ResizeAxis& axis, int count, int taps)
{
    // One for the fraction, and one for positions that are rounded to floats.
    constexpr int slack = 2;
    const double step = std::max(axis.step, double(axis.srcSize) / axis.dstSize);
    return static_cast<int>(std::min(std::ceil((count - 1) * step) + taps + slack, double(axis.srcSize)));
}

template <class Scheme, class T>
void launchResize(const Scheme& scheme, const Resizing<T>& job, cudaStream_t stream)
{
    const int blocksAcross = ceilDiv(job.dst.width, blockWidth<Scheme>);
    const int pixelsAcross = ceilDiv(blockWidth<Scheme> - 1, job.channels) + 1;
    const size_t rowBytes = size_t(sourcePixels(job.x, pixelsAcross, Scheme::taps)) * job.channels * sizeof(T);
    constexpr size_t limit = tuning::walkTileBytes;
    const auto tileBytes = [&](int rows) {
        return size_t(mirrorTileWords(int(std::min(rowBytes, limit)), 1)) * wordBytes *
               sourcePixels(job.y, rows, Scheme::taps);
    };
    const auto fillsTheGpu = [&](int rows) {
        return int64_t{blocksAcross} * ceilDiv(job.dst.height, rows) >= tuning::walkBlocksWanted;
    };

    int rows = tuning::walkMaxRows;
    while (rows > tuning::walkMinRows && (tileBytes(rows) > limit || !fillsTheGpu(rows)))
        rows -= tuning::walkMinRows;

    if (tileBytes(rows) <= limit) {
        const dim3 grid = tileGrid(blocksAcross, ceilDiv(job.dst.height, rows));
        launchEarly(walkKernel<Scheme>, {grid, tuning::walkThreads, tileBytes(rows)}, stream, scheme, job, rows);
    } else {
        const dim3 grid = tileGrid(ceilDiv(job.dst.width, tuning::walkThreads), job.dst.height);
        launchEarly(sparseKernel<Scheme>, {grid, tuning::walkThreads}, stream, scheme, job);
    }
}

} // namespace

void runOnGpu(const TapJob& job, cudaStream_t stream)
{
    dispatch(job, [&](const auto& scheme, const auto& resizing) { launchResize(scheme, resizing, stream); });
}

} // namespace cv::xcuda
