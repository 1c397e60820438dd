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

/// The step of a tile that mirrors an image, before the image's own misalignment is added. It leaves room for the
/// rest of the first and last word of each row.
XCUDEV_INLINE constexpr int mirrorTileStep(int rowBytes)
{
    return alignedTileStep(rowBytes + 2 * (wordBytes - 1));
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
        lesser(image.width - area.x - area.width, wordBytes) * int(sizeof(T)));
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
    for (int x = thread < across * down ? thread % across : area.width; x < area.width; x += across) {
        const int column = borderIndex(area.x + x, image.width, borderMode);
        const bool besideImage = column != area.x + x;
#pragma unroll 4
        for (int y = thread / across; y < area.height; y += down) {
            const int row = borderIndex(area.y + y, image.height, borderMode);
            if (column < 0 || row < 0)
                tile(x, y) = borderValue;
            else if (besideImage || row != area.y + y)
                tile(x, y) = image(column, row);
        }
    }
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
