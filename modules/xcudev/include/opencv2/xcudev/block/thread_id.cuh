#pragma once

#include "opencv2/xcudev/block/cudev.cuh"
#include "opencv2/xcudev/core/common.hpp"

namespace cv::xcudev {

/// Who a thread is, in a launch of any shape. Blocks and threads are counted along x first, then y, then z.
struct ThreadId {
    uint64_t block;  ///< In the grid.
    unsigned thread; ///< In the block.
    unsigned warp;   ///< In the block: `thread / 32`.
    unsigned lane;   ///< In the warp: `thread % 32`.
    uint64_t global; ///< In the grid.
};

__device__ __forceinline__ ThreadId threadId()
{
    // cudev's blockId has 32 bits, and a grid can have more blocks than that.
    const uint64_t block = (uint64_t{blockIdx.z} * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    const unsigned thread = cudev::Block::threadLineId();
    return {block, thread, cudev::Warp::warpId(), cudev::Warp::laneId(), block * cudev::Block::blockSize() + thread};
}

} // namespace cv::xcudev
