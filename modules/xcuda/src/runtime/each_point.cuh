#pragma once

#include "runtime/launch.cuh"

// Work with a thread to each point of a box.

namespace cv::xcuda::core {

// A block is a long row, or a patch where neighbours share their reads.
constexpr int pointThreads = 256;
constexpr int pointRowWidth = 64;
constexpr int pointPatchWidth = 16;

template <class Work>
__global__ void __launch_bounds__(pointThreads)
    pointKernel(BrickGrid grid, Index3 size, const __grid_constant__ Work work)
{
    const Index3 corner = grid.corner();
    const int x = corner[0] + int(threadIdx.x);
    const int y = corner[1] + int(threadIdx.y);
    const int z = corner[2] + int(threadIdx.z);
    awaitEarlierWork();
    if (x < size[0] && y < size[1] && z < size[2])
        work(x, y, z);
}

/// A block's shape for a box. Threads that a short side cannot use go to the next.
inline Index3 blockFor(const Index3& size, int widest, int threads = pointThreads)
{
    const auto fit = [](int side, int most) {
        while (most / 2 >= side)
            most /= 2;
        return most;
    };
    constexpr int deepestBlock = 64;
    const int width = fit(size[0], size[1] == 1 ? threads : widest);
    const int height = fit(size[1], threads / width);
    return {{width, height, fit(size[2], std::min(threads / width / height, deepestBlock))}};
}

/// Calls `work(x, y, z)` for each point of a box, a thread each.
struct EachPointOnGpu {
    Execution& on;
    int widest = pointRowWidth; ///< A narrow block suits work whose neighbours along y share their reads.

    template <class Work>
    void operator()(const Index3& size, const Work& work) const
    {
        const Index3 block = blockFor(size, widest);
        const BrickGrid grid(size, block);
        launch(on, pointKernel<Work>, {grid.blocks(), dim3(block[0], block[1], block[2])}, grid, size, work);
    }
};

} // namespace cv::xcuda::core
