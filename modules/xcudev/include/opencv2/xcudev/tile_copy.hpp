#pragma once

#include "opencv2/xcudev/border.hpp"
#include "opencv2/xcudev/image_view.hpp"
#include "opencv2/xcudev/word_copy.hpp"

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

/// The step of a tile whose rows all start on a word. It is an odd number of words, which spreads a column over
/// the banks of shared memory.
XCUDEV_INLINE constexpr int alignedTileStep(int rowBytes)
{
    return (ceilDiv(rowBytes, wordBytes) | 1) * wordBytes;
}

/// The fewest words in a row of a tile that mirrors an image. They leave room for the rest of its first and last word.
XCUDEV_INLINE constexpr int mirrorRowWords(int rowBytes)
{
    return ceilDiv(rowBytes + 2 * (wordBytes - 1), wordBytes);
}

/// The step of such a tile, before the image's own misalignment is added.
XCUDEV_INLINE constexpr int mirrorTileStep(int rowBytes)
{
    return alignedTileStep(mirrorRowWords(rowBytes) * wordBytes);
}

/// The words of shared memory that mirrorTile needs, wherever the area lies in whatever image.
XCUDEV_INLINE constexpr int mirrorTileWords(int rowBytes, int rows)
{
    return rows * (mirrorTileStep(rowBytes) / wordBytes + 1);
}

/// Lays a tile out in `storage` so that each pixel has the same place in its word as it has in the image.
/// Whole words can then be copied, however the area is aligned.
template <class T>
__device__ __forceinline__ TileView<T> mirrorTile(Word* storage, const ImageView<const T>& image, const Area& area)
{
    return {reinterpret_cast<uint8_t*>(storage) + misalignment(image.bytes(area.x, area.y), wordBytes),
            mirrorTileStep(area.width * int(sizeof(T))) + int(image.step % wordBytes)};
}

/// Waits until every load that the block has started is visible to all its threads.
__device__ __forceinline__ void finishLoads()
{
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
}

/// Starts to copy an area inside the image to a mirrorTile; finishLoads ends it.
/// Every thread of the block must call it with the same arguments.
template <class T>
__device__ __forceinline__ void startLoad(const ImageView<const T>& image, const Area& area, const TileView<T>& tile)
{
    detail::loadRows(
        {image.bytes(area.x, area.y), image.step, tile.data, tile.step, area.width * int(sizeof(T)), area.height},
        lesser(image.width - area.x - area.width, 2 * wordBytes) * int(sizeof(T)));
}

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
    finishLoads();
    constexpr int maxThreadsAcross = 32;
    const int threads = int(cudev::Block::blockSize());
    const int across = lesser(threads, maxThreadsAcross);
    const int thread = int(cudev::Block::threadLineId());
    const int down = threads / across;
    const int above = clampTo(-area.y, 0, area.height);
    const int below = clampTo(image.height - area.y, 0, area.height);
    const bool constant = borderIndex(-1, 1, borderMode) < 0;
    XCUDEV_NO_UNROLL
    for (int x = thread < across * down ? thread % across : area.width; x < area.width; x += across) {
        const int column = borderIndex(area.x + x, image.width, borderMode);
        // A column that passes through the image skips the rows that it has there.
        const int skipped = unsigned(area.x + x) < unsigned(image.width) ? below - above : 0;
        const auto fill = [&](const auto& pixelOfRow) {
#pragma unroll 4
            for (int i = thread / across; i < area.height - skipped; i += down) {
                const int y = i < above ? i : i + skipped;
                tile(x, y) = pixelOfRow(area.y + y);
            }
        };
        if (constant)
            fill([&](int /*row*/) { return borderValue; });
        else
            fill([&](int row) { return image(column, borderIndex(row, image.height, borderMode)); });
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
