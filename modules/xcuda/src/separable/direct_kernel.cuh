#pragma once

#include "runtime/block_finish.cuh"
#include "separable/direct_linear.cuh"

namespace cv::xcuda::core::direct {

/// The block sends for all that its rows read at once, where its loads would fetch a few rows at a time.
template <class T, int N, class RowTaps>
__device__ void prefetchTaps(const ChannelsSource<T, N>& source, const ItemResize& item, const OwnColumns& own,
                             Range rows, const RowTaps* taps)
{
    constexpr int workers = threads / maxRows;
    const int thread = int(threadIdx.y * lanes + threadIdx.x);
    const int left = own.x - 2 * int(threadIdx.x) - item.placed.x;
    const auto columnAt = [&](int x) {
        return clampTo(item.box.x + int(float(clampTo(x, 0, item.placed.width)) * float(item.method.x.ratio)), 0,
                       source.width);
    };
    const int first = columnAt(left), pixels = columnAt(left + tileWidth) - first;
    const int pixelBytes = source.channels * int(sizeof(T));
    if (!rows.contains(own.tileTop + thread / workers) || pixels == 0 ||
        int64_t{pixels} * pixelBytes > mostPrefetchedBytes)
        return;
    XCUDEV_UNROLL
    for (const int row : taps[thread / workers].pixels.items)
        if (row >= 0)
            prefetchRow(source.data + unsigned(row) * source.step + size_t(first) * pixelBytes, pixels * pixelBytes,
                        thread % workers, workers);
}

/// The block finds its rows' taps once, and a thread its column's.
template <class Item, class Source>
__device__ void fillByTaps(const Item& item, const Source& source, const typename Source::Value& outside,
                           const BlobFinish& finish, const OwnColumns& own, void* room)
{
    auto* const rowTaps = static_cast<typename Item::RowTaps*>(room);
    const Area placed = item.resize.placed;
    const Range rows = Range{placed.y, placed.y + placed.height}.within({own.tileTop, own.bottom});
    if (const int y = own.tileTop + int(threadIdx.y * lanes + threadIdx.x); rows.contains(y))
        rowTaps[y - own.tileTop] = item.row(y);
    __syncthreads();
    if constexpr (Item::RowTaps::count <= 2 && !std::is_same_v<Source, Nv12Source>)
        prefetchTaps(source, item.resize, own, rows, rowTaps);
    awaitEarlierWork();
    const int left = own.x - int(threadIdx.x);
    XCUDEV_NO_UNROLL
    for (int x = left; x < lesser(left + tileWidth, finish.width); x += lanes) {
        const auto to = finish.channels<Source::Value::channels>(own.item, own.firstChannel, x);
        const bool isResized = Range{placed.x, placed.x + placed.width}.contains(x);
        const auto across = isResized ? item.column(x) : typename Item::ColumnTaps{};
        const auto pixelAt = [&](int y) {
            return isResized && rows.contains(y) ? Item::pixel(source, across, rowTaps[y - own.tileTop], outside)
                                                 : outside;
        };
        // With few taps, the loads of several rows are in flight together.
        constexpr int inFlight = Item::ColumnTaps::count <= 2 ? 4 / Item::ColumnTaps::count : 1;
        XCUDEV_NO_UNROLL
        for (int y = own.top; y < own.bottom; y += inFlight * rowsApart) {
            Array<typename Source::Value, inFlight> pixels;
            XCUDEV_UNROLL
            for (int i = 0; i < inFlight; ++i)
                pixels[i] = pixelAt(y + i * rowsApart);
            XCUDEV_UNROLL
            for (int i = 0; i < inFlight; ++i)
                if (y + i * rowsApart < own.bottom)
                    finish(to, y + i * rowsApart, pixels[i]);
        }
    }
}

/// `Items` are as for the banded passes, with a BlobFinish as their `target`.
template <class Source, class Items>
__global__ void __launch_bounds__(threads, 6) directKernel(BrickGrid grid, const __grid_constant__ Items items)
{
    using Value = typename Source::Value;
    constexpr int mostTaps = 8;
    __shared__ SharedSlot<ItemResize> planned;
    __shared__ SharedSlot<Array<FrameTaps<Taps<mostTaps>>, maxRows>> rowTaps;

    OwnColumns own(grid, items.target);
    if (items.areInMemory)
        awaitEarlierWork();
    if (threadIdx.x == 0 && threadIdx.y == 0)
        planned.value() = items.resize(own.item);
    __syncthreads();
    const ItemResize& item = planned.value();
    if (items.isBanded(item))
        return;

    for (;;) {
        const Source source = items.template sourceAs<Source>(own.item, own.firstChannel);
        const Value outside = items.template outsideAs<Value>(own.firstChannel);
        bool isDone = false;
        if constexpr (std::is_same_v<typename Value::Channel, uint8_t>) {
            isDone = takesByteLinear(item, items.target);
            if (isDone)
                fillByteLinear(item, source, outside, items.target, own);
        }
        if (!isDone)
            visitDirectItem<typename Value::Channel>(
                item, [&](const auto& direct) { fillByTaps(direct, source, outside, items.target, own, &rowTaps); });
        if (Value::channels > 1 || ++own.firstChannel == items.type.channels)
            return;
        __syncthreads();
    }
}

} // namespace cv::xcuda::core::direct
