#include "../volume_job.hpp"
#include "opencv2/xcudev/tile_copy.hpp"
#include "points.hpp"

namespace cv::xcuda {
namespace {

using namespace xcudev;

/// A block makes a brick: a few slices of a patch, with a thread for each voxel of a slice.
constexpr int threads = cubeSide * cubeSide;

/// More than a position within a patch can be off by rounding.
constexpr float rounding = 1.0F / 1024;

/// The part of the source that a brick reads, in shared memory.
template <class T>
struct StageView {
    using Value = T;

    T* first;
    int step, sliceStep; ///< In voxels.

    __device__ T& operator()(int x, int y, int z) const { return first[z * sliceStep + y * step + x]; }
};

/// Room for any brick's source. Odd numbers of words and rows spread a turned brick's reads over the banks.
struct StageShape {
    Divisor wordsAcross, rows;
    int words; ///< 0 if there is no stage.
};

template <class Filter, class T>
StageShape stageFor(const AffineMapping3& mapping, const Index3& brick)
{
    constexpr int perWord = wordBytes / sizeof(T);
    constexpr double tooLarge = 1000;
    const auto side = [&](int axis) {
        return static_cast<int>(std::fmin(mapping.extent(axis, brick) + 4 * rounding, tooLarge)) + 1 + reachOf<Filter>;
    };
    const int across = ceilDiv(side(0) + perWord - 1, perWord) | 1;
    const int rows = side(1) | 1;
    return {Divisor(across), Divisor(rows), across * rows * side(2)};
}

struct BrickPlan {
    CubePatch patch;
    Box source;
};

template <class Sampler>
__device__ BrickPlan planBrick(const AffineMapping3& mapping, const Sampler& sampler, const Index3& corner, int slices)
{
    using Filter = typename Sampler::Filter;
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
        const int origin = plan.patch.origin[axis] + sampler.margin[axis];
        const int first = locateNear(origin, low).cell;
        plan.source.first[axis] = first - leadOf<Filter>;
        plan.source.size[axis] = locateNear(origin, high).cell - first + reachOf<Filter>;
    }
    return plan;
}

/// Fills a word that the border cuts, or that cannot be read whole. `row` is null for the constant.
template <class Sampler, class T>
__device__ __attribute__((noinline)) void fillWord(T* word, const T* row, int x, const Sampler& sampler)
{
    Array<T, wordBytes / sizeof(T)> voxels;
    XCUDEV_UNROLL
    for (int i = 0; i < int(wordBytes / sizeof(T)); ++i) {
        const int column = row != nullptr ? borderIndex(x + i, sampler.source.size[0], sampler.borderModes[0]) : -1;
        voxels[i] = column < 0 ? sampler.borderValue : row[column];
    }
    *reinterpret_cast<Word*>(word) = bitCast<Word>(voxels);
}

/// Copies a box of the source, border included, to shared memory. The view counts from its first voxel.
template <class Sampler, class T = typename Sampler::Value>
__device__ StageView<T> loadStage(const Sampler& sampler, const Box& box, const StageShape& shape)
{
    constexpr int perWord = wordBytes / sizeof(T);
    extern __shared__ Word stageWords[];
    const auto& source = sampler.source;
    const int left = box.first[0] & -perWord;
    const bool aligned = (reinterpret_cast<uintptr_t>(source.data) | source.step | source.sliceStep) % wordBytes == 0;
    const bool rowsInside = Box{{{0, box.first[1], box.first[2]}}, {{1, box.size[1], box.size[2]}}}.liesIn(source.size);
    const int words = shape.wordsAcross.value() * shape.rows.value() * box.size[2];

    XCUDEV_NO_UNROLL
    for (int i = int(threadIdx.x); i < words; i += threads) {
        const int row = i / shape.wordsAcross;
        const int x = left + i % shape.wordsAcross * perWord;
        if (x >= box.first[0] + box.size[0] || row % shape.rows >= box.size[1])
            continue;
        int y = box.first[1] + row % shape.rows;
        int z = box.first[2] + row / shape.rows;
        if (!rowsInside) {
            y = borderIndex(y, source.size[1], sampler.borderModes[1]);
            z = borderIndex(z, source.size[2], sampler.borderModes[2]);
        }
        if (aligned && (x | y | z) >= 0 && x + perWord <= source.size[0])
            __pipeline_memcpy_async(stageWords + i, &source(x, y, z), wordBytes);
        else
            fillWord(reinterpret_cast<T*>(stageWords + i), (y | z) < 0 ? nullptr : &source(0, y, z), x, sampler);
    }
    finishLoads();

    const int step = shape.wordsAcross.value() * perWord;
    return {reinterpret_cast<T*>(stageWords) + (box.first[0] - left), step, step * shape.rows.value()};
}

/// A matrix tells a block in advance what it will read. So most bricks sample shared memory or a texture with no
/// thought of edges. Those that shrink too much for that take each voxel on its own.
template <class Sampler>
__global__ void __launch_bounds__(threads, tuning::brickBlocksWanted)
    brickKernel(BrickGrid grid, StageShape shape, const __grid_constant__ ResampleVoxel<AffineMapping3, Sampler> work)
{
    using Filter = typename Sampler::Filter;
    const Sampler& sampler = work.sampler;
    const VoxelFinish& finish = work.finish;
    __shared__ BrickPlan sharedPlan;
    const Index3 corner = grid.corner();
    if (threadIdx.x == 0)
        sharedPlan = planBrick(work.mapping, sampler, corner, grid.brick()[2]);
    __syncthreads();
    awaitEarlierWork();

    const BrickPlan plan = sharedPlan;
    constexpr unsigned warpWidth = tuning::brickWarpWidth;
    const int dx = int(threadIdx.x % warpWidth + threadIdx.x / (warpWidth * cubeSide) * warpWidth);
    const int dy = int(threadIdx.x / warpWidth % cubeSide);
    const int x = corner[0] + dx;
    const int y = corner[1] + dy;
    const bool wanted = x < finish.target.size[0] && y < finish.target.size[1];
    const int end = wanted ? lesser(corner[2] + grid.brick()[2], finish.target.size[2]) : corner[2];
    const auto fill = [&](const auto& sampleAt) {
        auto dz = float(corner[2] % cubeSide);
#pragma unroll 2
        for (int z = corner[2]; z < end; ++z, ++dz)
            finish.store<Filter>(x, y, z, sampleAt(float(dx), float(dy), dz));
    };

    const bool inside = plan.patch.accurate && plan.source.liesIn(sampler.source.size);
    if (plan.patch.accurate && sampler.seesOnlyConstant(plan.source))
        return fill([&](float, float, float) { return sampler.constant(); });

    if constexpr (std::is_same_v<Sampler, HardwareVolumeSampler>) {
        if (inside) {
            return fill([&](float i, float j, float k) {
                const auto along = [&](int axis) {
                    return (float(plan.patch.origin[axis]) + 0.5F) + plan.patch.local(axis, i, j, k);
                };
                return sampler.fetch(along(0), along(1), along(2));
            });
        }
    } else if constexpr (std::is_same_v<typename Sampler::Real, float>) {
        if (plan.patch.accurate && shape.words > 0 && (inside || !finish.transparent)) {
            const auto stage = loadStage(sampler, plan.source, shape);
            Index3 origin;
            XCUDEV_UNROLL
            for (int axis = 0; axis < 3; ++axis)
                origin[axis] = plan.patch.origin[axis] + sampler.margin[axis] - plan.source.first[axis];
            return fill([&](float i, float j, float k) {
                const Position3<float> at = plan.patch.at(origin, i, j, k);
                if (!inside) {
                    // A weighted sum of one float can miss it by an ulp, and people test for their border value.
                    Box taps = sampler.tapsAt(at);
                    XCUDEV_UNROLL
                    for (int axis = 0; axis < 3; ++axis)
                        taps.first[axis] += plan.source.first[axis];
                    if (sampler.seesOnlyConstant(taps))
                        return sampler.constant();
                }
                return sampleInside<Filter>(stage, at);
            });
        }
    }
    XCUDEV_NO_UNROLL
    for (int z = corner[2]; z < end; ++z)
        work(x, y, z);
}

struct BrickLauncher {
    cudaStream_t stream;

    template <class Sampler>
    void operator()(const Index3& size, const ResampleVoxel<AffineMapping3, Sampler>& work) const
    {
        Index3 brick{{cubeSide, cubeSide, cubeSide}};
        StageShape shape{Divisor(1), Divisor(1), 0};
        if constexpr (!std::is_same_v<Sampler, HardwareVolumeSampler> &&
                      std::is_same_v<typename Sampler::Real, float>) {
            const auto stage = [&] {
                return stageFor<typename Sampler::Filter, typename Sampler::Value>(work.mapping, brick);
            };
            while (brick[2] > tuning::brickMinSlices && stage().words > tuning::brickStageBytes / wordBytes)
                brick[2] /= 2;
            if (stage().words <= tuning::brickMaxStageBytes / wordBytes)
                shape = stage();
        }
        const BrickGrid grid(size, brick);
        launchEarly(brickKernel<Sampler>, {grid.blocks(), threads, size_t(shape.words) * wordBytes}, stream, grid,
                    shape, work);
    }
};

} // namespace

void runOnGpu(const VolumeJob<AffineMapping3>& job, cudaStream_t stream)
{
    dispatch(job, BrickLauncher{stream});
}

} // namespace cv::xcuda
