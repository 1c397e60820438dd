#pragma once

#include "opencv2/xcudev/common.hpp"

namespace cv::xcudev {

constexpr int lanes = 32; ///< Of a warp.
constexpr unsigned allLanes = ~0U;

/// A grid with a block for each tile. Rows of tiles continue along z, as y ends at 65535; so the last few blocks
/// may lie below the image.
inline dim3 tileGrid(int tilesAcross, int tilesDown)
{
    constexpr int maxGridHeight = 65535;
    const int layers = ceilDiv(tilesDown, maxGridHeight);
    return {unsigned(tilesAcross), unsigned(ceilDiv(tilesDown, layers)), unsigned(layers)};
}

/// The column of this block's tile in a tileGrid.
__device__ __forceinline__ int tileColumn()
{
    return static_cast<int>(blockIdx.x);
}

/// The row of this block's tile in a tileGrid.
__device__ __forceinline__ int tileRow()
{
    return static_cast<int>(blockIdx.z * gridDim.y + blockIdx.y);
}

/// Whether this block is among the first `count` of a tileGrid, which start before the others.
__device__ __forceinline__ bool isAmongFirstTiles(int count)
{
    return blockIdx.z == 0 && uint64_t{blockIdx.y} * gridDim.x + blockIdx.x < unsigned(count);
}

/// Tells the compiler that the block is one row of so many threads, which fixes the stride of cudev's block loops.
template <unsigned Threads>
__device__ __forceinline__ void assumeBlockOf()
{
    const uint3 shape = blockDim;
    const uint3 thread = threadIdx;
    __builtin_assume(shape.x == Threads);
    __builtin_assume(shape.y == 1);
    __builtin_assume(shape.z == 1);
    __builtin_assume(thread.x < Threads);
    __builtin_assume((thread.y | thread.z) == 0);
}

struct LaunchShape {
    dim3 grid, block;
    size_t sharedBytes = 0;
};

/// Waits until the work before this kernel on its stream has ended and is visible, and lets the next kernel get ready.
/// See launchEarly.
__device__ __forceinline__ void awaitEarlierWork()
{
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
    asm volatile("griddepcontrol.launch_dependents;");
#endif
}

/// Whether the code that the current device runs for a kernel has a working awaitEarlierWork.
template <class Kernel>
bool canLaunchEarly(Kernel kernel)
{
    struct Answer {
        Kernel kernel;
        int device;
        bool can;
    };
    thread_local Answer last{};
    int device = 0;
    checkCuda(cudaGetDevice(&device));
    if (last.kernel != kernel || last.device != device) {
        cudaFuncAttributes code{};
        int driver = 0;
        checkCuda(cudaFuncGetAttributes(&code, kernel));
        checkCuda(cudaDriverGetVersion(&driver));
        constexpr int firstToCaptureIt = 12030;
        last = {kernel, device, code.ptxVersion >= 90 && lesser(driver, CUDART_VERSION) >= firstToCaptureIt};
    }
    return last.can;
}

/// Queues a kernel that calls awaitEarlierWork before it touches global memory. From sm_90 on it then starts while the
/// kernel before it drains, which hides most of the gap between the two.
/// Throws if this launch fails, and not for an error that an earlier call left behind.
template <class... Parameters, class... Arguments>
void launchEarly(void (*kernel)(Parameters...), const LaunchShape& shape, cudaStream_t stream,
                 const Arguments&... arguments)
{
    cudaLaunchAttribute early{};
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = 1;
    const unsigned attributes = canLaunchEarly(kernel) ? 1 : 0;
    const cudaLaunchConfig_t config{shape.grid, shape.block, shape.sharedBytes, stream, &early, attributes};
    checkCuda(cudaLaunchKernelEx(&config, kernel, arguments...));
}

} // namespace cv::xcudev
