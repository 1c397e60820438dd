#pragma once

#include "separable/banded_byte_stream.cuh"
#include "separable/banded_float_stream.cuh"

namespace cv::xcuda::core {

/// A block's loops over the tiles of its region, with the first pass along one axis.
///
/// With a number of `Channels`, it is for the common case: interleaved bytes, and one chunk to a tile. Its steps are
/// then in line, so that all that tiles have in common is worked out once.
template <class Arithmetic, class Items, int First, int Channels>
class BandedTiles {
    using State = BandedState<Arithmetic, Items>;
    using Value = typename Arithmetic::Value;
    using Between = typename Arithmetic::Between;
    static constexpr int second = 1 - First;
    static constexpr bool isCommon = Channels != anyChannels;

public:
    __device__ __attribute__((noinline)) static void run(const BandedLaunch& launch, uint8_t* scratch)
    {
        BandedTiles(launch, scratch).makeAll();
    }

private:
    __device__ __forceinline__ BandedTiles(const BandedLaunch& launch, uint8_t* scratch)
        : launch_(launch), scratch_(scratch), passes_(launch.passes), layout_(State::get()), own_(State::get().own),
          frame_(State::get().frame), channels_(isCommon ? Channels : State::get().tileChannels())
    {
    }

    __device__ __forceinline__ void makeAll()
    {
        const int end = sourcesOf(alongY, own_[alongY]).end;
        XCUDEV_NO_UNROLL
        for (int x = own_[alongX].begin; x < own_[alongX].end; x += layout_.tile[alongX]) {
            const Range columns = own_[alongX].part(x, layout_.tile[alongX]);
            const Range sourceColumns = sourcesOf(alongX, columns);
            XCUDEV_NO_UNROLL
            for (int y = own_[alongY].begin; y < own_[alongY].end; y += layout_.tile[alongY]) {
                const Range rows = own_[alongY].part(y, layout_.tile[alongY]);
                const Range sourceRows = sourcesOf(alongY, rows);
                if (passes_ != Passes::Second && layout_.isSimple)
                    State::prefetch(sourceColumns,
                                    Range{0, end}.part(y == own_[alongY].begin ? sourceRows.begin : sourceRows.end,
                                                       sourceRows.size() * (y == own_[alongY].begin ? 2 : 1)));
                if (First == alongX && layout_.item.copies)
                    stage(sourceColumns, sourceRows);
                else
                    filterTile({{columns, rows}}, {{sourceColumns, sourceRows}});
                if (passes_ != Passes::First)
                    finishTile(columns, rows);
            }
        }
    }

    __device__ __forceinline__ int spanOffset(int axis, int result) const
    {
        return layout_.spans[axis] + (result - own_[axis].begin) * int(sizeof(Span));
    }

    /// The pixels that some results read, from the start of a quad.
    __device__ __forceinline__ Range sourcesOf(int axis, Range results) const
    {
        const int begin = inShared<Span>(spanOffset(axis, results.begin)).begin;
        const bool aligns = axis == alongX && axis != layout_.skipped && !layout_.item.copies;
        return {begin - (aligns ? (layout_.item.axes[alongX].boxStart + begin) & (quad - 1) : 0),
                inShared<Span>(spanOffset(axis, results.end - 1)).end};
    }

    /// Calls `visit(band)` for each chunk along an axis, once its weights are being written. Tiles below one another
    /// have the same weights across.
    template <int Axis, class Visitor>
    __device__ __forceinline__ void forEachBand(Range results, Range sources, const Visitor& visit)
    {
        int begin = sources.begin;
        do {
            const Range chunk = isCommon ? sources : sources.part(begin, layout_.chunk[Axis]);
            if (Axis != layout_.skipped && (filled_[Axis].x != results.begin || filled_[Axis].y != begin))
                State::template fillBand<Axis>(results, chunk);
            filled_[Axis] = {results.begin, begin};
            visit(Band{spanOffset(Axis, results.begin), layout_.groups[Axis], layout_.bands[Axis],
                       layout_.bandTaps[Axis], results, chunk, layout_.partialSums[Axis], begin == sources.begin,
                       chunk.end == sources.end});
            begin = chunk.end;
        } while (!isCommon && begin < sources.end);
    }

    __device__ __forceinline__ void filterTile(const PerAxis<Range>& results, const PerAxis<Range>& sources)
    {
        forEachBand<second>(results[second], sources[second], [&](const Band& band) {
            if (passes_ != Passes::Second)
                forEachBand<First>(results[First], sources[First],
                                   [&](const Band& first) { filterLines(first, band.chunk); });
            if (passes_ != Passes::Both)
                State::exchangeWithScratch(launch_, scratch_, results[First], band.chunk);
            if (passes_ != Passes::First)
                pass<second, false>(band, layout_.between, layout_.finished, results[First].size());
        });
    }

    /// The first pass.
    __device__ __forceinline__ void filterLines(Band band, Range lines) const
    {
        TileShape target = layout_.between;
        const int sumsPerLine =
            roundUp(band.results.size(), groupResults) * channels_ * int(sizeof(typename Arithmetic::Weight));
        XCUDEV_NO_UNROLL
        for (int line = lines.begin; line < lines.end;
             line += layout_.piece, band.partialSums += layout_.piece * sumsPerLine) {
            const Range piece = lines.part(line, layout_.piece);
            if (!isCommon && First == alongX)
                State::prefetch(band.chunk, lines.part(piece.end, layout_.piece));
            First == alongX ? stage(band.chunk, piece) : stage(piece, band.chunk);
            pass<First, true>(band, layout_.staged, target, piece.size());
            target.offset = First == alongX ? target.at<Value>(0, layout_.piece) : target.at<Value>(layout_.piece, 0);
        }
    }

    /// Ends with a barrier.
    __device__ __forceinline__ void stage(Range columns, Range rows) const
    {
        awaitEarlierWork();
        if constexpr (isCommon) {
            const auto& [x, y] = layout_.item.axes.items;
            const staging::Interior interior({{x.framed, y.framed}}, {{x.boxStart, y.boxStart}}, columns, rows);
            const Spread spread(interior.inTile.width / quad,
                                (First == alongX ? layout_.piece : layout_.chunk[alongY]) >= 24);
            if (frame_.data == nullptr) {
                State::stage(columns, rows);
            } else {
                staging::stageBytes<Channels>(frame_, interior, spread, layout_.staged);
                if (!interior.covers(columns, rows))
                    State::stageRest(columns, rows, interior.inTile);
            }
        } else {
            State::stage(columns, rows);
        }
        __syncthreads();
        if constexpr (takesAlpha<Arithmetic> && Channels % 2 == 0) {
            if (layout_.item.byAlpha)
                State::template applyAlpha<true>(layout_.staged, columns.size(), rows.size());
        }
    }

    /// Ends with a barrier.
    template <int Along, bool IsFirst>
    __device__ __forceinline__ void pass(const Band& band, const TileShape& in, const TileShape& out, int lines) const
    {
        constexpr int limbs = Arithmetic::weightBytes;
        if constexpr (!sumsIntegers<Arithmetic>)
            reals::pass<Along, Value>(band, in, out, lines, channels_);
        else if constexpr (IsFirst)
            bytes::pass<Along, Value, Between, limbs, Channels>(band, in, out, lines, channels_,
                                                                State::get().arithmetic.roundFirst);
        else
            bytes::pass<Along, Between, Value, limbs, Channels>(band, in, out, lines, channels_,
                                                                State::get().arithmetic.roundSecond);
        __syncthreads();
    }

    /// Ends with a barrier.
    __device__ __forceinline__ void finishTile(Range columns, Range rows) const
    {
        const State& s = State::get();
        const TileShape tile = First == alongX && layout_.item.copies ? layout_.staged : layout_.finished;
        if constexpr (!sumsIntegers<Arithmetic>) {
            if (s.arithmetic.box.area != 0)
                State::divideBoxes(columns, rows);
        }
        if constexpr (takesAlpha<Arithmetic> && Channels % 2 == 0) {
            if (layout_.item.byAlpha)
                State::template applyAlpha<false>(tile, columns.size(), rows.size());
        }
        int stored = 0;
        if constexpr (isCommon && std::is_same_v<decltype(s.finish), StridedFinish>) {
            const Area area{layout_.item.corner[alongX] + columns.begin, layout_.item.corner[alongY] + rows.begin,
                            columns.size(), rows.size()};
            stored = storing::storeTileQuads<Channels>(s.finish, tile, area);
        }
        if (stored < columns.size())
            State::store(tile, stored, areaOf(columns, rows));
        __syncthreads();
    }

    const BandedLaunch& launch_;
    uint8_t* scratch_;
    Passes passes_;
    std::conditional_t<isCommon, const BandedLayout, const BandedLayout&> layout_; ///< A copy lies in registers.
    PerAxis<Range> own_;
    Frame frame_;
    int channels_;
    PerAxis<int2> filled_{{{INT_MIN, 0}, {INT_MIN, 0}}}; ///< The first result and the first pixel of each band.
};

template <class Arithmetic, class Items, int First>
__device__ __forceinline__ void makeTiles(const BandedLaunch& launch, uint8_t* scratch)
{
    // Fixed taps and areas seldom or never start along y.
    if constexpr (sumsIntegers<Arithmetic> && (First == alongX || Arithmetic::takes(Rule::Widening))) {
        const auto& s = BandedState<Arithmetic, Items>::get();
        switch (s.isSimple && s.frame.step <= UINT_MAX ? s.type.channels : anyChannels) {
        case 1: return BandedTiles<Arithmetic, Items, First, 1>::run(launch, scratch);
        case 3: return BandedTiles<Arithmetic, Items, First, 3>::run(launch, scratch);
        case 4: return BandedTiles<Arithmetic, Items, First, 4>::run(launch, scratch);
        default: break;
        }
    }
    BandedTiles<Arithmetic, Items, First, anyChannels>::run(launch, scratch);
}

template <class State>
__device__ __forceinline__ void stream()
{
    if constexpr (!std::is_integral_v<typename State::Value>)
        FloatStream<State>::run();
    else if (State::get().type.channels == 3)
        ByteStream<State, 3>::run();
    else if (State::get().type.channels == 1)
        ByteStream<State, 1>::run();
    else
        ByteStream<State, 4>::run();
}

template <class Arithmetic, class Items>
__global__ void __launch_bounds__(bandedThreads, bandedBlocks)
    bandedKernel(TileGrid grid, const __grid_constant__ Items items, const __grid_constant__ BandedLaunch launch,
                 BandedBuffers buffers)
{
    using State = BandedState<Arithmetic, Items>;
    if (items.areInMemory)
        awaitEarlierWork();
    const Tile place = grid.own(0, 0).tile;
    if (!State::prepare(items, launch, buffers, place))
        return;
    const State& s = State::get();
    if (s.hasPadding())
        State::pad();
    if (s.own[alongX].size() == 0 || s.own[alongY].size() == 0)
        return;
    State::findSpans();
    if (buffers.precisions != nullptr) {
        awaitEarlierWork();
        if (threadIdx.x < 2)
            State::get().item.axes[threadIdx.x].precision =
                buffers.precisions[(launch.itemsAreAlike ? 0 : 2 * place.item) + threadIdx.x];
    }
    __syncthreads();

    if constexpr (std::is_same_v<decltype(s.finish), StridedFinish> && Arithmetic::summation != Summation::Doubles) {
        if (s.stages != 0)
            return stream<State>();
    }
    const size_t part = size_t(place.item - buffers.firstItem) * gridDim.z + blockIdx.z;
    uint8_t* const scratch = buffers.scratch + part * launch.scratchBytes;
    if (Arithmetic::summation == Summation::TapBytes || s.item.first == alongX)
        makeTiles<Arithmetic, Items, alongX>(launch, scratch);
    else
        makeTiles<Arithmetic, Items, alongY>(launch, scratch);
}

/// A block finds PyTorch's precision for one axis of one item.
template <class Items>
__global__ void __launch_bounds__(1024)
    precisionKernel(const __grid_constant__ Items items, int firstItem, int* precisions)
{
    __shared__ SharedSlot<AxisWeights> axis;
    __shared__ int least;
    letNextKernelStart();
    if (items.areInMemory)
        awaitEarlierWork();
    if (threadIdx.x == 0) {
        const ItemResize resize = items.resize(firstItem + int(blockIdx.x / 2));
        axis.value() = BandedItem::of(resize, Summation::PillowBytes).axes[int(blockIdx.x % 2)];
        least = AxisWeights::fullPrecision;
    }
    __syncthreads();
    atomicMin(&least, axis.value().template torchPrecision<PillowBytes>(int(threadIdx.x), int(blockDim.x)));
    __syncthreads();
    awaitEarlierWork();
    if (threadIdx.x == 0)
        precisions[blockIdx.x] = least;
}

/// Null unless the step has PyTorch's weights.
template <class Items>
const int* findPrecisions(Execution& on, const Items& items, const BandedWork& work, const BandedStep& step)
{
    const bool alike = step.launch.itemsAreAlike;
    if (!items.asTorch)
        return nullptr;
    const int firstItem = alike && !step.items.empty() ? step.items.front() : 0;
    const int count = alike ? 1 : work.count;
    const ResizeMethod& method = work.resizeOf(firstItem).method;
    const int threads = roundUp(std::min(std::max({method.x.dstSize, method.y.dstSize, 1}), 1024), lanes);
    auto* precisions = reinterpret_cast<int*>(on.constantBytes(2 * sizeof(int) * count));
    launch(on, precisionKernel<Items>, {unsigned(2 * count), unsigned(threads)}, items, firstItem, precisions);
    return precisions;
}

/// Queues the banded passes, for any kind of items.
template <class Arithmetic, class Items>
void launchBanded(Execution& on, const Items& items, const BandedWork& work)
{
    const int channelParts = ceilDiv(items.type.channels, NumberSizes::of<Arithmetic>().mostChannels());
    BandedBuffers buffers{nullptr, 0, nullptr, int(items.type.channelBytes())};
    for (const BandedStep& step : planBanded(work, NumberSizes::of<Arithmetic>(), items, on.device())) {
        const BandedLaunch& planned = step.launch;
        if constexpr (std::is_same_v<Arithmetic, PillowBytes>) {
            if (planned.passes != Passes::Second)
                buffers.precisions = findPrecisions(on, items, work, step);
        }
        if (planned.passes == Passes::First) {
            buffers.firstItem = step.items.empty() ? 0 : step.items.front();
            const int count = step.items.empty() ? work.count : step.items.back() + 1 - buffers.firstItem;
            buffers.scratch = on.constantBytes(planned.scratchBytes * channelParts * count);
        }
        const bool haveOneSize = planned.itemsAreAlike || items.haveOneResultSize;
        const TileGrid grid = tileGrid(on, work.count, step.items, haveOneSize, [&](int item) {
            const Size size = work.resizeOf(item).result;
            return planned.itemsAreAlike
                       ? planned.blocks
                       : Size{ceilDiv(size.width, planned.share[alongX]), ceilDiv(size.height, planned.share[alongY])};
        });
        const dim3 blocks(grid.blocks().x, grid.blocks().y, channelParts);
        launch(on, bandedKernel<Arithmetic, Items>,
               {blocks, bandedThreads, size_t(planned.itemsAreAlike ? planned.layout.bytes : planned.budget)}, grid,
               items, planned, buffers);
    }
}

template <class Items>
void runBandedOnGpu(Execution& on, const Items& items, const BandedWork& work)
{
    visitArithmetic<Items::mayBeBytes>(work.summation,
                                       [&](auto arithmetic) { launchBanded<decltype(arithmetic)>(on, items, work); });
}

} // namespace cv::xcuda::core
