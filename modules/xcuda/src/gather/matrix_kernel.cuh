#pragma once

#include "gather/matrix_tiles.cuh"
#include "runtime/block_finish.cuh"
#include "runtime/launch.cuh"

namespace cv::xcuda::core {

/// Samples shared memory at offsets from a pixel. It counts cells from floorBias, which spares taking that off each.
template <class Filter, class P>
class TileReader {
public:
    using Value = P;

    __device__ explicit TileReader(const TileView<P>& origin)
        : step_(origin.step),
          address_(unsigned(__cvta_generic_to_shared(origin.data)) - bias * (step_ + unsigned(sizeof(P))))
    {
        pin(address_);
    }

    __device__ auto sample(float2 offset) const
    {
        return sampleInside<Filter>(*this, Position{{locateNear(bias, offset.x), locateNear(bias, offset.y)}});
    }

    __device__ const void* bytes(int x, int y) const
    {
        return __cvta_shared_to_generic(address_ + x * unsigned(sizeof(P)) + y * step_);
    }
    __device__ const P& operator()(int x, int y) const { return *static_cast<const P*>(bytes(x, y)); }

private:
    static constexpr int bias = floorBiasBits;

    unsigned step_, address_;
};

/// Fills a lane's pixels in the first `columns` of a strip with what `read` gives for their offsets, the first being at
/// `place` in the patch. A group's reads all come before its writes: the compiler cannot tell that the two never meet.
template <int Group, bool KnownAffine, class P, class Reader>
__device__ void fillGroups(OwnPixels<P> own, const MatrixPatch& patch, float2 place, int columns, const Reader& read)
{
#pragma unroll(Group > 1 ? 2 : 1)
    for (int first = 0; first < Strip<P>::pixelsPerLane; first += Group) {
        if (first > 0 && first * Strip<P>::columnsApart >= columns)
            break;
        Array<P, Group> results;
        XCUDEV_UNROLL
        for (int i = 0; i < Group; ++i) {
            const float dx = place.x + float((first + i) * Strip<P>::columnsApart);
            const bool affine = KnownAffine || (Group == 1 && patch.affine);
            results[i] = read(affine ? patch.affineOffset(dx, place.y) : patch.projectiveOffset(dx, place.y));
        }
        XCUDEV_UNROLL
        for (int i = 0; i < Group; ++i)
            assignWhole(own[first + i], results[i]);
    }
}

template <int Group, class P, class Reader>
__device__ void fillStrip(OwnPixels<P> own, const MatrixPatch& patch, float2 place, int columns, const Reader& read)
{
    if (Group > 1 && patch.affine)
        fillGroups<Group, true>(own, patch, place, columns, read);
    else
        fillGroups<Group, false>(own, patch, place, columns, read);
}

__device__ __attribute__((noinline)) inline Position farPosition(const MatrixMapping& mapping, int item, int x, int y,
                                                                 Array<int, 2> periods)
{
    return mapping.matrices.forItem(item).inDoubles(x, y, periods);
}

/// Whether a weighted sum of a value alone is that value. Any float but +0 can be missed by an ulp, and people test for
/// their border value.
template <class T, int N>
__device__ bool survivesSums([[maybe_unused]] const Pixel<T, N>& value)
{
    uint32_t bits = 0;
    if constexpr (!std::is_integral_v<T>) {
        XCUDEV_UNROLL
        for (int c = 0; c < N; ++c)
            bits |= bitCast<uint32_t>(toFloat(value[c]));
    }
    return bits == 0;
}

constexpr int matrixThreads = 128;

/// Warps by a matrix, which tells a block in advance what it will read. So most tiles copy their source, border
/// included, to shared memory and sample it with no thought of edges. Each warp then makes strips on its own.
template <class Samplers, class Finishes, class Sampler = OfItem<Samplers>, class P = typename Sampler::Value>
__global__ void __launch_bounds__(matrixThreads, Sampler::Filter::taps <= 2 && sizeof(P) <= 8 ? 8 : 6)
    matrixKernel(TileGrid grid, const __grid_constant__ MatrixMapping mapping,
                 const __grid_constant__ Samplers samplers, const __grid_constant__ Finishes finishes,
                 WarpTiling tiling)
{
    using Filter = typename Sampler::Filter;
    constexpr int warps = matrixThreads / lanes;
    extern __shared__ Word sourceWords[];
    __shared__ TilePlan sharedPlan;
    __shared__ Strip<P> strips[warps];
    assumeBlockOf<matrixThreads>();

    const auto block = grid.own(samplers, TargetsOf<Finishes>{finishes});
    const Tile& tile = block.tile;
    const Sampler& sampler = block.source;
    const BlockFinish<Finishes> finish(finishes, tile.item, block.target);
    const Array<int, 2> size = block.target.size;
    const Area whole{tile.column * Strip<P>::width, tile.row * tiling.height, Strip<P>::width, tiling.height};
    const Area area = whole.clippedTo(size[0], size[1]);
    const int columns = area.width <= Strip<P>::leastWidth ? Strip<P>::leastWidth : whole.width;
    if (threadIdx.x == 0) {
        const int rows = ceilDiv(area.height, Strip<P>::height) * Strip<P>::height;
        sharedPlan = planTile(mapping.matrices.forItem(tile.item).patchAt(area.x, area.y), sampler,
                              {area.x, area.y, columns, rows}, tiling);
    }
    __syncthreads();
    const TilePlan plan = sharedPlan;
    const MatrixPatch& patch = plan.patch;
    if (plan.inside && plan.way != TileWay::EachPixel && grid.isAmongFirst(tiling.firstBlocks))
        prefetch(sampler.source, plan.source);
    awaitEarlierWork();

    if (plan.way == TileWay::EachPixel) {
        XCUDEV_NO_UNROLL
        for (int i = int(threadIdx.x); i < whole.width * area.height; i += matrixThreads)
            if (const int x = area.x + i % whole.width, y = area.y + i / whole.width; x < size[0])
                gatherPixel(x, y,
                            patch.accurate ? patch.at(x, y) : farPosition(mapping, tile.item, x, y, sampler.periods()),
                            sampler, finish);
        return;
    }

    const TileView<P> source{mirrorTile(sourceWords, sampler.source, plan.source).data, plan.step};
    if (plan.way == TileWay::SharedMemory) {
        startLoad(sampler.source, plan.source, source, sampler.borders.modes[0], sampler.borderValue);
        awaitLoads();
    }
    const TileReader<Filter, P> reader(source.from(patch.originX - plan.source.x, patch.originY - plan.source.y));
    const auto fromTile = [&](float2 offset) { return convertTo<typename P::Channel>(reader.sample(offset)); };
    const bool restoresBorder = !plan.inside && (sampler.borders.anyFills() || !survivesSums(sampler.borderValue));

    const int warp = int(threadIdx.x / lanes);
    Strip<P>& strip = strips[warp];
    const ImageView<P> target =
        finish.isPlain() ? ImageView<P>{finish.plain().data, finish.plain().step, 0, 0} : ImageView<P>{};
    // A warp's strips lie a multiple of 16 rows apart, and so are aligned alike, as are tiles side by side.
    static_assert(warps * Strip<P>::height % wordBytes == 0 && Strip<P>::width % wordBytes == 0);
    const auto own = strip.ownPixels(target.bytes(0, warp * Strip<P>::height), target.step);
    const int x = area.x + Strip<P>::ownColumn();
    XCUDEV_NO_UNROLL
    for (int top = area.y + warp * Strip<P>::height; top < area.y + area.height; top += warps * Strip<P>::height) {
        const int y = top + Strip<P>::ownRow();
        const float2 place{float(x - patch.left), float(y - patch.top)};
        if (plan.way == TileWay::SharedMemory) {
            fillStrip<Filter::taps <= 2 ? 4 : 1>(own, patch, place, columns, fromTile);
            XCUDEV_NO_UNROLL
            for (int i = 0; restoresBorder && i < Strip<P>::pixelsPerLane; ++i)
                if (sampler.givesBorderValue(patch.at(x + i * Strip<P>::columnsApart, y)))
                    own[i] = sampler.borderValue;
        } else if (plan.way == TileWay::Constant) {
            XCUDEV_UNROLL
            for (int i = 0; i < Strip<P>::pixelsPerLane; ++i)
                own[i] = sampler.borderValue;
        } else if constexpr (std::is_same_v<Sampler, HardwareSampler<P>>) {
            const float2 centre{float(patch.originX) + 0.5F, float(patch.originY) + 0.5F};
            fillStrip<Strip<P>::pixelsPerLane>(own, patch, place, columns, [&](float2 offset) {
                return convertTo<typename P::Channel>(sampler.fetch(centre.x + offset.x, centre.y + offset.y));
            });
        }
        const int2 made{area.width, area.y + area.height - top};
        if (finish.isPlain())
            strip.store(inGlobalMemory(target.bytes(area.x, top)), target.step, made);
        else
            strip.storeThrough(finish, area.x, top, made);
    }
}

} // namespace cv::xcuda::core
