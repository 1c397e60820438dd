#include "../tap_job.hpp"
#include "opencv2/xcudev/launch.hpp"
#include "opencv2/xcudev/tile_copy.hpp"
#include "tuning.hpp"

namespace cv::xcuda {
namespace {

using namespace xcudev;

constexpr int threads = tuning::walkThreads;
constexpr unsigned allLanes = ~0U;

/// The first tap of an area's first and last column, and of its first and last row. Four lanes find one each, and the
/// shuffle tells the compiler that all threads agree, so that rows are counted once for a warp.
template <class Scheme, class T>
__device__ int4 outerTaps(const Scheme& scheme, const Resizing<T>& job, const Area& area)
{
    const int last = int(threadIdx.x % 2);
    const bool across = threadIdx.x % 4 < 2;
    const ResizeAxis axis = across ? job.x : job.y;
    const int index = across ? job.pixelOf(area.x + last * (area.width - 1)) : area.y + last * (area.height - 1);
    const int first = scheme.at(axis, index).first;
    const int top = lesser(__shfl_sync(allLanes, first, 2), job.y.srcSize - 1); // Rounding may pass the last row.
    return {__shfl_sync(allLanes, first, 0), __shfl_sync(allLanes, first, 1), top, __shfl_sync(allLanes, first, 3)};
}

/// The elements of the image that those taps reach.
template <class Scheme, class T>
__device__ Area sourceArea(const Resizing<T>& job, const int4& outer)
{
    const auto range = [](int first, int last, int size) {
        return int2{clampTo(first, 0, size - 1), clampTo(last + Scheme::taps, 1, size)};
    };
    const int2 across = range(outer.x, outer.y, job.x.srcSize);
    const int2 down = range(outer.z, outer.w, job.y.srcSize);
    return {across.x * job.channels, down.x, (across.y - across.x) * job.channels, down.y - down.x};
}

/// A row's taps, aligned so that one instruction loads them.
template <class Scheme>
struct alignas(wordBytes) RowTaps : Scheme::Placed {
};

/// A thread's columns, and a window of filtered source rows for each. So it finds its taps once, and filters each
/// source row once. Rows take the window's slots in turn; slots are known when compiling, so the window stays in
/// registers.
template <class Scheme, int Owned, class T = typename Scheme::Element>
class ColumnWindows {
public:
    static constexpr int taps = Scheme::taps;
    using Results = Array<T, Owned>;

    /// `corner` is where the image's corner would lie in the tile.
    __device__ ColumnWindows(const Scheme& scheme, const Resizing<T>& job, int x, int corner)
    {
        XCUDEV_UNROLL
        for (int i = 0; i < Owned; ++i) {
            columns_[i] = scheme.column(job, lesser(x + i, job.dst.width - 1));
            XCUDEV_UNROLL
            for (int& element : columns_[i].elements.items) {
                element += corner;
                asm("" : "+r"(element)); // Or the compiler saves registers by working it out again for each row.
            }
        }
    }

    __device__ void filter(int slot, const T* row)
    {
        XCUDEV_UNROLL
        for (int i = 0; i < Owned; ++i)
            windows_[i][slot] = Scheme::filterRow(row, columns_[i]);
    }

    __device__ Results results(int newestSlot, const RowTaps<Scheme>& down) const
    {
        Results results;
        XCUDEV_UNROLL
        for (int i = 0; i < Owned; ++i) {
            Array<typename Scheme::Sum, taps> sums;
            XCUDEV_UNROLL
            for (int k = 0; k < taps; ++k)
                sums[k] = windows_[i][(newestSlot + 1 + k) % taps];
            results[i] = Scheme::down(sums, down.weights);
        }
        return results;
    }

private:
    Array<typename Scheme::Column, Owned> columns_;
    Array<Array<typename Scheme::Sum, taps>, Owned> windows_{};
};

/// Fills the rows of a tile that lie above or below the image. The tile starts at row `top`.
template <class Scheme>
__device__ void extendRows(uint8_t* tile, int step, int rowBytes, int top, int bottom, int imageRows)
{
    if (top >= 0 && bottom <= imageRows)
        return;
    XCUDEV_NO_UNROLL
    for (int row = top; row < bottom; ++row) {
        const uint8_t* from = tile + (Scheme::inside(row, imageRows) - top) * step;
        if (row < 0 || row >= imageRows)
            cudev::blockCopy(from, from + rowBytes, tile + (row - top) * step);
    }
    __syncthreads();
}

template <class T, int Count>
__device__ void storeWhole(uint8_t* target, const Array<T, Count>& elements)
{
    using Bits = WideUnit<Array<T, Count>>;
    if constexpr (sizeof(T) == 1) {
        // Three instructions for four bytes, where the compiler would shift and mask.
        Array<uint32_t, Count / 4> parts;
        XCUDEV_UNROLL
        for (int i = 0; i < Count; i += 4)
            parts[i / 4] = __byte_perm(__byte_perm(elements[i], elements[i + 1], 0x40),
                                       __byte_perm(elements[i + 2], elements[i + 3], 0x40), 0x5410);
        *reinterpret_cast<Bits*>(target) = bitCast<Bits>(parts);
    } else {
        *reinterpret_cast<Bits*>(target) = bitCast<Bits>(elements);
    }
}

/// Calls `step` with each slot as a constant, over and over, until it returns false.
template <class Step, int... Slots>
__device__ void cycle(std::integer_sequence<int, Slots...> /*slots*/, const Step& step)
{
    while ((step(std::integral_constant<int, Slots>()) && ...)) {
    }
}

/// The block fetches all its source first, so that no step waits for global memory. Then it walks down the source's
/// rows, and after each makes the rows of the result that end there.
template <class Scheme, int Owned, bool Aligned, class T = typename Scheme::Element>
__global__ void __launch_bounds__(threads) walkKernel(Scheme scheme, Resizing<T> job, int rowsPerBlock, int tileStep)
{
    extern __shared__ Word tileWords[];
    __shared__ RowTaps<Scheme> rowTaps[tuning::walkMaxRows + 1];
    assumeBlockOf<threads>();

    const Area area =
        Area{tileColumn() * threads * Owned, tileRow() * rowsPerBlock, threads * Owned, rowsPerBlock}.clippedTo(
            job.dst.width, job.dst.height);
    const int4 outer = outerTaps(scheme, job, area);
    const Area source = sourceArea<Scheme>(job, outer);
    const int lead = misalignment(job.src.bytes(source.x, source.y) - (source.y - outer.z) * tileStep, wordBytes);
    auto* const tile = reinterpret_cast<uint8_t*>(tileWords);
    awaitEarlierWork();
    if (area.height <= 0)
        return;
    startLoad(job.src, source, TileView<T>{tile + lead, tileStep}.from(0, source.y - outer.z));

    const int thread = int(threadIdx.x);
    if (thread <= area.height) {
        rowTaps[thread] = {scheme.at(job.y, area.y + thread)};
        rowTaps[thread].first = thread < area.height ? rowTaps[thread].first : INT_MAX;
    }
    // Spare threads of the last warp repeat the last columns, which spares a test in each row.
    const int wanted = area.width - thread * Owned;
    const int x = area.x + (Aligned ? lesser(thread * Owned, area.width - Owned) : thread * Owned);
    ColumnWindows<Scheme, Owned> windows(scheme, job, x, lead / int(sizeof(T)) - source.x);
    finishLoads();
    extendRows<Scheme>(tile + lead, tileStep, source.width * int(sizeof(T)), outer.z, outer.w + Scheme::taps,
                       job.y.srcSize);
    if (__all_sync(allLanes, wanted <= 0) != 0)
        return;

    uint8_t* target = job.dst.bytes(x, area.y);
    auto row = unsigned(__cvta_generic_to_shared(tile));
    const RowTaps<Scheme>* next = rowTaps;
    RowTaps<Scheme> down = *next;
    int first = outer.z - (Scheme::taps - 1);
    cycle(std::make_integer_sequence<int, Scheme::taps>(), [&](auto slot) {
        asm volatile("" : "+r"(row)); // Kept whole, it goes in a register that a load adds for free.
        windows.filter(slot.value, static_cast<const T*>(__cvta_shared_to_generic(row)));
        XCUDEV_NO_UNROLL
        for (; __all_sync(allLanes, down.first == first) != 0; down = *++next, target += job.dst.step) {
            const Array<T, Owned> results = windows.results(slot.value, down);
            if constexpr (Aligned) {
                storeWhole(target, results);
            } else {
                XCUDEV_UNROLL
                for (int i = 0; i < Owned; ++i)
                    if (i < wanted)
                        reinterpret_cast<T*>(target)[i] = results[i];
            }
        }
        row += tileStep;
        return ++first <= outer.w;
    });
}

/// For shrinking where a tile would hold much that is read once or never: a thread reads the taps of one column from
/// global memory, a batch of rows at a time.
template <class Scheme, class T = typename Scheme::Element>
__global__ void __launch_bounds__(threads) sparseKernel(Scheme scheme, Resizing<T> job, int rowsPerBlock)
{
    constexpr int batch = Scheme::taps <= 2 ? tuning::sparseBatch : 1;
    struct Row {
        Array<const T*, Scheme::taps> starts;
        decltype(Scheme::Placed::weights) weights;
    };
    __shared__ Row rows[tuning::sparseRows];

    const int thread = int(threadIdx.x);
    const int x = tileColumn() * threads + thread;
    const int top = tileRow() * rowsPerBlock;
    if (thread < rowsPerBlock) {
        const auto down = scheme.at(job.y, lesser(top + thread, job.dst.height - 1));
        rows[thread].weights = down.weights;
        XCUDEV_UNROLL
        for (int k = 0; k < Scheme::taps; ++k)
            rows[thread].starts[k] = &job.src(0, scheme.inside(down.first + k, job.y.srcSize));
    }
    const auto column = scheme.column(job, lesser(x, job.dst.width - 1));
    const int count = x < job.dst.width ? lesser(rowsPerBlock, job.dst.height - top) : 0;
    __syncthreads();
    awaitEarlierWork();

    uint8_t* target = job.dst.bytes(x, top);
    XCUDEV_NO_UNROLL
    for (int y = 0; y < count; y += batch) {
        Array<T, batch> results;
        XCUDEV_UNROLL
        for (int i = 0; i < batch; ++i) {
            Array<typename Scheme::Sum, Scheme::taps> sums;
            XCUDEV_UNROLL
            for (int k = 0; k < Scheme::taps; ++k)
                sums[k] = scheme.filterRow(inGlobalMemory(rows[y + i].starts[k]), column);
            results[i] = scheme.down(sums, rows[y + i].weights);
        }
        XCUDEV_UNROLL
        for (int i = 0; i < batch; ++i, target += job.dst.step)
            if (y + i < count)
                *reinterpret_cast<T*>(target) = results[i];
    }
}

/// The most source pixels that `count` neighbours in the result can read, those of the border included.
int sourcePixels(const ResizeAxis& axis, int count, int taps)
{
    // One for the fraction, and one for positions that are rounded to floats.
    constexpr int slack = 2;
    const double step = std::max(axis.step, double(axis.srcSize) / axis.dstSize);
    return static_cast<int>(
        std::min(std::ceil((count - 1) * step) + taps + slack, double(axis.srcSize + 2 * taps + slack)));
}

/// As many rows as spread a thread's set-up, while there are blocks enough to fill the GPU and `fits` allows.
template <class Scheme, class Fits>
int rowsPerBlock(int blocksAcross, int height, int most, const Fits& fits)
{
    const int wanted = Scheme::taps > 5 ? tuning::walkBlocksWantedForManyTaps : tuning::walkBlocksWanted;
    int rows = most;
    while (rows > tuning::walkMinRows && (!fits(rows) || int64_t{blocksAcross} * ceilDiv(height, rows) < wanted))
        rows -= tuning::walkMinRows;
    return rows;
}

/// False if the source of even a few rows is too large for a tile.
template <int Owned, bool Aligned, class Scheme, class T>
bool launchWalk(const Scheme& scheme, const Resizing<T>& job, cudaStream_t stream)
{
    constexpr size_t limit = tuning::walkTileBytes;
    const int pixels = sourcePixels(job.x, ceilDiv(threads * Owned - 1, job.channels) + 1, Scheme::taps);
    const int step =
        mirrorTileStep(int(std::min(size_t(pixels) * job.channels * sizeof(T), limit))) + int(job.src.step % wordBytes);
    const auto tileBytes = [&](int rows) { return size_t(step) * sourcePixels(job.y, rows, Scheme::taps) + wordBytes; };
    const int across = ceilDiv(job.dst.width, threads * Owned);
    const int rows = rowsPerBlock<Scheme>(across, job.dst.height, tuning::walkMaxRows,
                                          [&](int count) { return tileBytes(count) <= limit; });
    if (tileBytes(rows) > limit)
        return false;
    launchEarly(walkKernel<Scheme, Owned, Aligned>,
                {tileGrid(across, ceilDiv(job.dst.height, rows)), threads, tileBytes(rows)}, stream, scheme, job, rows,
                step);
    return true;
}

/// A thread owns 32 bits of each row of the result. It owns 64 if it has few taps and the source grows, so that
/// neighbouring threads still read neighbouring banks.
template <class Scheme, class T>
bool launchWidestWalk(const Scheme& scheme, const Resizing<T>& job, cudaStream_t stream)
{
    const auto dividesInto = [&](size_t bytes) {
        return (reinterpret_cast<uintptr_t>(job.dst.data) | job.dst.step | job.dst.width * sizeof(T)) % bytes == 0;
    };
    constexpr int owned = greater<int>(4 / sizeof(T), 1);
    if constexpr (Scheme::taps <= 2 && sizeof(T) <= 4) {
        if (job.x.step <= tuning::walkWideStep && dividesInto(8))
            return launchWalk<2 * owned, true>(scheme, job, stream);
    }
    if constexpr (owned > 1) {
        if (!dividesInto(4))
            return launchWalk<owned, false>(scheme, job, stream);
    }
    return launchWalk<owned, true>(scheme, job, stream);
}

template <class Scheme, class T>
void launchResize(const Scheme& scheme, const Resizing<T>& job, cudaStream_t stream)
{
    // A tile pays where it spares loads: for narrow elements, and for those that several taps share.
    const bool readOnce = sizeof(T) >= 4 && Scheme::taps <= 2 && job.y.step >= 1;
    if (!readOnce && launchWidestWalk(scheme, job, stream))
        return;
    const int across = ceilDiv(job.dst.width, threads);
    const int rows =
        rowsPerBlock<Scheme>(across, job.dst.height, tuning::sparseRows, [](int /*count*/) { return true; });
    launchEarly(sparseKernel<Scheme>, {tileGrid(across, ceilDiv(job.dst.height, rows)), threads}, stream, scheme, job,
                rows);
}

} // namespace

void runOnGpu(const TapJob& job, cudaStream_t stream)
{
    dispatch(job, [&](const auto& scheme, const auto& resizing) { launchResize(scheme, resizing, stream); });
}

} // namespace cv::xcuda
