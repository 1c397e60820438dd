#pragma once

#include "gather/volume_job.hpp"
#include "opencv2/xcudev/block/tile_copy.cuh"

// What a brick of a warped volume reads, and how that gets to shared memory.

namespace cv::xcuda::core::bricks {

/// A block makes a brick: a few slices of a patch, with a thread for each voxel of a slice.
constexpr int threads = cubeSide * cubeSide;

/// More than a position within a patch can be off by rounding.
constexpr float rounding = 2 * matrixRounding;

/// The part of the source that a brick reads, in shared memory.
template <class T>
struct SharedVoxels {
    using Value = T;

    unsigned address, step, sliceStep;

    __device__ SharedVoxels from(const Index3& at) const
    {
        return {address + at[2] * sliceStep + at[1] * step + at[0] * unsigned(sizeof(T)), step, sliceStep};
    }

    __device__ T operator()(int x, int y, int z) const
    {
        return static_cast<const T*>(__cvta_shared_to_generic(from({{0, y, z}}).address))[x];
    }
};

/// Room for any brick's source. Odd numbers of words and rows spread a turned brick's reads over the banks.
struct TileShape {
    Divisor wordsAcross, wordsPerSlice;
    int slices;       ///< 0 if there is no shared-memory tile.
    int slicesAtOnce; ///< That the block has threads for.

    size_t bytes() const { return size_t(wordsPerSlice.value()) * slices * wordBytes; }
};

template <class Filter, class T>
TileShape tileFor(const AffineMapping3& mapping, const Index3& brick)
{
    constexpr int perWord = wordBytes / sizeof(T);
    constexpr double tooLarge = 1000;
    const auto side = [&](int axis) {
        return static_cast<int>(std::fmin(mapping.extent(axis, brick) + 4 * rounding, tooLarge)) + 1 + reachOf<Filter>;
    };
    const int across = ceilDiv(side(0) + perWord - 1, perWord) | 1;
    const int perSlice = across * (side(1) | 1);
    return {Divisor(across), Divisor(perSlice), side(2), greater(threads / perSlice, 1)};
}

struct BrickPlan {
    CubePatch patch;
    Box<3> source;
};

template <class Filter>
__device__ BrickPlan planBrick(const AffineMapping3& mapping, const Index3& corner, int slices)
{
    BrickPlan plan{mapping.patchAt(corner[0], corner[1], corner[2]), {}};
    const Index3 last{{cubeSide - 1, cubeSide - 1, slices - 1}};
    XCUDEV_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
        const float start = plan.patch.local(axis, 0, 0, float(corner[2] % cubeSide));
        float low = start - rounding;
        float high = start + rounding;
        XCUDEV_UNROLL
        for (int i = 0; i < 3; ++i) {
            low += fminf(plan.patch.local.rows[axis][i] * float(last[i]), 0);
            high += fmaxf(plan.patch.local.rows[axis][i] * float(last[i]), 0);
        }
        const int origin = plan.patch.origin[axis];
        const int first = locateNear(origin, low).cell;
        plan.source.first[axis] = first - leadOf<Filter>;
        plan.source.size[axis] = locateNear(origin, high).cell - first + reachOf<Filter>;
    }
    return plan;
}

template <class T>
__device__ Word wordOf(T value)
{
    Array<T, wordBytes / sizeof(T)> voxels;
    XCUDEV_UNROLL
    for (T& voxel : voxels.items)
        voxel = value;
    return bitCast<Word>(voxels);
}

/// A word of a row that the border cuts, or that cannot be read whole.
template <class Sampler, class Tap, class T = typename Sampler::Value>
__device__ __attribute__((noinline)) Word gatherWord(const Sampler& sampler, int x, Tap y, Tap z)
{
    Array<T, wordBytes / sizeof(T)> voxels;
    XCUDEV_UNROLL
    for (int i = 0; i < int(wordBytes / sizeof(T)); ++i)
        voxels[i] = sampler.read(sampler.tapAt(0, x + i), y, z);
    return bitCast<Word>(voxels);
}

/// Copies a box of the source, border included, to shared memory. The view counts from its first voxel.
/// A thread keeps its place in a slice, so each further word costs it two additions.
template <class Sampler, class T = typename Sampler::Value>
__device__ SharedVoxels<T> loadTile(const Sampler& sampler, const Box<3>& box, const TileShape& shape)
{
    constexpr int perWord = wordBytes / sizeof(T);
    extern __shared__ Word tileWords[];
    const auto& source = sampler.source;
    const int perSlice = shape.wordsPerSlice.value();
    const int left = box.first[0] & -perWord;
    const bool aligned = (reinterpret_cast<uintptr_t>(source.data) | source.step | source.sliceStep) % wordBytes == 0;
    const bool slicesInside = box.first[2] >= 0 && box.first[2] + box.size[2] <= source.size[2];

    XCUDEV_NO_UNROLL
    for (int start = int(threadIdx.x); start < perSlice * shape.slicesAtOnce; start += threads) {
        const int row = start % shape.wordsPerSlice / shape.wordsAcross;
        const int x = left + start % shape.wordsPerSlice % shape.wordsAcross * perWord;
        if (x >= box.first[0] + box.size[0] || row >= box.size[1])
            continue;
        const auto down = sampler.tapAt(1, box.first[1] + row);
        const int y = sampler.storedAt(down);
        const bool whole = aligned && (x | y) >= 0 && x + perWord <= source.size[0];
        const bool constant = y < 0 || (sampler.borders.modes[0] == border::constant && (x < 0 || x >= source.size[0]));
        Word* word = tileWords + start;
        Word* const end = tileWords + perSlice * box.size[2];
        int slice = box.first[2] + start / shape.wordsPerSlice;
        if (whole && slicesInside) {
            const auto* from = reinterpret_cast<const uint8_t*>(&source(x, y, slice));
            XCUDEV_NO_UNROLL
            for (; word < end; word += perSlice * shape.slicesAtOnce, from += source.sliceStep * shape.slicesAtOnce)
                __pipeline_memcpy_async(word, from, wordBytes);
        }
        XCUDEV_NO_UNROLL
        for (; word < end; word += perSlice * shape.slicesAtOnce, slice += shape.slicesAtOnce) {
            const auto deep = sampler.tapAt(2, slice);
            const int z = sampler.storedAt(deep);
            if (!Sampler::isSpline && (constant || z < 0))
                *word = wordOf(sampler.borderValue);
            else if (whole && z >= 0)
                __pipeline_memcpy_async(word, &source(x, y, z), wordBytes);
            else
                *word = gatherWord(sampler, x, down, deep);
        }
    }
    awaitLoads();
    const SharedVoxels<T> words{unsigned(__cvta_generic_to_shared(tileWords)),
                                unsigned(shape.wordsAcross.value()) * wordBytes, unsigned(perSlice) * wordBytes};
    return words.from({{box.first[0] - left, 0, 0}});
}

} // namespace cv::xcuda::core::bricks
