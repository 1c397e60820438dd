#include "runtime/each_point.cuh"
#include "separable/slice_walk.hpp"
#include "separable/spline_pass.hpp"

namespace cv::xcuda::core {
namespace {

constexpr int sliceWalkThreads = 128;
constexpr int splineWarps = 4;

/// A block finds the taps of a run of slices once, and each thread walks along it.
template <class Pass>
__global__ void __launch_bounds__(sliceWalkThreads, 8)
    sliceWalkKernel(BrickGrid grid, const __grid_constant__ Pass pass)
{
    __shared__ typename Pass::Placed through[Pass::run + 1];
    const Index3 corner = grid.corner();
    const Index3& size = pass.finish.target.size;
    const int count = lesser(Pass::run, size[2] - corner[2]);
    for (int i = int(threadIdx.y * blockDim.x + threadIdx.x); i <= count; i += int(blockDim.x * blockDim.y))
        through[i] = pass.entry(corner[2], i, count);
    __syncthreads();
    awaitEarlierWork();
    const int x = corner[0] + int(threadIdx.x);
    const int y = corner[1] + int(threadIdx.y);
    if (x < size[0] && y < size[1])
        pass.walk(x, y, corner[2], through, count);
}

/// A warp filters the same run of neighbouring lines. It turns them in shared memory, so that it writes each at once.
template <class Pass>
__global__ void __launch_bounds__(lanes* splineWarps) splineKernel(BrickGrid grid, const __grid_constant__ Pass pass)
{
    __shared__ typename Pass::Real runs[splineWarps][lanes][Pass::run + 1];
    const Index3 corner = grid.corner();
    const int lane = int(threadIdx.x);
    const int runIndex = corner[1] + int(threadIdx.y);
    const int lines = lesser(pass.dst().size[1] - corner[0], lanes);
    const int wanted = lesser(pass.dst().size[0] - runIndex * Pass::run, Pass::run);
    awaitEarlierWork();
    if (wanted <= 0)
        return;

    auto& own = runs[threadIdx.y];
    const auto run = pass.coefficients(corner[0] + lesser(lane, lines - 1), runIndex, corner[2]);
    XCUDEV_UNROLL
    for (int i = 0; i < Pass::run; ++i)
        own[lane][i] = run[i];
    __syncwarp();
#pragma unroll 8
    for (int line = 0; line < lines && lane < wanted; ++line)
        pass.dst()(runIndex * Pass::run + lane, corner[0] + line, corner[2]) = own[line][lane];
}

} // namespace

void runOnGpu(const SliceWalkJob& job, Execution& on)
{
    const Index3& size = job.finish.target.size;
    const Index3 block = blockFor({{size[0], size[1], 1}}, pointRowWidth, sliceWalkThreads);
    dispatch(job, [&](auto pass) {
        const BrickGrid grid(size, {{block[0], block[1], pass.run}});
        launch(on, sliceWalkKernel<decltype(pass)>, {grid.blocks(), dim3(block[0], block[1])}, grid, pass);
    });
}

void runOnGpu(const SplinePassJob& job, Execution& on)
{
    dispatch(job, [&](auto pass) {
        const BrickGrid grid(pass.size(), {{lanes, splineWarps, 1}});
        launch(on, splineKernel<decltype(pass)>, {grid.blocks(), dim3(lanes, splineWarps)}, grid, pass);
    });
}

} // namespace cv::xcuda::core
