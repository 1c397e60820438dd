#pragma once

#include "gather/hardware_sampler.cuh"
#include "gather/strip.cuh"

// What a tile of a warp by a matrix reads.

namespace cv::xcuda::core {

/// A block's part of the result is as wide as a Strip, and lies in one patch.
struct WarpTiling {
    int height;
    int sourceBytes; ///< Room in shared memory.
    Tilt tilt;
    unsigned firstBlocks;
};

/// Where a tile's pixels come from.
enum class TileWay { Constant, SharedMemory, Texture, EachPixel };

struct TilePlan {
    MatrixPatch patch;
    Area source; ///< All that the tile's taps touch.
    int step;    ///< Of that in shared memory.
    bool inside;
    TileWay way;
};

template <class Filter>
__device__ Box<2> sourceOf(const MatrixPatch& patch, const Area& tile)
{
    // The tile maps to a convex shape, so its corners bound it, but for rounding.
    constexpr float rounding = 2 * matrixRounding;
    float2 low{INFINITY, INFINITY};
    float2 high{-INFINITY, -INFINITY};
    XCUDEV_UNROLL
    for (int corner = 0; corner < 4; ++corner) {
        const float2 offset = patch.offset(float(tile.x - patch.left + corner % 2 * (tile.width - 1)),
                                           float(tile.y - patch.top + (corner < 2 ? 0 : tile.height - 1)));
        low = {fminf(low.x, offset.x), fminf(low.y, offset.y)};
        high = {fmaxf(high.x, offset.x), fmaxf(high.y, offset.y)};
    }
    return footprint<Filter, 2>(
        {{locateNear(patch.originX, low.x - rounding).cell, locateNear(patch.originY, low.y - rounding).cell}},
        {{locateNear(patch.originX, high.x + rounding).cell, locateNear(patch.originY, high.y + rounding).cell}});
}

template <class Sampler, class P = typename Sampler::Value>
__device__ TilePlan planTile(const MatrixPatch& patch, const Sampler& sampler, const Area& tile,
                             const WarpTiling& tiling)
{
    if (!patch.accurate)
        return {patch, {}, 0, false, TileWay::EachPixel};
    const Box<2> taps = sourceOf<typename Sampler::Filter>(patch, tile);
    TilePlan plan{patch,
                  {taps.first[0], taps.first[1], taps.size[0], taps.size[1]},
                  sourceTileStep(taps.size[0], sizeof(P), tiling.tilt, int(sampler.source.step % wordBytes)),
                  taps.liesIn(sampler.size()),
                  TileWay::EachPixel};
    if (!plan.inside && sampler.borders.transparent)
        return plan;
    if (sampler.seesOnlyConstant(taps))
        plan.way = TileWay::Constant;
    else if (plan.inside && std::is_same_v<Sampler, HardwareSampler<P>>)
        plan.way = TileWay::Texture;
    else if (plan.step * taps.size[1] + wordBytes <= tiling.sourceBytes)
        plan.way = TileWay::SharedMemory;
    return plan;
}

} // namespace cv::xcuda::core
