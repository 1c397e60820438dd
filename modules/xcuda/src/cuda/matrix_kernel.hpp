#pragma once

#include "gather.hpp"
#include "matrix_tiles.hpp"

namespace cv::xcuda {

/// Samples shared memory at offsets from a pixel. It counts cells from floorBias, which spares taking that off each.
template <class Filter, class P>
class StageReader {
public:
    using Value = P;

    __device__ explicit StageReader(const xcudev::TileView<P>& origin)
        : step_(origin.step),
          address_(unsigned(__cvta_generic_to_shared(origin.data)) - bias * (step_ + unsigned(sizeof(P))))
    {
        xcudev::pin(address_);
    }

    __device__ auto sample(float2 offset) const
    {
        return xcudev::sampleInside<Filter>(*this,
                                            {xcudev::locateNear(bias, offset.x), xcudev::locateNear(bias, offset.y)});
    }

    __device__ const void* bytes(int x, int y) const
    {
        return __cvta_shared_to_generic(address_ + x * unsigned(sizeof(P)) + y * step_);
    }
    __device__ const P& operator()(int x, int y) const { return *static_cast<const P*>(bytes(x, y)); }

private:
    static constexpr int bias = xcudev::floorBiasBits;

    unsigned step_, address_;
};

/// Fills a lane's pixels of a strip with what `read` gives for their offsets, the first being at `place` in the patch.
/// A batch's reads all come before its writes: the compiler cannot tell that the two never meet.
template <int Batch, bool KnownAffine, class P, class Reader>
__device__ void fillBatches(OwnPixels<P> own, const xcudev::MatrixPatch& patch, float2 place, const Reader& read)
{
    XCUDEV_NO_UNROLL
    for (int first = 0; first < Strip<P>::pixelsPerLane; first += Batch) {
        xcudev::Array<P, Batch> results;
        XCUDEV_UNROLL
        for (int i = 0; i < Batch; ++i) {
            const float dx = place.x + float((first + i) * Strip<P>::columnsApart);
            const bool affine = KnownAffine || (Batch == 1 && patch.affine);
            results[i] = read(affine ? patch.affineOffset(dx, place.y) : patch.projectiveOffset(dx, place.y));
        }
        XCUDEV_UNROLL
        for (int i = 0; i < Batch; ++i)
            xcudev::assignWhole(own[first + i], results[i]);
    }
}

template <class Filter, class P, class Reader>
__device__ void fillStrip(OwnPixels<P> own, const xcudev::MatrixPatch& patch, float2 place, const Reader& read)
{
    constexpr int batch = Filter::taps <= 2 ? Strip<P>::pixelsPerLane : 1;
    if (batch > 1 && patch.affine)
        fillBatches<batch, true>(own, patch, place, read);
    else
        fillBatches<batch, false>(own, patch, place, read);
}

/// Warps by a matrix, which tells a block in advance what it will read. So most tiles copy their source, border
/// included, to shared memory and sample it with no thought of edges. Each warp then makes strips on its own.
template <class Sampler, class Finish>
__global__ void __launch_bounds__(tuning::warpThreads,
                                  tuning::warpBlocksAtOnce(Sampler::Filter::taps, sizeof(typename Finish::Value)))
    matrixKernel(const __grid_constant__ xcudev::MatrixMapping mapping, const __grid_constant__ Sampler sampler,
                 const __grid_constant__ Finish finish, WarpTiling tiling)
{
    using namespace xcudev;
    using P = typename Finish::Value;
    using Filter = typename Sampler::Filter;
    constexpr int threads = tuning::warpThreads;
    constexpr int warps = threads / lanes;
    extern __shared__ Word stageWords[];
    __shared__ TilePlan sharedPlan;
    __shared__ Strip<P> strips[warps];
    assumeBlockOf<threads>();

    const Area tile{tileColumn() * Strip<P>::width, tileRow() * tiling.height, Strip<P>::width, tiling.height};
    const Area area = tile.clippedTo(finish.target.width, finish.target.height);
    if (threadIdx.x == 0)
        sharedPlan = planTile(mapping, sampler, finish.transparency.applies, tile, tiling);
    __syncthreads();
    const TilePlan plan = sharedPlan;
    if (plan.inside && plan.way != TileWay::EachPixel && isAmongFirstTiles(tuning::blocksAtOnce))
        prefetch(sampler.source, plan.source);
    awaitEarlierWork();

    if (plan.way == TileWay::EachPixel) {
        const MatrixMapping::Around around{mapping, plan.patch};
        XCUDEV_NO_UNROLL
        for (int i = int(threadIdx.x); i < tile.width * area.height; i += threads)
            if (const int x = area.x + i % tile.width, y = area.y + i / tile.width; x < finish.target.width)
                resamplePixel(x, y, around(x, y), sampler, finish);
        return;
    }

    const TileView<P> stage{mirrorTile(stageWords, sampler.source, plan.source).data, tiling.stageStep};
    if (plan.way == TileWay::Stage) {
        startLoad(sampler.source, plan.source, stage, sampler.borderMode, sampler.borderValue);
        finishLoads();
    }
    const StageReader<Filter, P> staged(
        stage.from(plan.patch.originX - plan.source.x, plan.patch.originY - plan.source.y));
    const auto fromStage = [&](float2 offset) { return Finish::convert(staged.sample(offset)); };
    // A weighted sum of one float can miss it by an ulp, and people test for their border value.
    const bool restoresBorder = (!std::is_integral_v<typename P::Channel> || sampler.fill.applies) && !plan.inside;

    const int warp = int(threadIdx.x / lanes);
    Strip<P>& strip = strips[warp];
    // A warp's strips lie a multiple of 16 rows apart, and so are aligned alike.
    static_assert(warps * Strip<P>::height % wordBytes == 0);
    const auto own = strip.ownPixels(finish.target.bytes(area.x, area.y + warp * Strip<P>::height), finish.target.step);
    const int x = tile.x + Strip<P>::ownColumn();
    XCUDEV_NO_UNROLL
    for (int top = area.y + warp * Strip<P>::height; top < area.y + area.height; top += warps * Strip<P>::height) {
        const int y = top + Strip<P>::ownRow();
        const float2 place{float(x - plan.patch.left), float(y - plan.patch.top)};
        if (plan.way == TileWay::Stage) {
            fillStrip<Filter>(own, plan.patch, place, fromStage);
            XCUDEV_NO_UNROLL
            for (int i = 0; restoresBorder && i < Strip<P>::pixelsPerLane; ++i) {
                const Position at = MatrixMapping::Around{mapping, plan.patch}.quick(x + i * Strip<P>::columnsApart, y);
                if (sampler.givesBorderValue(at))
                    own[i] = sampler.borderValue;
            }
        } else if (plan.way == TileWay::Constant) {
            XCUDEV_UNROLL
            for (int i = 0; i < Strip<P>::pixelsPerLane; ++i)
                own[i] = sampler.borderValue;
        } else if constexpr (std::is_same_v<Sampler, HardwareSampler<P>>) {
            const float2 centre{float(plan.patch.originX) + 0.5F, float(plan.patch.originY) + 0.5F};
            fillStrip<Filter>(own, plan.patch, place, [&](float2 offset) {
                return Finish::convert(sampler.fetch(centre.x + offset.x, centre.y + offset.y));
            });
        }
        strip.store(finish.target.bytes(area.x, top), finish.target.step, {area.width, area.y + area.height - top});
    }
}

template <class Sampler, class Finish>
void launchMatrixWarp(const xcudev::MatrixMapping& mapping, const Sampler& sampler, const Finish& finish,
                      cudaStream_t stream)
{
    using namespace xcudev;
    using P = typename Finish::Value;
    const auto [width, height] = std::pair(finish.target.width, finish.target.height);
    const Slope slope(steepestSteps(mapping.matrix(), width, height));
    if constexpr (isPacked<typename Sampler::Source>) {
        if (const auto tiling = tilingFor<typename Sampler::Filter, P>(slope, sampler.source.step, width, height)) {
            const dim3 grid = tileGrid(ceilDiv(width, Strip<P>::width), ceilDiv(height, tiling->height));
            return launchEarly(matrixKernel<Sampler, Finish>, {grid, tuning::warpThreads, tiling->stageBytes()}, stream,
                               mapping, sampler, finish, *tiling);
        }
    }
    launchGather(mapping, sampler, finish, stream,
                 {tuning::gatherWarpWidth(sizeof(P), slope.tilt), slope.step < tuning::gatherPrefetchStep});
}

} // namespace cv::xcuda
