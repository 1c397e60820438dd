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

    unsigned address, step, sliceStep;

    __device__ StageView from(const Index3& at) const
    {
        return {address + at[2] * sliceStep + at[1] * step + at[0] * unsigned(sizeof(T)), step, sliceStep};
    }

    __device__ T operator()(int x, int y, int z) const
    {
        return static_cast<const T*>(__cvta_shared_to_generic(from({{0, y, z}}).address))[x];
    }
};

/// Room for any brick's source. Odd numbers of words and rows spread a turned brick's reads over the banks.
struct StageShape {
    Divisor wordsAcross, wordsPerSlice;
    int slices;       ///< 0 if there is no stage.
    int slicesAtOnce; ///< That the block has threads for.

    size_t bytes() const { return size_t(wordsPerSlice.value()) * slices * wordBytes; }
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
    const int perSlice = across * (side(1) | 1);
    return {Divisor(across), Divisor(perSlice), side(2), greater(threads / perSlice, 1)};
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
template <class Sampler, class T>
__device__ __attribute__((noinline)) Word gatherWord(const T* row, int x, const Sampler& sampler)
{
    Array<T, wordBytes / sizeof(T)> voxels;
    XCUDEV_UNROLL
    for (int i = 0; i < int(wordBytes / sizeof(T)); ++i) {
        const int column = borderIndex(x + i, sampler.source.size[0], sampler.borderModes[0]);
        voxels[i] = column < 0 ? sampler.borderValue : row[column];
    }
    return bitCast<Word>(voxels);
}

/// Copies a box of the source, border included, to shared memory. The view counts from its first voxel.
/// A thread keeps its place in a slice, so each further word costs it two additions.
template <class Sampler, class T = typename Sampler::Value>
__device__ StageView<T> loadStage(const Sampler& sampler, const Box& box, const StageShape& shape)
{
    constexpr int perWord = wordBytes / sizeof(T);
    extern __shared__ Word stageWords[];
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
        const int y = borderIndex(box.first[1] + row, source.size[1], sampler.borderModes[1]);
        const bool whole = aligned && (x | y) >= 0 && x + perWord <= source.size[0];
        const bool constant = y < 0 || (sampler.borderModes[0] == BORDER_CONSTANT && (x < 0 || x >= source.size[0]));
        Word* word = stageWords + start;
        Word* const end = stageWords + perSlice * box.size[2];
        int slice = box.first[2] + start / shape.wordsPerSlice;
        if (whole && slicesInside) {
            const auto* from = reinterpret_cast<const uint8_t*>(&source(x, y, slice));
            XCUDEV_NO_UNROLL
            for (; word < end; word += perSlice * shape.slicesAtOnce, from += source.sliceStep * shape.slicesAtOnce)
                __pipeline_memcpy_async(word, from, wordBytes);
        }
        XCUDEV_NO_UNROLL
        for (; word < end; word += perSlice * shape.slicesAtOnce, slice += shape.slicesAtOnce) {
            const int z = constant ? -1 : borderIndex(slice, source.size[2], sampler.borderModes[2]);
            if (z < 0)
                *word = wordOf(sampler.borderValue);
            else if (whole)
                __pipeline_memcpy_async(word, &source(x, y, z), wordBytes);
            else
                *word = gatherWord(&source(0, y, z), x, sampler);
        }
    }
    finishLoads();
    const StageView<T> words{unsigned(__cvta_generic_to_shared(stageWords)),
                             unsigned(shape.wordsAcross.value()) * wordBytes, unsigned(perSlice) * wordBytes};
    return words.from({{box.first[0] - left, 0, 0}});
}

/// A thread's voxels: one in each slice of the brick.
class OwnVoxels {
public:
    __device__ OwnVoxels(const Index3& corner, int slices, const VoxelFinish& finish)
        : finish_(finish), front_(corner[2])
    {
        // A warp covers a compact patch, and each four lanes a square: that is what the texture unit filters together.
        constexpr unsigned warpWidth = tuning::brickWarpWidth;
        const unsigned square = threadIdx.x / 4;
        const unsigned dx =
            threadIdx.x % 2 + square % (warpWidth / 2) * 2 + threadIdx.x / (warpWidth * cubeSide) * warpWidth;
        const unsigned dy = threadIdx.x / 2 % 2 + square / (warpWidth / 2) * 2 % cubeSide;
        x_ = corner[0] + int(dx);
        y_ = corner[1] + int(dy);
        const Index3& size = finish.target.size;
        count_ = x_ < size[0] && y_ < size[1] ? lesser(slices, size[2] - front_) : 0;
    }

    template <class Visitor>
    __device__ void forEach(const Visitor& visit) const
    {
        XCUDEV_NO_UNROLL
        for (int z = front_; z < front_ + count_; ++z)
            visit(x_, y_, z);
    }

    /// Stores `sampleAt(dx, dy, dz)`, which counts from the patch's corner.
    template <class Filter, class SampleAt>
    __device__ void fill(const SampleAt& sampleAt) const
    {
        forEach([&](int x, int y, int z) {
            finish_.store<Filter>(x, y, z, sampleAt(float(x % cubeSide), float(y % cubeSide), float(z % cubeSide)));
        });
    }

    /// The same for a result of type T that needs no scaling. A batch's reads come before its writes, and so overlap.
    template <class T, int Batch, class SampleAt>
    __device__ void fillAs(const SampleAt& sampleAt) const
    {
        auto* target = reinterpret_cast<uint8_t*>(&finish_.target.as<T>()(x_, y_, front_));
        auto dz = float(front_ % cubeSide);
        XCUDEV_NO_UNROLL
        for (int left = count_; left > 0; left -= Batch, dz += Batch) {
            Array<T, Batch> results;
            XCUDEV_UNROLL
            for (int i = 0; i < Batch; ++i) {
                const auto sample = sampleAt(float(x_ % cubeSide), float(y_ % cubeSide), dz + float(i));
                if constexpr (std::is_same_v<decltype(sample), const T>)
                    results[i] = sample;
                else
                    results[i] = roundRealTo<T>(sample);
            }
            XCUDEV_UNROLL
            for (int i = 0; i < Batch; ++i, target += finish_.target.sliceStep)
                if (i < left)
                    *reinterpret_cast<T*>(target) = results[i];
        }
    }

private:
    const VoxelFinish& finish_;
    int x_, y_, front_, count_;
};

template <class Sampler>
__device__ void fillFromStage(const OwnVoxels& own, const BrickPlan& plan, const StageShape& shape,
                              const Sampler& sampler, bool inside, bool sameType)
{
    using Filter = typename Sampler::Filter;
    using T = typename Sampler::Value;
    const auto stage = loadStage(sampler, plan.source, shape);
    Index3 origin;
    XCUDEV_UNROLL
    for (int axis = 0; axis < 3; ++axis)
        origin[axis] = plan.patch.origin[axis] + sampler.margin[axis] - plan.source.first[axis];
    const auto sampleAt = [&](float dx, float dy, float dz) {
        // Counted from their cell, the taps lie at the same offsets for every voxel.
        const Position3<float> at = plan.patch.at(origin, dx, dy, dz);
        return sampleInside<Filter>(stage.from({{at[0].cell, at[1].cell, at[2].cell}}),
                                    Position3<float>{{{0, at[0].fraction}, {0, at[1].fraction}, {0, at[2].fraction}}});
    };

    if constexpr (Filter::taps <= 2) {
        if (sameType && (inside || std::is_integral_v<T>))
            return own.fillAs<T, 2>(sampleAt);
    }
    // A weighted sum of one float can miss it by an ulp, and people test for their border value.
    own.fill<Filter>([&](float dx, float dy, float dz) {
        Box taps = sampler.tapsAt(plan.patch.at(origin, dx, dy, dz));
        XCUDEV_UNROLL
        for (int axis = 0; axis < 3; ++axis)
            taps.first[axis] += plan.source.first[axis];
        return !inside && sampler.seesOnlyConstant(taps) ? sampler.constant() : sampleAt(dx, dy, dz);
    });
}

__device__ void fillFromTexture(const OwnVoxels& own, const CubePatch& patch, const HardwareVolumeSampler& sampler,
                                bool inside, const VoxelFinish& finish)
{
    if (!inside)
        return own.fill<LinearFilter>(
            [&](float dx, float dy, float dz) { return sampler(patch.at(patch.origin, dx, dy, dz)); });

    Affine3<float> toTexels = patch.local;
    XCUDEV_UNROLL
    for (int axis = 0; axis < 3; ++axis)
        toTexels.rows[axis][3] += float(patch.origin[axis]) + 0.5F;
    const auto sampleAt = [&](float dx, float dy, float dz) {
        return sampler.fetch(toTexels(0, dx, dy, dz), toTexels(1, dx, dy, dz), toTexels(2, dx, dy, dz)) * finish.scale;
    };
    constexpr int batch = tuning::brickMinSlices;
    switch (finish.target.depth) {
    case CV_8U: return own.fillAs<uint8_t, batch>(sampleAt);
    case CV_16U: return own.fillAs<uint16_t, batch>(sampleAt);
    case CV_16S: return own.fillAs<int16_t, batch>(sampleAt);
    case CV_16F: return own.fillAs<__half, batch>(sampleAt);
    default: return own.fillAs<float, batch>(sampleAt);
    }
}

template <class Sampler>
constexpr bool isStaged =
    !std::is_same_v<Sampler, HardwareVolumeSampler> && std::is_same_v<typename Sampler::Real, float>;

/// A matrix tells a block in advance what it will read. So most bricks sample shared memory or a texture with no
/// thought of edges. Those that shrink too much for that take each voxel on its own.
template <class Sampler>
__global__ void __launch_bounds__(threads,
                                  isStaged<Sampler> ? tuning::brickBlocksWanted : tuning::brickTextureBlocksWanted)
    brickKernel(BrickGrid grid, StageShape shape, const __grid_constant__ ResampleVoxel<AffineMapping3, Sampler> work)
{
    const Sampler& sampler = work.sampler;
    const VoxelFinish& finish = work.finish;
    __shared__ BrickPlan sharedPlan;
    const Index3 corner = grid.corner();
    if (threadIdx.x == 0)
        sharedPlan = planBrick(work.mapping, sampler, corner, grid.brick()[2]);
    __syncthreads();
    awaitEarlierWork();

    const BrickPlan plan = sharedPlan;
    const OwnVoxels own(corner, grid.brick()[2], finish);
    const bool inside = plan.source.liesIn(sampler.source.size);
    if (plan.patch.accurate && (inside || !finish.transparency.applies)) {
        if (sampler.seesOnlyConstant(plan.source))
            return own.fill<typename Sampler::Filter>([&](float, float, float) { return sampler.constant(); });
        if constexpr (std::is_same_v<Sampler, HardwareVolumeSampler>) {
            return fillFromTexture(own, plan.patch, sampler, inside, finish);
        } else if constexpr (isStaged<Sampler>) {
            if (shape.slices > 0)
                return fillFromStage(own, plan, shape, sampler, inside, finish.copies);
        }
    }
    own.forEach(work);
}

struct BrickLauncher {
    cudaStream_t stream;

    template <class Sampler>
    void operator()(const Index3& size, const ResampleVoxel<AffineMapping3, Sampler>& work) const
    {
        Index3 brick{{cubeSide, cubeSide, cubeSide}};
        StageShape shape{Divisor(1), Divisor(1), 0, 0};
        if constexpr (isStaged<Sampler>) {
            const auto stage = [&] {
                return stageFor<typename Sampler::Filter, typename Sampler::Value>(work.mapping, brick);
            };
            while (brick[2] > tuning::brickMinSlices && stage().bytes() > tuning::brickStageBytes)
                brick[2] /= 2;
            if (stage().bytes() <= tuning::brickStageBytes)
                shape = stage();
        }
        const BrickGrid grid(size, brick);
        launchEarly(brickKernel<Sampler>, {grid.blocks(), threads, shape.bytes()}, stream, grid, shape, work);
    }
};

} // namespace

void runOnGpu(const VolumeJob<AffineMapping3>& job, cudaStream_t stream)
{
    dispatch(job, BrickLauncher{stream});
}

} // namespace cv::xcuda
