#pragma once

#include "opencv2/xcudev/block/tile_layout.hpp"
#include "opencv2/xcudev/block/word_copy.cuh"
#include "opencv2/xcudev/core/border.hpp"
#include "opencv2/xcudev/core/image_view.hpp"

namespace cv::xcudev {

/// Pixels in shared memory.
template <class T>
struct TileView {
    using Value = T;

    uint8_t* data;
    int step;

    __device__ uint8_t* bytes(int x, int y) const
    {
        return data + int(unsigned(y) * step + unsigned(x) * unsigned(sizeof(T)));
    }
    __device__ T& operator()(int x, int y) const { return *reinterpret_cast<T*>(bytes(x, y)); }

    /// The same pixels, counted from (x, y).
    __device__ TileView from(int x, int y) const { return {bytes(x, y), step}; }
};

/// Lays a tile out in `storage` so that each pixel has the same place in its word as it has in the image.
/// Whole words can then be copied, however the area is aligned.
template <class T>
__device__ __forceinline__ TileView<T> mirrorTile(Word* storage, const ImageView<const T>& image, const Area& area)
{
    return {reinterpret_cast<uint8_t*>(storage) + misalignment(image.bytes(area.x, area.y), wordBytes),
            mirrorTileStep(area.width * int(sizeof(T))) + int(image.step % wordBytes)};
}

/// Waits until every load that the block has started is visible to all its threads.
__device__ __forceinline__ void awaitLoads()
{
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
}

/// Starts to copy an area inside the image to a mirrorTile; awaitLoads ends it.
/// Every thread of the block must call it with the same arguments.
template <class T>
__device__ __forceinline__ void startLoad(const ImageView<const T>& image, const Area& area, const TileView<T>& tile)
{
    detail::loadRows(
        {image.bytes(area.x, area.y), image.step, tile.data, tile.step, area.width * int(sizeof(T)), area.height},
        lesser(image.width - area.x - area.width, 2 * wordBytes) * int(sizeof(T)));
}

namespace detail {

/// Shares an area out among the block's threads, however thin it is. Calls `visit(x, firstRow, endRow, rowsApart)`.
template <class Visitor>
__device__ __forceinline__ void forEachColumnOf(const Area& area, const Visitor& visit)
{
    const int threads = int(cudev::Block::blockSize());
    const int thread = int(cudev::Block::threadLineId());
    const int shift = lesser(32 - __clz(area.width - 1), 31 - __clz(lesser(threads, lanes)));
    const int down = threads >> shift;
    XCUDEV_NO_UNROLL
    for (int x = thread & ((1 << shift) - 1); x < area.width && thread >> shift < down; x += 1 << shift)
        visit(area.x + x, area.y + (thread >> shift), area.y + area.height, down);
}

} // namespace detail

/// As startLoad, for an area that may reach or lie outside the image. Pixels there come from one of OpenCV's borders.
template <class T>
__device__ __forceinline__ void startLoad(const ImageView<const T>& image, const Area& area, const TileView<T>& tile,
                                          int borderMode, const T& borderValue)
{
    const Area inside = area.clippedTo(image.width, image.height);
    if (area.meets(image.width, image.height))
        startLoad(image, inside, tile.from(inside.x - area.x, inside.y - area.y));
    if (area.liesIn(image.width, image.height))
        return;

    // The words above spill over the image's edges, so they must land first.
    awaitLoads();
    const int left = clampTo(-area.x, 0, area.width);
    const int right = clampTo(image.width - area.x, 0, area.width);
    const int top = clampTo(-area.y, 0, area.height);
    const int bottom = clampTo(image.height - area.y, 0, area.height);
    const bool constant = borderIndex(-1, 1, borderMode) < 0;
    XCUDEV_NO_UNROLL
    for (int side = 0; side < 4; ++side) {
        const Area part = side == 0   ? Area{0, 0, area.width, top}
                          : side == 1 ? Area{0, bottom, area.width, area.height - bottom}
                          : side == 2 ? Area{0, top, left, bottom - top}
                                      : Area{right, top, area.width - right, bottom - top};
        if (part.width == 0 || part.height == 0)
            continue;
        if (constant) {
            detail::forEachColumnOf(part, [&](int x, int first, int end, int apart) {
                XCUDEV_NO_UNROLL
                for (int y = first; y < end; y += apart)
                    tile(x, y) = borderValue;
            });
            continue;
        }
        detail::forEachColumnOf(part, [&](int x, int first, int end, int apart) {
            const int column = borderIndex(area.x + x, image.width, borderMode);
            const bool hasColumn = unsigned(column - area.x) < unsigned(area.width);
            XCUDEV_NO_UNROLL
            for (int y = first; y < end; y += apart) {
                const int row = borderIndex(area.y + y, image.height, borderMode);
                // The tile most often has the pixel already.
                if (hasColumn && unsigned(row - area.y) < unsigned(area.height))
                    tile(x, y) = tile(column - area.x, row - area.y);
                else
                    tile(x, y) = image(column, row);
            }
        });
    }
}

/// Sends for a byte's line, so that it is in the L2 cache when it is loaded. That reads no values, so it may come
/// before awaitEarlierWork.
__device__ __forceinline__ void prefetchLine(const void* byte)
{
    asm volatile("prefetch.global.L2 [%0];" ::"l"(byte));
}

/// The same for the first `bytes` of a row. The caller is the `worker`th of `workers` that share the row.
__device__ __forceinline__ void prefetchRow(const uint8_t* row, int bytes, int worker = 0, int workers = 1)
{
    constexpr int lineBytes = 128;
    XCUDEV_NO_UNROLL
    for (int at = worker * lineBytes - misalignment(row, lineBytes); at < bytes; at += workers * lineBytes)
        prefetchLine(row + greater(at, 0));
}

/// The same for an area inside the image, by the whole block.
template <class T>
__device__ __forceinline__ void prefetch(const ImageView<const T>& image, const Area& area)
{
    XCUDEV_NO_UNROLL
    for (int y = int(cudev::Block::threadLineId()); y < area.height; y += int(cudev::Block::blockSize()))
        prefetchRow(image.bytes(area.x, area.y + y), area.width * int(sizeof(T)));
}

/// Waits for the block's writes to a tile, then copies it to an area inside the image, in words aligned to the image.
/// The tile needs a spare word after its last row. Every thread of the block must call it with the same arguments.
template <class T>
__device__ __forceinline__ void storeTile(const TileView<T>& tile, const ImageView<T>& image, const Area& area)
{
    __syncthreads();
    detail::storeRows(
        {image.bytes(area.x, area.y), image.step, tile.data, tile.step, area.width * int(sizeof(T)), area.height});
}

} // namespace cv::xcudev
