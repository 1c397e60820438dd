#pragma once

#include "opencv2/xcudev/block/tile_grid.cuh"
#include "runtime/execution.hpp"

namespace cv::xcuda::core {

/// Queues a kernel as launchEarly does, after the tables and lists that it reads.
template <class... Parameters, class... Arguments>
void launch(Execution& on, void (*kernel)(Parameters...), const LaunchShape& shape, const Arguments&... arguments)
{
    on.sendConstants();
    launchEarly(kernel, shape, on.stream(), arguments...);
}

/// A block for each tile of a group's results. `tilesOf(item)` counts them across and down, and is the same for all
/// items if they are `alike`.
template <class TilesOf>
TileGrid tileGrid(Execution& on, int items, const ItemGroup& group, bool alike, const TilesOf& tilesOf)
{
    const auto marked = [&](const TileGrid& grid) { return on.listsComeLate() ? grid.afterLists() : grid; };
    const int count = group.empty() ? items : int(group.size());
    const int first = group.empty() ? 0 : group.front();
    if (count == 1 || (alike && group.empty())) {
        const Size tiles = tilesOf(first);
        if (items == 1 && !on.listsComeLate())
            return TileGrid::ofOneImage(tiles.width, tiles.height);
        return marked({tiles.width, tiles.height, count, first});
    }

    std::vector<TileGrid::Run> runs(count);
    double blocks = 0;
    for (int i = 0; i < count; ++i) {
        const int item = group.empty() ? i : group[i];
        const Size tiles = tilesOf(item);
        runs[i] = {int(std::min<double>(blocks, INT_MAX)), tiles.width, item};
        blocks += double(tiles.width) * tiles.height;
    }
    return marked({on.list(runs), count, blocks});
}

/// The same, for tiles of one size. Their width counts `valuesPerPixel` to a pixel, and they start `shift` early.
inline TileGrid tileGrid(Execution& on, const Images& results, const ItemGroup& group, Size tile,
                         int valuesPerPixel = 1, int shift = 0)
{
    return tileGrid(on, results.count(), group, results.haveOneSize(), [&](int item) {
        const Size size = results[item].size;
        return Size{ceilDiv(size.width * valuesPerPixel + shift, tile.width), ceilDiv(size.height, tile.height)};
    });
}

/// A block for each brick of a box.
class BrickGrid {
public:
    BrickGrid(const Index3& size, const Index3& brick)
        : brick_(brick), tiles_(ceilDiv(size[0], brick[0]), ceilDiv(size[1], brick[1]), ceilDiv(size[2], brick[2]))
    {
    }

    unsigned blocks() const { return tiles_.blocks().x; }
    XCUDEV_INLINE const Index3& brick() const { return brick_; }

    /// The first point of this block's brick.
    __device__ Index3 corner() const
    {
        const Tile tile = tiles_.ownAmongAlike();
        return {{tile.column * brick_[0], tile.row * brick_[1], tile.item * brick_[2]}};
    }

private:
    Index3 brick_;
    TileGrid tiles_;
};

} // namespace cv::xcuda::core
