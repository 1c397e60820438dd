#pragma once

#include "opencv2/xcudev/core/one_of.hpp"
#include "runtime/block_finish.cuh"
#include "runtime/launch.cuh"
#include "separable/banded_bytes.cuh"
#include "separable/banded_plan.hpp"
#include "separable/banded_reals.cuh"
#include "separable/banded_stage.cuh"
#include "separable/banded_store.cuh"

namespace cv::xcuda::core {

/// What a launch's blocks read beside their items.
struct BandedBuffers {
    uint8_t* scratch;
    int firstItem;         ///< Whose scratch comes first.
    const int* precisions; ///< For PyTorch's weights: two for each item, or for all if they are alike.
    int channelBytes;
};

/// What a block knows of its region of one item, in shared memory, and the steps that need nothing else. Those are out
/// of line, so that the loops that call them stay short.
template <class Sums, class Items>
struct BandedState : BandedLayout {
    using Arithmetic = Sums;
    using Value = typename Arithmetic::Value;
    using Between = typename Arithmetic::Between;
    static constexpr int mostChannels = NumberSizes::of<Arithmetic>().mostChannels();

    Arithmetic arithmetic;
    PerAxis<Range> share; ///< Of the target, for its padding. It is counted as results are.
    PerAxis<Range> own;   ///< The block's region of the window.
    bool isTaken;

    decltype(std::declval<Items>().source(0)) source;
    decltype(std::declval<Items>().finish(0)) finish;
    Frame frame;    ///< With no data unless the source is interleaved.
    Range channels; ///< The block's own.
    PixelType type;
    int pixelBytes;
    Array<float, 4> outside;
    Array<Quad<int>, 2> halves; ///< What each pass's sums start from. One load hands them to a matrix instruction.

    __device__ __forceinline__ static BandedState& get()
    {
        __shared__ SharedSlot<BandedState> slot;
        return slot.value();
    }

    /// Four warps each prepare a part. False if the item is another launch's.
    __device__ static bool prepare(const Items& items, const BandedLaunch& launch, const BandedBuffers& buffers,
                                   const Tile& place)
    {
        BandedState& s = get();
        if (launch.itemsAreAlike) {
            constexpr int words = sizeof(BandedLayout) / sizeof(int);
            XCUDEV_NO_UNROLL
            for (int i = int(threadIdx.x); i < words; i += bandedThreads)
                reinterpret_cast<int*>(static_cast<BandedLayout*>(&s))[i] =
                    reinterpret_cast<const int*>(&launch.layout)[i];
            __syncthreads();
        }
        if (threadIdx.x == 0) {
            s.isTaken = launch.itemsAreAlike || planItem(items, launch, place.item);
            XCUDEV_UNROLL
            for (int axis = 0; axis < 2 && s.isTaken; ++axis) {
                const Range target{-s.item.corner[axis], s.item.size[axis] - s.item.corner[axis]};
                const int index = axis == alongX ? place.column : place.row;
                const auto part = [](int begin, int size, int number) {
                    return Range{begin + number * size, begin + (number + 1) * size};
                };
                s.share[axis] =
                    part(target.begin, launch.share[axis], axis == alongX ? index : index - launch.firstSharingRow)
                        .within(target);
                s.own[axis] = part(s.item.divided(axis).begin, launch.region[axis], index).within(s.item.window[axis]);
            }
        } else if (threadIdx.x == lanes) {
            s.source = items.source(place.item);
            s.frame = {};
            visitInterleaved([&](const auto& source) { s.frame = source.frame; });
            s.channels = Range{0, items.type.channels}.part(int(blockIdx.z) * mostChannels, mostChannels);
            s.type = items.type;
            s.pixelBytes = items.type.channels * buffers.channelBytes;
            s.outside = items.outside;
        } else if (threadIdx.x == 3 * lanes && launch.itemsAreAlike) {
            s.arithmetic = Arithmetic::of(launch.method);
        } else if (threadIdx.x == 2 * lanes) {
            s.finish = items.finish(place.item);
            if constexpr (sumsIntegers<Arithmetic>) {
                constexpr int first = decltype(Arithmetic::roundFirst)::half,
                              second = decltype(Arithmetic::roundSecond)::half;
                s.halves = {{{{{first, first, first, first}}}, {{{second, second, second, second}}}}};
            }
        }
        __syncthreads();
        return s.isTaken;
    }

    __device__ bool hasPadding() const
    {
        const auto shown = [&](int axis) { return share[axis].within(item.window[axis]).size(); };
        return shown(alongX) * shown(alongY) < share[alongX].size() * share[alongY].size();
    }

    /// That a tile has room for.
    __device__ int tileChannels() const { return lesser(type.channels, int{mostChannels}); }

    template <class Visitor>
    __device__ __forceinline__ static void visitInterleaved(const Visitor& visit)
    {
        visitHeld(get().source, [&](const auto& source) {
            if constexpr (std::is_base_of_v<InterleavedSource, std::decay_t<decltype(source)>>)
                visit(source);
        });
    }

    __device__ static Span& spanOf(int axis, int result)
    {
        return inShared<Span>(get().spans[axis] + (result - get().own[axis].begin) * int(sizeof(Span)));
    }

    /// A warp takes 32 results of one axis at a time.
    __device__ __attribute__((noinline)) static void findSpans()
    {
        const BandedState& s = get();
        const int lane = int(threadIdx.x % lanes);
        const int across = roundUp(s.own[alongX].size(), lanes);
        XCUDEV_NO_UNROLL
        for (int task = warpInBlock() * lanes; task < across + s.own[alongY].size(); task += bandedThreads) {
            const int axis = task < across ? alongX : alongY;
            const AxisWeights& weights = s.item.axes[axis];
            const int first = s.own[axis].begin + task - axis * across;
            const int i = lesser(first + lane, s.own[axis].end - 1);
            Span span = weights.openSpan(i);
            if constexpr (Arithmetic::takes(Rule::Widening)) {
                const int parts = first + lane == i && axis != s.skipped ? weights.partsOfTotal(i) : 0;
                if (parts == 1)
                    span.total = weights.template partOfTotal<Arithmetic>(i, 0, 1);
                XCUDEV_NO_UNROLL
                for (unsigned left = __ballot_sync(allLanes, parts > 1); left != 0; left &= left - 1) {
                    const int owner = __ffs(int(left)) - 1;
                    const double part = weights.template partOfTotal<Arithmetic>(first + owner, lane, lanes);
                    XCUDEV_NO_UNROLL
                    for (int other = 0; other < lanes; ++other) {
                        const double next = __shfl_sync(allLanes, part, other);
                        span.total += lane == owner ? next : 0;
                    }
                }
            }
            if (first + lane == i)
                spanOf(axis, i) = axis == s.skipped ? Span{{i, i + 1}, span.total} : span;
        }
    }

    __device__ static Band bandOf(int axis, Range results, Range chunk)
    {
        const BandedState& s = get();
        return {s.spans[axis] + (results.begin - s.own[axis].begin) * int(sizeof(Span)),
                s.groups[axis],
                s.bands[axis],
                s.bandTaps[axis],
                results,
                chunk,
                0,
                true,
                true};
    }

    __device__ static Range sourcesOf(int axis, Range results)
    {
        return {spanOf(axis, results.begin).begin, spanOf(axis, results.end - 1).end};
    }

    template <int Axis>
    __device__ __attribute__((noinline)) static void fillBand(Range results, Range chunk)
    {
        const BandedState& s = get();
        const AxisWeights& weights = s.item.axes[Axis];
        const Band band = bandOf(Axis, results, chunk);
        if constexpr (!sumsIntegers<Arithmetic>)
            reals::fillBand(s.arithmetic, weights, band);
        else if (s.stages == 0)
            bytes::fillBand<bytes::TileFragments<Axis>>(s.arithmetic, weights, band);
        else if (Axis == alongX && s.type.channels == 4)
            bytes::fillBand<bytes::StreamFragments<Axis, Axis == alongX>>(s.arithmetic, weights, band);
        else
            bytes::fillBand<bytes::StreamFragments<Axis>>(s.arithmetic, weights, band);
    }

    /// The index of the first pixel of the frame's quad that has a column.
    __device__ static int quadAtOrBefore(int column)
    {
        return column - ((get().item.axes[alongX].boxStart + column) & (quad - 1));
    }

    __device__ staging::Interior interiorOf(Range columns, Range rows) const
    {
        const auto& [x, y] = item.axes.items;
        return {{{x.framed, y.framed}}, {{x.boxStart, y.boxStart}}, columns, rows};
    }

    __device__ __attribute__((noinline)) static void prefetch(Range columns, Range rows)
    {
        const BandedState& s = get();
        const staging::Interior interior = s.interiorOf(columns, rows);
        const Area area{interior.left * s.pixelBytes, interior.top, interior.inTile.width * s.pixelBytes,
                        interior.inTile.height};
        visitInterleaved([&](const auto& source) {
            Frame frame = source.frame;
            staging::prefetchArea(frame, area);
            if constexpr (std::is_same_v<decltype(source), const BlendedSlices&>) {
                XCUDEV_NO_UNROLL
                for (int k = 1; k < source.slices; ++k) {
                    frame.data += source.sliceStep;
                    staging::prefetchArea(frame, area);
                }
            }
        });
    }

    __device__ __attribute__((noinline)) static void stageRest(Range columns, Range rows, Area done)
    {
        const BandedState& s = get();
        visitHeld(s.source, [&](const auto& source) {
            staging::stageRest<Value>(source, s.item.axes, columns, rows, done, s.staged, s.channels, s.outside);
        });
    }

    __device__ __attribute__((noinline)) static void stage(Range columns, Range rows)
    {
        const BandedState& s = get();
        const staging::Interior interior = s.interiorOf(columns, rows);
        const bool isDone =
            interior.inTile.width > 0 && interior.inTile.height > 0 && visitHeld(s.source, [&](const auto& source) {
                return staging::stageInterior<Value>(source, interior, s.staged, s.channels);
            });
        if (!isDone || !interior.covers(columns, rows))
            stageRest(columns, rows, isDone ? interior.inTile : Area{});
    }

    /// Multiplies a tile's colours by their alpha, or else divides them. Ends with a barrier.
    template <bool Multiplies>
    __device__ __attribute__((noinline)) static void applyAlpha(TileShape tile, int width, int height)
    {
        constexpr int atOnce = sumsIntegers<Arithmetic> ? quad : 1;
        using Values = Pixel<Value, atOnce>;
        const int colours = get().channels.size() - 1;
        forEachCell(ceilDiv(width, atOnce), height, [&](int x, int y) {
            const Values alphas = inShared<Values>(tile.at<Value>(x * atOnce, y, colours));
            XCUDEV_UNROLL
            for (int c = 0; c < alphaChannel && c < colours; ++c) {
                Values& stored = inShared<Values>(tile.at<Value>(x * atOnce, y, c));
                Values values = stored;
                XCUDEV_UNROLL
                for (int i = 0; i < atOnce; ++i)
                    values[i] = Multiplies ? Arithmetic::premultiplied(values[i], alphas[i])
                                           : Arithmetic::straightened(values[i], alphas[i]);
                assignWhole(stored, values);
            }
        });
        __syncthreads();
    }

    /// Turns the sums of whole boxes into means. Ends with a barrier.
    __device__ __attribute__((noinline)) static void divideBoxes(Range columns, Range rows)
    {
        const BandedState& s = get();
        const BoxRounding box = s.arithmetic.box;
        const TileShape tile = s.finished;
        const int channels = s.channels.size();
        forEachColumn(columns.size() * channels, rows.size(), [&](int column, int firstRow, int rowsApart) {
            const int x = smallQuotient(column, channels);
            const double width = spanOf(alongX, columns.begin + x).total;
            const Span* spans = &spanOf(alongY, rows.begin);
            XCUDEV_NO_UNROLL
            for (int y = firstRow; y < rows.size(); y += rowsApart) {
                auto& value = inShared<Value>(tile.at<Value>(x, y, column - x * channels));
                value = box.mean(float(value), float(width * spans[y].total));
            }
        });
        __syncthreads();
    }

    /// Writes the tile between the passes, or else reads it. Ends with a barrier.
    __device__ __attribute__((noinline)) static void exchangeWithScratch(const BandedLaunch& launch, uint8_t* scratch,
                                                                         Range results, Range lines)
    {
        const BandedState& s = get();
        const Range kept = lines.within(launch.scratchLines);
        const bool inRows = s.item.first == alongX;
        const auto oriented = [&](int along, int line) { return inRows ? int2{along, line} : int2{line, along}; };
        const int2 near = oriented(0, kept.begin - lines.begin);
        const int2 far =
            oriented(results.begin - s.item.window[s.item.first].begin, kept.begin - launch.scratchLines.begin);
        const int2 size = oriented(results.size(), kept.size());
        const int planes = s.tileChannels() * int(sizeof(Between) / sizeof(Value));
        const TileShape tile = s.between, image = launch.scratch;
        const bool writes = launch.passes == Passes::First;
        const auto move = [&](auto unit) {
            using Unit = decltype(unit);
            constexpr int pixels = sizeof(Unit) / sizeof(Value);
            forEachColumn(ceilDiv(size.x, pixels) * planes, size.y, [&](int column, int firstRow, int rowsApart) {
                const int x = smallQuotient(column, planes);
                const int from = tile.at<Value>(near.x + x * pixels, near.y, column - x * planes);
                uint8_t* const to =
                    inGlobalMemory(scratch) + image.at<Value>(far.x + x * pixels, far.y, column - x * planes);
                const auto inTile = [&](int y) -> Unit& { return inShared<Unit>(from + y * tile.rowStep); };
                const auto inScratch = [&](int y) -> Unit& { return *reinterpret_cast<Unit*>(to + y * image.rowStep); };
                if (writes)
                    staging::moveRows<2>(
                        firstRow, size.y, rowsApart, [&](int y) { return inTile(y); },
                        [&](int y, Unit value) { inScratch(y) = value; });
                else
                    staging::moveRows<8>(
                        firstRow, size.y, rowsApart, [&](int y) { return inScratch(y); },
                        [&](int y, Unit value) { inTile(y) = value; });
            });
        };
        awaitEarlierWork();
        // A last word may reach past a block's columns, but must not be written over those of the next block.
        if (sumsIntegers<Arithmetic> &&
            (near.x | far.x | (writes && far.x + size.x < s.item.size[alongX] ? size.x : 0)) % quad == 0)
            move(std::conditional_t<sumsIntegers<Arithmetic>, uint32_t, Value>{});
        else
            move(Value{});
        __syncthreads();
    }

    /// From the tile's column `left` on.
    __device__ __attribute__((noinline)) static void store(TileShape tile, int left, Area results)
    {
        const BandedState& s = get();
        const Area area{s.item.corner[alongX] + results.x + left, s.item.corner[alongY] + results.y,
                        results.width - left, results.height};
        storing::store<Value>(s.finish, tile, left, area, s.channels, s.type);
    }

    /// Fills what the window leaves of the share, from a tile whose rows and quads are all in one place.
    __device__ __attribute__((noinline)) static void pad()
    {
        constexpr int copies = sumsIntegers<Arithmetic> ? wordBytes : 1;
        const BandedState& s = get();
        const TileShape flat{s.finished.offset, 0, 0};
        XCUDEV_NO_UNROLL
        for (int i = int(threadIdx.x); i < copies * s.channels.size(); i += bandedThreads)
            inShared<Value>(flat.at<Value>(i % copies, 0, i / copies)) = static_cast<Value>(s.outside[i / copies % 4]);
        __syncthreads();
        awaitEarlierWork();
        const auto [columns, rows] = s.share.items;
        const Range crossedColumns = s.item.window[alongX].within(columns);
        const Range crossedRows = s.item.window[alongY].within(rows);
        XCUDEV_NO_UNROLL
        for (int side = 0; side < 4; ++side) {
            const Area area = side == 0   ? areaOf(columns, {rows.begin, crossedRows.begin})
                              : side == 1 ? areaOf(columns, {crossedRows.end, rows.end})
                              : side == 2 ? areaOf({columns.begin, crossedColumns.begin}, crossedRows)
                                          : areaOf({crossedColumns.end, columns.end}, crossedRows);
            if (area.width > 0 && area.height > 0)
                store(flat, 0, area);
        }
        __syncthreads();
    }

private:
    __device__ __attribute__((noinline)) static bool planItem(const Items& items, const BandedLaunch& launch, int index)
    {
        const ItemResize resize = items.resize(index);
        if (!items.takes(resize, Arithmetic::summation))
            return false;
        BandedLayout& layout = get();
        layout.item = BandedItem::of(resize, Arithmetic::summation, launch.mayStream);
        layout.plan(Passes::Both, launch.region, NumberSizes::of<Arithmetic>(),
                    lesser(items.type.channels, int{mostChannels}), launch.budget);
        get().arithmetic = Arithmetic::of(resize.method);
        return true;
    }
};

} // namespace cv::xcuda::core
