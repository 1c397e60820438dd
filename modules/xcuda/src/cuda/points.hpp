#pragma once

#include "opencv2/xcudev/launch.hpp"
#include "opencv2/xcudev/volume_view.hpp"
#include "tuning.hpp"

namespace cv::xcuda {

/// Numbers the bricks of a box along the grid's x, the only axis that is long enough for any shape.
class BrickGrid {
public:
    BrickGrid(const xcudev::Index3& size, const xcudev::Index3& brick)
        : brick_(brick), across_(xcudev::ceilDiv(size[0], brick[0])), down_(xcudev::ceilDiv(size[1], brick[1]))
    {
        const double count = double(across_.value()) * down_.value() * xcudev::ceilDiv(size[2], brick[2]);
        if (count > INT_MAX)
            CV_Error_(Error::StsOutOfRange, ("%d x %d x %d is too large for one launch", size[0], size[1], size[2]));
        blocks_ = static_cast<unsigned>(count);
    }

    unsigned blocks() const { return blocks_; }
    XCUDEV_INLINE const xcudev::Index3& brick() const { return brick_; }

    /// The first point of this block's brick.
    __device__ xcudev::Index3 corner() const
    {
        const int block = int(blockIdx.x);
        const int row = block / across_;
        return {{block % across_ * brick_[0], row % down_ * brick_[1], row / down_ * brick_[2]}};
    }

private:
    xcudev::Index3 brick_;
    xcudev::Divisor across_, down_;
    unsigned blocks_;
};

template <class Work>
__global__ void __launch_bounds__(tuning::pointThreads)
    pointKernel(BrickGrid grid, xcudev::Index3 size, const __grid_constant__ Work work)
{
    const xcudev::Index3 corner = grid.corner();
    const int x = corner[0] + int(threadIdx.x);
    const int y = corner[1] + int(threadIdx.y);
    const int z = corner[2] + int(threadIdx.z);
    xcudev::awaitEarlierWork();
    if (x < size[0] && y < size[1] && z < size[2])
        work(x, y, z);
}

/// A block's shape for a box. Threads that a short side cannot use go to the next.
inline xcudev::Index3 blockFor(const xcudev::Index3& size, int widest, int threads = tuning::pointThreads)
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
    cudaStream_t stream;
    int widest = tuning::pointRowWidth; ///< A narrow block suits work whose neighbours along y share their reads.

    template <class Work>
    void operator()(const xcudev::Index3& size, const Work& work) const
    {
        const xcudev::Index3 block = blockFor(size, widest);
        const BrickGrid grid(size, block);
        xcudev::launchEarly(pointKernel<Work>, {grid.blocks(), dim3(block[0], block[1], block[2])}, stream, grid, size,
                            work);
    }
};

} // namespace cv::xcuda
