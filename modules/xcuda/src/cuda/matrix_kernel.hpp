#pragma once

#include "gather.hpp"
#include "hardware_sampler.hpp"
#include "opencv2/xcudev/tile.hpp"

namespace cv::xcuda {

/// A block's part of a patch: smaller for larger pixels, so that its source fits in shared memory at any angle.
template <class P>
struct WarpTile {
    static constexpr int width = sizeof(P) <= 3 ? 64 : 32;
    static constexpr int height = sizeof(P) <= 1 ? 64 : sizeof(P) <= 6 ? 32 : 16;
};

struct TilePlan {
    xcudev::MatrixPatch patch;
    xcudev::Area source; ///< All that the tile's taps touch. Empty if the patch is not accurate.
};

template <class Filter>
__device__ TilePlan planTile(const xcudev::MatrixMapping& mapping, const xcudev::Area& tile)
{
    using namespace xcudev;
    const MatrixPatch patch = mapping.patchAt(tile.x, tile.y);
    if (!patch.accurate)
        return {patch, {}};

    // The tile maps to a convex shape, so its corners bound it, but for rounding.
    constexpr float rounding = 1.0F / 1024;
    float2 low{INFINITY, INFINITY};
    float2 high{-INFINITY, -INFINITY};
    XCUDEV_UNROLL
    for (int corner = 0; corner < 4; ++corner) {
        const float2 offset = patch.offset(float(tile.x - patch.left + corner % 2 * (tile.width - 1)),
                                           float(tile.y - patch.top + (corner < 2 ? 0 : tile.height - 1)));
        low = {fminf(low.x, offset.x - rounding), fminf(low.y, offset.y - rounding)};
        high = {fmaxf(high.x, offset.x + rounding), fmaxf(high.y, offset.y + rounding)};
    }
    return {patch, footprint<Filter>(locateNear(patch.originX, low.x).cell, locateNear(patch.originY, low.y).cell,
                                     locateNear(patch.originX, high.x).cell, locateNear(patch.originY, high.y).cell)};
}

/// A thread's share of a tile: a column of pixels, `rowsApart` apart. A warp covers 8x4 at a time, since a compact
/// shape stays compact at any angle, and so meets few cache lines and banks.
template <class Tile>
struct OwnPixels {
    static constexpr int rowsApart = tuning::warpThreads / Tile::width;
    static constexpr int count = Tile::height / rowsApart;
    static constexpr int warpWidth = 32 / xcudev::lesser(rowsApart, 4);

    // Each four lanes are a square, which the texture unit filters together.
    int x = int(threadIdx.x % 2 + threadIdx.x / 4 % (warpWidth / 2) * 2 + threadIdx.x / 32 * warpWidth % Tile::width);
    int top = int(threadIdx.x / 2 % 2 + threadIdx.x % 32 / (2 * warpWidth) * 2 +
                  threadIdx.x / (32 / warpWidth * Tile::width) * (32 / warpWidth));

    template <class Visitor>
    __device__ void forEach(const Visitor& visit) const
    {
        XCUDEV_NO_UNROLL
        for (int y = top; y < Tile::height; y += rowsApart)
            visit(x, y);
    }
};

/// Fills a tile of results with what `read` gives for each pixel's offset. Pixels go in batches whose reads all come
/// before their writes: the compiler cannot tell that the two never meet.
template <class Tile, int Batch, bool KnownAffine, class Reader, class P>
__device__ void fillBatches(const xcudev::TileView<P>& out, const xcudev::MatrixPatch& patch, const xcudev::Area& tile,
                            const Reader& read)
{
    using Own = OwnPixels<Tile>;
    const Own own;
    const auto dx = float(tile.x - patch.left + own.x);
    auto dy = float(tile.y - patch.top + own.top);
    XCUDEV_NO_UNROLL
    for (int y = own.top; y < Tile::height; y += Batch * Own::rowsApart, dy += Batch * Own::rowsApart) {
        xcudev::Array<P, Batch> results;
        XCUDEV_UNROLL
        for (int i = 0; i < Batch; ++i)
            results[i] = read(patch.offset<KnownAffine>(dx, dy + float(i * Own::rowsApart)));
        XCUDEV_UNROLL
        for (int i = 0; i < Batch; ++i)
            out(own.x, y + i * Own::rowsApart) = results[i];
    }
}

template <class Filter, class P, class Reader>
__device__ void fillTile(const xcudev::TileView<P>& out, const xcudev::MatrixPatch& patch, const xcudev::Area& tile,
                         const Reader& read)
{
    using Tile = WarpTile<P>;
    constexpr int batch = Filter::taps <= 2 ? xcudev::lesser(tuning::warpBatch, OwnPixels<Tile>::count) : 1;
    if (batch > 1 && patch.affine)
        fillBatches<Tile, batch, true>(out, patch, tile, read);
    else
        fillBatches<Tile, batch, false>(out, patch, tile, read);
}

constexpr int stageWords = tuning::warpStageBytes / xcudev::wordBytes;

/// Copies the tile's source, border included, to shared memory, and samples it there with no thought of edges.
template <class Finish, class Sampler, class P>
__device__ void fillFromStage(const xcudev::TileView<P>& out, const TilePlan& plan, const xcudev::Area& tile,
                              const Sampler& sampler)
{
    using namespace xcudev;
    using Filter = typename Sampler::Filter;
    __shared__ Word words[stageWords];
    const auto stage = mirrorTile(words, sampler.source, plan.source);
    startLoad(sampler.source, plan.source, stage, sampler.borderMode, sampler.borderValue);
    finishLoads();

    const auto origin = stage.from(plan.patch.originX - plan.source.x, plan.patch.originY - plan.source.y);
    fillTile<Filter>(out, plan.patch, tile, [&](float2 offset) {
        return Finish::convert(sampleInside<Filter>(origin, {locateNear(0, offset.x), locateNear(0, offset.y)}));
    });
}

template <class Finish, class P>
__device__ void fillFromTexture(const xcudev::TileView<P>& out, const TilePlan& plan, const xcudev::Area& tile,
                                const HardwareSampler<P>& sampler)
{
    const float2 origin{float(plan.patch.originX) + 0.5F, float(plan.patch.originY) + 0.5F};
    fillTile<xcudev::LinearFilter>(out, plan.patch, tile, [&](float2 offset) {
        return Finish::convert(sampler.fetch(origin.x + offset.x, origin.y + offset.y));
    });
}

/// Warps by a matrix, which tells a block in advance what it will read. So most tiles read from shared memory or a
/// texture and store whole words. Those that shrink too much for that take each pixel on its own.
template <class Sampler, class Finish>
__global__ void __launch_bounds__(tuning::warpThreads)
    matrixKernel(const __grid_constant__ xcudev::MatrixMapping mapping, const __grid_constant__ Sampler sampler,
                 const __grid_constant__ Finish finish)
{
    using namespace xcudev;
    using P = typename Finish::Value;
    using Tile = WarpTile<P>;
    using Filter = typename Sampler::Filter;
    __shared__ TilePlan sharedPlan;
    __shared__ OutputTile<P, Tile::width, Tile::height> results;
    assumeBlockOf<tuning::warpThreads>();

    const Area tile = ownTile<Tile::width, Tile::height>();
    const Area area = tile.clippedTo(finish.target.width, finish.target.height);
    if (threadIdx.x == 0)
        sharedPlan = planTile<Filter>(mapping, tile);
    __syncthreads();
    awaitEarlierWork();
    if (area.height <= 0)
        return;

    const TilePlan plan = sharedPlan;
    const MatrixMapping::Around around{mapping, plan.patch};
    const OwnPixels<Tile> own;
    const TileView<P> out = results.view();
    const bool inside = plan.patch.accurate && plan.source.liesIn(sampler.source.width, sampler.source.height);
    const bool stageable = plan.patch.accurate && (inside || !finish.transparency.applies) &&
                           mirrorTileWords(plan.source.width * int(sizeof(P)), plan.source.height) <= stageWords;

    if constexpr (std::is_same_v<Sampler, HardwareSampler<P>>) {
        if (inside) {
            fillFromTexture<Finish>(out, plan, tile, sampler);
            return storeTile(out, finish.target, area);
        }
    }
    if (plan.patch.accurate && sampler.seesOnlyConstant(plan.source)) {
        own.forEach([&](int x, int y) { out(x, y) = sampler.borderValue; });
    } else if (stageable) {
        fillFromStage<Finish>(out, plan, tile, sampler);
        // A weighted sum of one float can miss it by an ulp, and people test for their border value.
        if (!std::is_integral_v<typename P::Channel> && !inside) {
            own.forEach([&](int x, int y) {
                if (sampler.seesOnlyConstant(sampler.tapsAt(around.quick(tile.x + x, tile.y + y))))
                    out(x, y) = sampler.borderValue;
            });
        }
    } else {
        return own.forEach([&](int x, int y) {
            if (x < area.width && y < area.height)
                resamplePixel(area.x + x, area.y + y, around(area.x + x, area.y + y), sampler, finish);
        });
    }
    storeTile(out, finish.target, area);
}

template <class Sampler, class Finish>
void launchMatrixWarp(const xcudev::MatrixMapping& mapping, const Sampler& sampler, const Finish& finish,
                      cudaStream_t stream)
{
    if constexpr (xcudev::isPacked<typename Sampler::Source>) {
        using Tile = WarpTile<typename Finish::Value>;
        const dim3 grid = xcudev::tileGrid(xcudev::ceilDiv(finish.target.width, Tile::width),
                                           xcudev::ceilDiv(finish.target.height, Tile::height));
        xcudev::launchEarly(matrixKernel<Sampler, Finish>, {grid, tuning::warpThreads}, stream, mapping, sampler,
                            finish);
    } else {
        launchGather(mapping, sampler, finish, stream);
    }
}

} // namespace cv::xcuda
