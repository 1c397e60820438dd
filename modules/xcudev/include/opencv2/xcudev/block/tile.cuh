#pragma once

// Tiles for kernels that are launched on OutputTile::gridFor, with any block shape. A tile finds its own place from the
// block's index and has its own barriers. So a kernel cannot hand blockCopy a different range in each thread, or forget
// to wait.

#include "opencv2/xcudev/block/tile_copy.cuh"
#include "opencv2/xcudev/core/launch.cuh"

namespace cv::xcudev {

/// The pixels of the image that this block's tile covers. It may reach past the image.
template <int Width, int Height>
__device__ __forceinline__ Area ownTile()
{
    return {int(blockIdx.x) * Width, int(blockIdx.z * gridDim.y + blockIdx.y) * Height, Width, Height};
}

/// The block's part of an image, and `Halo` pixels around it, in shared memory. Declare it `__shared__`.
template <class T, int Width, int Height, int Halo = 0>
class InputTile {
public:
    /// Fills the tile, with one of OpenCV's five borders wherever it leaves the image. In the view that it returns,
    /// (0, 0) is the tile's first pixel and the halo starts at -Halo.
    /// Every thread of the block must call it, with the same arguments.
    __device__ TileView<const T> load(const ImageView<const T>& image, int borderMode = border::replicate,
                                      const T& borderValue = {})
    {
        const Area tile = ownTile<Width, Height>();
        const Area area{tile.x - Halo, tile.y - Halo, Width + 2 * Halo, Height + 2 * Halo};
        const TileView<T> view = mirrorTile(words_, image, area);
        __syncthreads(); // Some threads may still be reading an earlier load.
        startLoad(image, area, view, borderMode, borderValue);
        awaitLoads();
        return {view.bytes(Halo, Halo), view.step};
    }

private:
    Word words_[mirrorTileWords((Width + 2 * Halo) * sizeof(T), Height + 2 * Halo)];
};

/// Shared memory in which the block's part of a result is put together. Declare it `__shared__`.
template <class T, int Width, int Height>
class OutputTile {
public:
    /// The grid that has a block for each tile of an image of some cv::Size. Rows of tiles continue along z, as y ends
    /// at 65535; so the last few blocks may lie below the image.
    template <class Size = int2>
    static dim3 gridFor(const Size& size)
    {
        constexpr int maxGridHeight = 65535;
        const auto [width, height] = size;
        const int down = ceilDiv(height, Height);
        const int layers = ceilDiv(down, maxGridHeight);
        return {unsigned(ceilDiv(width, Width)), unsigned(ceilDiv(down, layers)), unsigned(layers)};
    }

    /// Writes `pixelAt(x, y)` for each pixel of the tile that lies in the image, where (0, 0) is the tile's first.
    /// Every thread of the block must call it, with the same image.
    template <class PixelAt>
    __device__ void store(const ImageView<T>& image, const PixelAt& pixelAt)
    {
        const Area area = ownTile<Width, Height>().clippedTo(image.width, image.height);
        __syncthreads(); // Some threads may still be copying an earlier store.
        if (area.width <= 0 || area.height <= 0)
            return;
        for (int i = int(cudev::Block::threadLineId()); i < Width * area.height; i += int(cudev::Block::blockSize()))
            if (i % Width < area.width)
                view()(i % Width, i / Width) = pixelAt(i % Width, i / Width);
        storeTile(view(), image, area);
    }

    /// For a kernel that shares the pixels out itself, and then calls storeTile.
    __device__ TileView<T> view() { return {reinterpret_cast<uint8_t*>(words_), step}; }

private:
    static constexpr int step = alignedTileStep(Width * sizeof(T));

    Word words_[Height * step / wordBytes + 1];
};

} // namespace cv::xcudev
