#pragma once

#include "opencv2/xcudev/core/items.hpp"
#include "opencv2/xcudev/core/launch.cuh"

#include <climits>

namespace cv::xcudev {

/// A block's place: an item, and a tile of that item's result.
struct Tile {
    int column, row, item;
};

/// A block's tile, and what its item reads and writes.
template <class Source, class Target>
struct OwnTile {
    Tile tile;
    Source source;
    Target target;
};

/// The tiles of a launch's items. They are numbered along the grid's x, the only axis that is long enough for any
/// shape.
class TileGrid {
public:
    /// An item of a list, whose tiles start at a block.
    struct Run {
        int firstBlock, across, item;
    };

    /// For so many items from `firstItem` on, that have the same tiles.
    TileGrid(int across, int down, int items, int firstItem = 0)
        : blocks_(checkedCount(double(across) * down * items)), across_(across), down_(down), firstItem_(firstItem)
    {
    }

    /// For a list in device memory.
    TileGrid(const Run* runs, int count, double blocks) : blocks_(checkedCount(blocks)), runCount_(count), runs_(runs)
    {
    }

    /// For a call with one image and no lists. Its blocks are short, and would feel the time to look an item up.
    static TileGrid ofOneImage(int across, int down)
    {
        constexpr int maxGridHeight = 65535;
        TileGrid grid(across, down, 1);
        grid.isOneImage_ = down <= maxGridHeight;
        return grid;
    }

    /// For a launch whose blocks read lists to find their items. Earlier work writes those, so `own` awaits it.
    TileGrid afterLists() const
    {
        TileGrid grid = *this;
        grid.awaitsLists_ = true;
        return grid;
    }

    dim3 blocks() const { return isOneImage_ ? dim3(across_.value(), down_.value()) : dim3(blocks_); }

    /// This block's tile, and the `forItem` of two parts.
    template <class Sources, class Targets>
    __device__ OwnTile<OfItem<Sources>, OfItem<Targets>> own(const Sources& sources, const Targets& targets) const
    {
        const auto found = find(sources, targets);
        markGlobal(found.source);
        markGlobal(found.target);
        return found;
    }

    /// For a grid that was made of items that are alike.
    __device__ Tile ownAmongAlike() const
    {
        const int block = int(blockIdx.x);
        const int row = block / across_;
        return {block % across_, row % down_, firstItem_ + row / down_};
    }

    __device__ static bool isAmongFirst(unsigned blocks) { return blockIdx.y * gridDim.x + blockIdx.x < blocks; }

private:
    template <class Sources, class Targets>
    __device__ OwnTile<OfItem<Sources>, OfItem<Targets>> find(const Sources& sources, const Targets& targets) const
    {
        if (isOneImage_)
            return {{int(blockIdx.x), int(blockIdx.y), 0}, forItem(sources, onlyItem), forItem(targets, onlyItem)};
        if (awaitsLists_)
            awaitEarlierWork();
        const Tile tile = runs_ == nullptr ? ownAmongAlike() : ownInList();
        XCUDEV_ASSUME(tile.item >= 0);
        return {tile, forItem(sources, tile.item), forItem(targets, tile.item)};
    }

    static unsigned checkedCount(double blocks)
    {
        if (blocks > INT_MAX)
            throw Failure(Failure::Cause::Argument, formatted("%g tiles are too many for one launch.", blocks));
        return static_cast<unsigned>(blocks);
    }

    __device__ Tile ownInList() const
    {
        const int block = int(blockIdx.x);
        const Run* run = runs_;
        XCUDEV_NO_UNROLL
        for (int left = runCount_; left > 1; left -= left / 2)
            run += run[left / 2].firstBlock <= block ? left / 2 : 0;
        const unsigned tile = block - run->firstBlock;
        return {int(tile % unsigned(run->across)), int(tile / unsigned(run->across)), run->item};
    }

    bool isOneImage_ = false;
    bool awaitsLists_ = false;
    unsigned blocks_;
    Divisor across_{}, down_{};
    int firstItem_ = 0;
    int runCount_ = 0;
    const Run* runs_ = nullptr;
};

} // namespace cv::xcudev
