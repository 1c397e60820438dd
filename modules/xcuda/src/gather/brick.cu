#include "gather/brick_source.cuh"
#include "gather/brick_voxels.cuh"
#include "runtime/launch.cuh"

namespace cv::xcuda::core {
namespace {

using namespace bricks;

// A brick gets thinner until its source fits in shared memory, of which a block may have so much without asking.
constexpr int minSlices = 4;
constexpr size_t mostSourceBytes = 47 * 1024;
constexpr int compactWarpWidth = 8;

template <class Sampler>
__device__ __attribute__((noinline)) bool givesBorderValue(const Sampler& sampler, PositionIn<3> at)
{
    return sampler.givesBorderValue(at);
}

template <class Sampler>
__device__ void fillFromTile(const OwnVoxels& own, const BrickPlan& plan, const TileShape& shape,
                             const Sampler& sampler, bool inside, bool sameType)
{
    using Filter = typename Sampler::Filter;
    using T = typename Sampler::Value;
    const auto tile = loadTile(sampler, plan.source, shape);
    Index3 origin;
    XCUDEV_UNROLL
    for (int axis = 0; axis < 3; ++axis)
        origin[axis] = plan.patch.origin[axis] - plan.source.first[axis];
    const auto sampleAt = [&](float dx, float dy, float dz) {
        // Counted from their cell, the taps lie at the same offsets for every voxel.
        const PositionIn<3, float> at = plan.patch.at(origin, dx, dy, dz);
        return sampleInside<Filter>(
            tile.from({{at[0].cell, at[1].cell, at[2].cell}}),
            PositionIn<3, float>{{{0, at[0].fraction}, {0, at[1].fraction}, {0, at[2].fraction}}});
    };

    if constexpr (Filter::taps <= 2) {
        if (sameType && (inside || (std::is_integral_v<T> && !sampler.borders.anyFills())))
            return own.fillAs<T, 2>(sampleAt);
    }
    // A weighted sum of one float can miss it by an ulp, and people test for their border value.
    own.fill<Filter>([&](float dx, float dy, float dz) {
        const bool border = !inside && givesBorderValue(sampler, plan.patch.at(plan.patch.origin, dx, dy, dz));
        return border ? sampler.constant() : sampleAt(dx, dy, dz);
    });
}

__device__ void fillFromTexture(const OwnVoxels& own, const CubePatch& patch, const HardwareVolumeSampler& sampler,
                                bool inside)
{
    if (!inside)
        return own.fillAsTarget<1>(
            [&](float dx, float dy, float dz) { return sampler(patch.at(patch.origin, dx, dy, dz)); });

    Affine3<float> toTexels = patch.local;
    XCUDEV_UNROLL
    for (int axis = 0; axis < 3; ++axis)
        toTexels.rows[axis][3] += float(patch.origin[axis]) + 0.5F;
    const auto sampleAt = [&](float dx, float dy, float dz) {
        return sampler.fetch(toTexels(0, dx, dy, dz), toTexels(1, dx, dy, dz), toTexels(2, dx, dy, dz));
    };
    own.fillAsTarget<minSlices>(sampleAt);
}

template <class Sampler>
constexpr bool takesTile =
    !std::is_same_v<Sampler, HardwareVolumeSampler> && std::is_same_v<typename Sampler::Real, float>;

/// A matrix tells a block in advance what it will read. So most bricks sample shared memory or a texture with no
/// thought of edges. Those that shrink too much for that take each voxel on its own.
template <class Sampler>
__global__ void __launch_bounds__(threads, takesTile<Sampler> ? 4 : asManyAsFit(6, threads))
    brickKernel(BrickGrid grid, TileShape shape, const __grid_constant__ ResampleVoxel<AffineMapping3, Sampler> work)
{
    const Sampler& sampler = work.sampler;
    const VoxelFinish& finish = work.finish;
    __shared__ BrickPlan sharedPlan;
    const Index3 corner = grid.corner();
    if (threadIdx.x == 0)
        sharedPlan = planBrick<typename Sampler::Filter>(work.mapping, corner, grid.brick()[2]);
    __syncthreads();
    awaitEarlierWork();

    const BrickPlan plan = sharedPlan;
    const OwnVoxels own(corner, grid.brick()[2], finish, takesTile<Sampler> ? compactWarpWidth : cubeSide);
    const bool inside = plan.source.liesIn(sampler.source.size);
    if (plan.patch.accurate && (inside || !sampler.borders.transparent)) {
        if (sampler.seesOnlyConstant(plan.source)) {
            const auto constant = [&](float, float, float) { return sampler.constant(); };
            if constexpr (std::is_same_v<Sampler, HardwareVolumeSampler>)
                return own.fillAsTarget<1>(constant);
            else
                return own.fill<typename Sampler::Filter>(constant);
        }
        if constexpr (std::is_same_v<Sampler, HardwareVolumeSampler>) {
            return fillFromTexture(own, plan.patch, sampler, inside);
        } else if constexpr (takesTile<Sampler>) {
            if (shape.slices > 0)
                return fillFromTile(own, plan, shape, sampler, inside, finish.copies);
        }
    }
    own.forEach(work);
}

struct BrickLauncher {
    Execution& on;

    template <class Sampler>
    void operator()(const Index3& size, const ResampleVoxel<AffineMapping3, Sampler>& work) const
    {
        Index3 brick{{cubeSide, cubeSide, cubeSide}};
        TileShape shape{Divisor(1), Divisor(1), 0, 0};
        if constexpr (takesTile<Sampler>) {
            const auto tile = [&] {
                return tileFor<typename Sampler::Filter, typename Sampler::Value>(work.mapping, brick);
            };
            while (brick[2] > minSlices && tile().bytes() > mostSourceBytes)
                brick[2] /= 2;
            if (tile().bytes() <= mostSourceBytes)
                shape = tile();
        }
        const BrickGrid grid(size, brick);
        launch(on, brickKernel<Sampler>, {grid.blocks(), threads, shape.bytes()}, grid, shape, work);
    }
};

} // namespace

void runOnGpu(const VolumeJob<AffineMapping3>& job, Execution& on)
{
    dispatch(job, BrickLauncher{on});
}

} // namespace cv::xcuda::core
