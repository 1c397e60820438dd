#pragma once

#include "gather/gather_job.hpp"
#include "opencv2/xcudev/block/tile_copy.cuh"
#include "runtime/block_finish.cuh"
#include "runtime/launch.cuh"

namespace cv::xcuda::core {

template <class Sampler, class P = typename Sampler::Value>
constexpr GatherBlock gatherBlock = GatherBlock::of(Sampler::Filter::taps, sizeof(P), P::channels,
                                                    isPacked<typename Sampler::Source>);

/// Does several of a thread's pixels if none needs a border. With no branch between them, their loads are in flight
/// together.
template <int Count, int RowsApart, class Mapping, class Sampler, class Finish>
__device__ bool gatherInterior(const Mapping& inPatch, const Sampler& sampler, const Finish& finish, int x, int top)
{
    using P = typename Sampler::Value;
    const Array<Position, Count> positions = quickPositions<Count>(inPatch, x, top, RowsApart);
    bool interior = true;
    XCUDEV_UNROLL
    for (int i = 0; i < Count; ++i)
        interior &= sampler.isInterior(positions[i]);
    if (!interior)
        return false;

    Array<P, Count> results;
    XCUDEV_UNROLL
    for (int i = 0; i < Count; ++i)
        results[i] = convertTo<typename P::Channel>(sampler.interior(positions[i]));
    finish.storeColumn(x * P::channels, top, RowsApart, Count, results);
    return true;
}

/// Each thread prefetches a row of one of the tile's maps, which is one cache line.
template <class Mapping>
__device__ void prefetchMaps(const Mapping& inPatch, int left, int top, int bottom)
{
    visitHeld(inPatch, [&](const auto& held) {
        if constexpr (std::is_same_v<decltype(held), const MapInPatch&>) {
            const int thread = int(threadIdx.y * lanes + threadIdx.x);
            if (const int y = top + thread / 2; y < bottom)
                prefetchLine(&(thread % 2 == 0 ? held.xs : held.ys)(left, y));
        }
    });
}

/// Each thread reads its own taps, which serves any mapping, sampler and finish. A block is a warp's lanes wide, as
/// `blockDim.z` parts side by side, and lies in one patch.
template <class Mapping, class Samplers, class Finishes, class Sampler = OfItem<Samplers>>
__global__ void __launch_bounds__(gatherBlock<Sampler>.threads, gatherBlock<Sampler>.residentBlocks)
    gatherKernel(TileGrid grid, const __grid_constant__ Mapping mapping, const __grid_constant__ Samplers samplers,
                 const __grid_constant__ Finishes finishes, int rows, bool prefetches)
{
    constexpr int inFlight = gatherBlock<Sampler>.pixelsInFlight;
    constexpr int apart = gatherBlock<Sampler>.threads / lanes;
    __shared__ SharedSlot<InPatch<Mapping>> sharedMapping;

    const auto block = grid.own(samplers, TargetsOf<Finishes>{finishes});
    const Tile& tile = block.tile;
    const Sampler& sampler = block.source;
    const BlockFinish<Finishes> finish(finishes, tile.item, block.target);
    const Array<int, 2> size = block.target.size;
    const int x = tile.column * lanes + int(threadIdx.z * blockDim.x + threadIdx.x);
    const int bottom = lesser((tile.row + 1) * rows, size[1]);
    int y = tile.row * rows + int(threadIdx.y);
    if ((threadIdx.x | threadIdx.y | threadIdx.z) == 0)
        sharedMapping.value().set(mapping, patchAt(tile.item, x, y, size, sampler));
    __syncthreads();
    const auto& inPatch = sharedMapping.value().held;
    prefetchMaps(inPatch, tile.column * lanes, tile.row * rows, bottom);
    if constexpr (inFlight == 2) {
        // Registers hold only two wide pixels, so each pair of neighbours prefetches those of its last two rows.
        const int row = y + rows - int(1 + threadIdx.x % 2) * apart;
        if (prefetches && row >= y && row < bottom)
            if (const Position at = quickPositions<1>(inPatch, x, row)[0]; sampler.isInterior(at))
                prefetchLine(&sampler.source(at[0].cell, at[1].cell));
    }
    awaitEarlierWork();
    if (x >= size[0])
        return;

    XCUDEV_NO_UNROLL
    while (y < bottom) {
        const int next = y + inFlight * apart;
        if constexpr (inFlight > 1) {
            if (next - apart < bottom && gatherInterior<inFlight, apart>(inPatch, sampler, finish, x, y))
                y = next;
        }
        XCUDEV_NO_UNROLL
        for (; y < lesser(next, bottom); y += apart)
            gatherPixel(x, y, positionAt(inPatch, x, y), sampler, finish);
    }
}

} // namespace cv::xcuda::core
