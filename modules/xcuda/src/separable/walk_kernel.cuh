#pragma once

#include "opencv2/xcudev/block/tile_copy.cuh"
#include "runtime/block_finish.cuh"
#include "runtime/launch.cuh"
#include "separable/column_groups.cuh"
#include "separable/plan.hpp"

// Resizing where taps are shared: a thread walks down its columns, and keeps filtered rows in registers.

namespace cv::xcuda::core::walk {

constexpr int threads = warps * lanes;

/// The shuffle tells the compiler that all lanes agree.
__device__ __forceinline__ int ownWarp()
{
    return __shfl_sync(allLanes, int(threadIdx.x / lanes), 0);
}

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

/// Aligned so that few instructions load it from shared memory.
template <class Value>
struct alignas(wordBytes) InWords : Value {
};

/// A group of columns in an odd number of words, so that neighbouring lanes read theirs from different banks.
template <class Group>
union PaddedGroup {
    Group group;
    Word words[ceilDiv(sizeof(Group), wordBytes) | 1];
};

/// A thread's columns, and a window of filtered source rows for each. So it filters each source row once. Rows take
/// the window's slots in turn; slots are known when compiling, so the window stays in registers.
template <class Scheme, class Group, int Owned>
struct ColumnWindows {
    static constexpr int taps = Scheme::taps;
    using Sum = typename Scheme::Sum;

    Array<Group, Owned / Group::size> groups;
    Array<Array<Sum, taps>, Owned> windows;

    __device__ void filter(int slot, const typename Scheme::Element* row)
    {
        XCUDEV_UNROLL
        for (int first = 0; first < Owned; first += Group::size) {
            const auto sums = groups[first / Group::size].filter(row);
            XCUDEV_UNROLL
            for (int i = 0; i < Group::size; ++i)
                windows[first + i][slot] = sums[i];
        }
    }

    __device__ Array<Sum, Owned> down(int newestSlot, const typename Scheme::Row& row) const
    {
        Array<Sum, Owned> results;
        XCUDEV_UNROLL
        for (int i = 0; i < Owned; ++i) {
            Array<Sum, taps> sums;
            XCUDEV_UNROLL
            for (int k = 0; k < taps; ++k)
                sums[k] = windows[i][(newestSlot + 1 + k) % taps];
            results[i] = Scheme::down(sums, row.weights);
        }
        return results;
    }
};

/// Fills the rows of a tile that lie above or below the image. The tile starts at row `top`.
template <class Scheme>
__device__ void extendRows(uint8_t* tile, int step, int rowBytes, int top, int bottom, int imageRows)
{
    if (top >= 0 && bottom <= imageRows)
        return;
    const auto fill = [&](int first, int end) {
        XCUDEV_NO_UNROLL
        for (int row = first; row < end; ++row) {
            const uint8_t* from = tile + (Scheme::inside(row, imageRows) - top) * step;
            cudev::blockCopy(from, from + rowBytes, tile + (row - top) * step);
        }
    };
    fill(top, lesser(bottom, 0));
    fill(greater(top, imageRows), bottom);
    __syncthreads();
}

template <class Scheme, int Count, class T = typename Scheme::Element>
__device__ void storeWhole(uint8_t* target, const Array<typename Scheme::Sum, Count>& sums)
{
    constexpr int atOnce = sizeof(T) == 1 ? 4 : 1;
    Array<std::conditional_t<sizeof(T) == 1, uint32_t, T>, Count / atOnce> parts;
    XCUDEV_UNROLL
    for (int i = 0; i < Count; i += atOnce) {
        if constexpr (sizeof(T) == 1)
            parts[i / atOnce] = Scheme::roundFour(&sums[i]);
        else
            parts[i] = Scheme::round(sums[i]);
    }
    using Bits = WideUnit<decltype(parts)>;
    *reinterpret_cast<Bits*>(target) = bitCast<Bits>(parts);
}

/// Calls `step` with each slot as a constant, over and over, until it returns false.
template <class Step, int... Slots>
__device__ void cycle(std::integer_sequence<int, Slots...> /*slots*/, const Step& step)
{
    while ((step(std::integral_constant<int, Slots>()) && ...)) {
    }
}

struct Tiling {
    int rowsPerWarp;
    int step; ///< Of the source's tile, before an image's own misalignment is added.
    unsigned firstBlocks;

    /// A warp's rows, with one entry before them and one after.
    XCUDEV_INLINE int entriesPerWarp() const { return rowsPerWarp + 2; }
    XCUDEV_INLINE int rowEntries() const { return warps * entriesPerWarp(); }
};

/// The block fetches all its source first, so that no step waits for global memory. Then a warp walks down the
/// source's rows, and after each makes the rows of the result that end there.
template <class Scheme, Columns Own, class Finishes, class T = typename Scheme::Element>
__global__ void __launch_bounds__(threads, residentBlocks(Own, Scheme::taps, sizeof(T)))
    walkKernel(TileGrid grid, Scheme scheme, Resizings<T> jobs, const __grid_constant__ Finishes finishes,
               Tiling tiling)
{
    using Row = InWords<typename Scheme::Row>;
    using Group = std::conditional_t<Own == Columns::Quads, ByteQuad<Scheme>, SingleColumn<Scheme>>;
    constexpr int owned = countOf(Own, Scheme::taps, sizeof(T));
    constexpr bool sideBySide = areSideBySide(Own);
    constexpr int width = lanes * owned;
    constexpr int groupCount = owned / Group::size;
    extern __shared__ Word rowsAndTile[];
    __shared__ PaddedGroup<Group> groups[groupCount][lanes];
    assumeBlockOf<threads>();

    const auto block = grid.own(jobs, TargetsOf<Finishes>{finishes});
    const Tile& place = block.tile;
    const Resizing<T>& job = block.source;
    const BlockFinish<Finishes> finish(finishes, place.item, block.target);
    const int tileStep = tiling.step + int(job.src.step % wordBytes);
    const int height = warps * tiling.rowsPerWarp;
    const Area area =
        Area{place.column * width, place.row * height, width, height}.clippedTo(job.width(), job.height());
    const int4 outer = outerTaps(scheme, job, area);
    const Area source = sourceArea<Scheme>(job, outer);
    const int lead = misalignment(job.src.bytes(source.x, source.y) - (source.y - outer.z) * tileStep, wordBytes);
    auto* const rows = reinterpret_cast<Row*>(rowsAndTile);
    auto* const tile = reinterpret_cast<uint8_t*>(rows + tiling.rowEntries());
    if (grid.isAmongFirst(tiling.firstBlocks))
        prefetch(job.src, source);

    const int lane = int(threadIdx.x % lanes);
    const int warp = ownWarp();
    // Spare lanes repeat the last columns, which spares a test in each row.
    const int x = area.x + (sideBySide ? lesser(lane * owned, area.width - owned) : lane);
    constexpr int apart = sideBySide ? 1 : lanes;
    XCUDEV_UNROLL
    for (int i = warp; i < groupCount; i += warps)
        groups[i][lane].group = Group::of(scheme, job, lesser(x + i * Group::size * apart, job.width() - 1),
                                          lead / int(sizeof(T)) - source.x);
    const int top = area.y + warp * tiling.rowsPerWarp;
    const int count = lesser(tiling.rowsPerWarp, job.height() - top);
    Row* const entries = rows + warp * tiling.entriesPerWarp();
    XCUDEV_NO_UNROLL
    for (int i = lane; i <= count; i += lanes) {
        // A row's weights go with the start of the next, so the loop below knows early whether it goes on.
        const auto row = scheme.row(job.y, top + i);
        entries[i].first = i < count ? row.first : INT_MAX;
        entries[i + 1].weights = row.weights;
    }

    // Taking the taps before the source is loaded saves time after it, and costs registers.
    constexpr bool preparesEarly = Scheme::taps <= 2 && sizeof(T) == 1;
    // False for a warp that has no rows.
    const auto load = [&] {
        awaitEarlierWork();
        startLoad(job.src, source, TileView<T>{tile + lead, tileStep}.from(0, source.y - outer.z));
        awaitLoads();
        extendRows<Scheme>(tile + lead, tileStep, source.width * int(sizeof(T)), outer.z, outer.w + Scheme::taps,
                           job.y.srcSize);
        return count > 0;
    };
    if constexpr (preparesEarly)
        __syncthreads();
    else if (!load())
        return;
    ColumnWindows<Scheme, Group, owned> own{};
    XCUDEV_UNROLL
    for (int i = 0; i < groupCount; ++i)
        own.groups[i] = groups[i][lane].group;
    uint8_t* target = finish.plain().data + unsigned(top) * finish.plain().step + unsigned(x) * sizeof(T);
    int y = top;
    // Found anew, it stays in a register of the whole warp, through which loads are cheaper.
    const Row* next = rows + ownWarp() * tiling.entriesPerWarp();
    int upcoming = next->first;
    const int last = __shfl_sync(allLanes, next[greater(count, 1) - 1].first, 0);
    Row down = *++next;
    const int start = lesser(__shfl_sync(allLanes, upcoming, 0), job.y.srcSize - 1);
    auto row = unsigned(__cvta_generic_to_shared(tile)) + (start - outer.z) * tileStep;
    if (preparesEarly && !load())
        return;

    int first = start - (Scheme::taps - 1);
    cycle(std::make_integer_sequence<int, Scheme::taps>(), [&](auto slot) {
        asm volatile("" : "+r"(row)); // Kept whole, it goes in a register that a load adds for free.
        own.filter(slot.value, static_cast<const T*>(__cvta_shared_to_generic(row)));
        XCUDEV_NO_UNROLL
        for (; __all_sync(allLanes, upcoming == first) != 0; down = *++next, target += finish.plain().step, ++y) {
            upcoming = down.first;
            const auto sums = own.down(slot.value, down);
            if constexpr (sideBySide) {
                storeWhole<Scheme>(inGlobalMemory(target), sums);
            } else {
                Array<Pixel<T, 1>, owned> values;
                XCUDEV_UNROLL
                for (int i = 0; i < owned; ++i) {
                    values[i] = {Scheme::round(sums[i])};
                    if (finish.isPlain() && x + i * apart < job.width())
                        reinterpret_cast<T*>(inGlobalMemory(target))[i * apart] = values[i][0];
                }
                if (!finish.isPlain())
                    finish.storeEach(x, y, {apart, 0}, ceilDiv(job.width() - x, apart), values);
            }
        }
        row += tileStep;
        return ++first <= last;
    });
}

template <Columns Own = Columns::Quads, class Scheme, class Finishes>
void launch(Execution& on, const ResizeJob& job, const Scheme& scheme, const Finishes& finishes, const TapPlan& plan)
{
    using T = typename Scheme::Element;
    if constexpr (Own != Columns::FewApart) {
        if (plan.columns != Own)
            return launch<Columns(int(Own) + 1)>(on, job, scheme, finishes, plan);
    }
    if constexpr (isCompiled(Own, Scheme::taps, sizeof(T), takesByteQuads<Scheme>) &&
                  (canStorePlainly<Finishes> || !areSideBySide(Own))) {
        const Tiling tiling{plan.rows, plan.tileStep, unsigned(on.device().firstBlocks())};
        const TileGrid grid =
            tileGrid(on, job.dst, job.group, {lanes * countOf(Own, Scheme::taps, sizeof(T)), warps * plan.rows},
                     job.src.channels());
        const size_t bytes = tiling.rowEntries() * sizeof(InWords<typename Scheme::Row>) + plan.tileBytes;
        core::launch(on, walkKernel<Scheme, Own, Finishes>, {grid.blocks(), threads, bytes}, grid, scheme, job.as<T>(),
                     finishes, tiling);
    }
}

} // namespace cv::xcuda::core::walk
