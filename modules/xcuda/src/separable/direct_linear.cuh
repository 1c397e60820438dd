#pragma once

#include "opencv2/xcudev/block/tile_copy.cuh"
#include "separable/direct_item.hpp"
#include "separable/direct_tile.cuh"
#include "separable/shifted_column.cuh"

// The common case of network input: linear, on bytes, within the frame. Taps are found once for each row and column.

namespace cv::xcuda::core::direct {

constexpr int sourceRowsInFlight = 4;
constexpr int mostPrefetchedBytes = 2048; ///< Of a row. In a longer one, most lines hold no tap.

using ByteLinear = TapScheme<ByteLinearPlacement, ByteLinearArithmetic>;

__device__ inline ByteLinear schemeOf(const ItemResize& item)
{
    return linearScheme<uint8_t>(item.method.filter.rule == Rule::Overlap);
}

/// The two rows of the frame that a row of the result reads.
struct alignas(wordBytes) RowTaps {
    Array<unsigned, 2> rows;
    Array<float, 2> weights;
};

/// Rows of the padding take the nearest row's taps, so that they may be read with the others.
__device__ inline RowTaps rowTapsOf(const ItemResize& item, int y)
{
    const auto taps = schemeOf(item).row(item.method.y, clampTo(y - item.placed.y, 0, item.placed.height - 1));
    const auto row = [&](int index) { return unsigned(item.box.y + ByteLinear::inside(index, item.box.height)); };
    // A row with no weight is not worth its way from memory.
    return {{{row(taps.first), row(taps.first + (taps.weights[1] != 0 ? 1 : 0))}}, taps.weights};
}

/// The two columns of the frame that a column of the result reads.
struct ColumnTaps {
    int left, right;
    Array<uint32_t, 2> weights;

    __device__ ColumnTaps(const ItemResize& item, int x)
    {
        const auto taps = schemeOf(item).at(item.method.x, clampTo(x - item.placed.x, 0, item.placed.width - 1));
        left = item.box.x + ByteLinear::inside(taps.first, item.box.width);
        right = item.box.x + ByteLinear::inside(taps.first + 1, item.box.width);
        weights = taps.weights;
    }
};

/// Filters a row of any source, a pixel at a time.
template <class Source>
struct PixelColumn {
    static constexpr int channels = Source::Value::channels;

    Source source;
    ColumnTaps taps;

    __device__ Array<uint32_t, channels> operator()(unsigned row) const
    {
        return ByteLinear::acrossPixels<channels>({{source(taps.left, int(row)), source(taps.right, int(row))}},
                                                  taps.weights);
    }
};

/// Makes rows from `y` to `end`, several at a time so that their loads are in flight together. With one source row to
/// each, it takes twice as many.
template <int SourceRows, class Column, class Store>
__device__ void resizeRows(int& y, int end, const RowTaps* taps, const Array<Column, 2>& columns, const Store& store)
{
    constexpr int inFlight = sourceRowsInFlight / SourceRows;
    XCUDEV_NO_UNROLL
    for (; y < end; taps += inFlight * rowsApart) {
        Array<Array<Pixel<uint8_t, Column::channels>, 2>, inFlight> pixels;
        XCUDEV_UNROLL
        for (int i = 0; i < inFlight; ++i) {
            const RowTaps down = taps[i * rowsApart];
            XCUDEV_UNROLL
            for (int side = 0; side < 2; ++side) {
                const auto upper = columns[side](down.rows[0]);
                const auto lower = SourceRows == 2 ? columns[side](down.rows[1]) : upper;
                pixels[i][side] = ByteLinear::downPixel<Column::channels>({{upper, lower}}, down.weights);
            }
        }
        XCUDEV_UNROLL
        for (int i = 0; i < inFlight; ++i) {
            if (y < end) {
                store(y, pixels[i]);
                y += rowsApart;
            }
        }
    }
}

template <class Out, bool Wide, int N, class Column>
__device__ void fillColumns(const BlobFinish& finish, const OwnColumns& own, const Area placed, const RowTaps* taps,
                            bool oneRowEach, const Array<Column, 2>& columns, const Pixel<uint8_t, N>& outside)
{
    const PairStore<Out, N, Wide> store(finish, own);
    const auto resized = [&](int x) { return x >= placed.x && x < placed.x + placed.width; };
    int y = own.top;
    const auto pad = [&](int end) {
        XCUDEV_NO_UNROLL
        for (; y < end; y += rowsApart)
            store(y, Array<Pixel<uint8_t, N>, 2>{{outside, outside}});
    };

    if (resized(own.x) || resized(own.x + 1)) {
        pad(lesser(placed.y, own.bottom));
        const int end = lesser(placed.y + placed.height, own.bottom);
        if (Wide && oneRowEach)
            resizeRows<1>(y, end, taps + (y - own.tileTop), columns, store);
        else
            resizeRows<2>(y, end, taps + (y - own.tileTop), columns, store);
    }
    pad(own.bottom);

    // Where the padding starts between the two, one was made needlessly, and is put right.
    const int padded = resized(own.x) ? own.x + 1 : own.x;
    if (resized(own.x) != resized(own.x + 1) && padded < finish.width) {
        const auto to = finish.channels<N>(own.item, own.firstChannel, padded);
        XCUDEV_NO_UNROLL
        for (y = own.top; y < own.bottom; y += rowsApart)
            to.template store<Out>(unsigned(y) * finish.rowStep, outside);
    }
}

/// A warp prefetches all its rows at once, where its loads would fetch a few at a time. `begin` and `end` bound the
/// bytes of a row that a thread reads.
__device__ inline void prefetchRows(const ItemResize& item, const Frame& frame, const OwnColumns& own,
                                    const RowTaps* taps, int begin, int end)
{
    constexpr int workers = lanes / (maxRows / rowsApart);
    const int first = __shfl_sync(allLanes, begin, 0);
    const int bytes = __shfl_sync(allLanes, end, lanes - 1) - first;
    const int y = own.top + int(threadIdx.x / workers) * rowsApart;
    if (y >= item.placed.y && y < lesser(own.bottom, item.placed.y + item.placed.height) &&
        bytes <= mostPrefetchedBytes)
        prefetchRow(frame.bytes(first, int(taps[y - own.tileTop].rows[0])), bytes, int(threadIdx.x % workers), workers);
}

__device__ inline bool takesByteLinear(const ItemResize& item, const BlobFinish& finish)
{
    const Rule rule = item.method.filter.rule;
    return item.placed.width > 0 && (rule == Rule::Linear || rule == Rule::Overlap) &&
           item.box.liesIn(item.frame.width, item.frame.height) && finish.hasShortSteps();
}

template <class Source>
__device__ void fillByteLinear(const ItemResize& item, const Source& source, const typename Source::Value& outside,
                               const BlobFinish& finish, const OwnColumns& own)
{
    constexpr int channels = Source::Value::channels;
    constexpr int tapRows = maxRows + (sourceRowsInFlight - 1) * rowsApart;
    static_assert(tapRows <= lanes * rowsApart);
    __shared__ RowTaps rowTaps[tapRows];
    bool oneRow = true;
    if (const int i = int(threadIdx.y * lanes + threadIdx.x); i < tapRows) {
        rowTaps[i] = rowTapsOf(item, lesser(own.tileTop + i, own.bottom - 1));
        oneRow = rowTaps[i].rows[0] == rowTaps[i].rows[1];
    }
    const ColumnTaps left(item, own.x);
    const ColumnTaps right(item, own.x + 1);
    const bool oneRowEach = __syncthreads_and(int(oneRow)) != 0;
    constexpr bool isInterleaved = std::is_same_v<Source, ChannelsSource<uint8_t, channels>>;
    const Frame frame{source.data, source.step, source.width, source.height};
    if constexpr (isInterleaved)
        prefetchRows(item, frame, own, rowTaps, left.left * source.channels, right.right * source.channels + channels);
    awaitEarlierWork();
    if (own.x >= finish.width)
        return;

    const auto fill = [&](auto wide, const auto& columns) {
        const auto as = [&](auto value) {
            fillColumns<decltype(value), decltype(wide)::value>(finish, own, item.placed, rowTaps, oneRowEach, columns,
                                                                outside);
        };
        visitAmong<__half, float, uint8_t>(finish.depth, as);
    };
    if constexpr (channels > 1 && isInterleaved) {
        const auto wordsOf = [&](const ColumnTaps& taps) {
            return ShiftedColumn<channels>({frame.data, frame.step, frame.width * channels, frame.height},
                                           taps.left * channels, taps.right * channels, taps.weights);
        };
        const Array<ShiftedColumn<channels>, 2> columns{{wordsOf(left), wordsOf(right)}};
        if (columns[0].suits() && columns[1].suits())
            return finish.storesPairs ? fill(std::true_type{}, columns) : fill(std::false_type{}, columns);
    }
    const Array<PixelColumn<Source>, 2> columns{{{source, left}, {source, right}}};
    if constexpr (channels == 1 || !isInterleaved) {
        if (finish.storesPairs)
            return fill(std::true_type{}, columns);
    }
    fill(std::false_type{}, columns);
}

} // namespace cv::xcuda::core::direct
