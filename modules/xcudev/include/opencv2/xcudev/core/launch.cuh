#pragma once

#include "opencv2/xcudev/core/common.hpp"
#include "opencv2/xcudev/core/driver.hpp"

#include <array>

namespace cv::xcudev {

constexpr unsigned allLanes = ~0U;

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

/// Lets the next kernel get ready sooner than awaitEarlierWork would. This kernel must still call that.
__device__ __forceinline__ void letNextKernelStart()
{
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.launch_dependents;");
#endif
}

namespace detail {

/// A kernel as the current context has it.
struct LoadedKernel {
    CUfunction function;
    bool startsEarly; ///< Whether its code has a working awaitEarlierWork.
};

inline LoadedKernel load(const void* kernel)
{
    cudaFuncAttributes code{};
    int driver = 0;
    cudaFunction_t function = nullptr;
    requireSuccess(cudaFuncGetAttributes(&code, kernel));
    requireSuccess(cudaDriverGetVersion(&driver));
    requireSuccess(cudaGetFuncBySymbol(&function, kernel));
    // A launch with over 48 KB of shared memory needs this leave.
    const int mostShared = deviceAttribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) - int(code.sharedSizeBytes);
    checkDriver(Driver::get().setAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, mostShared));
    constexpr int firstToCaptureIt = 12030;
    return {function, code.ptxVersion >= 90 && lesser(driver, CUDART_VERSION) >= firstToCaptureIt};
}

/// Each thread remembers the latest kernels of each type.
template <class Kernel>
LoadedKernel loaded(Kernel kernel)
{
    using Key = std::pair<Kernel, unsigned long long>;
    thread_local std::array<std::pair<Key, LoadedKernel>, 8> latest{};
    thread_local size_t loads = 0;
    const Key key(kernel, currentContextId());
    for (const auto& [known, found] : latest)
        if (known == key)
            return found;
    return (latest.at(loads++ % latest.size()) = {key, load(reinterpret_cast<const void*>(kernel))}).second;
}

/// Through the runtime, a launch would cost the host a tenth more.
inline void launch(const LoadedKernel& kernel, const LaunchShape& shape, cudaStream_t stream, void** arguments)
{
    CUlaunchAttribute early{};
    early.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION;
    early.value.programmaticStreamSerializationAllowed = 1;
    const auto& [grid, block, sharedBytes] = shape;
    const CUlaunchConfig config{grid.x,
                                grid.y,
                                grid.z,
                                block.x,
                                block.y,
                                block.z,
                                unsigned(sharedBytes),
                                stream,
                                &early,
                                kernel.startsEarly ? 1U : 0U};
    checkDriver(Driver::get().launchKernel(&config, kernel.function, arguments, nullptr));
}

} // namespace detail

/// Queues a kernel that calls awaitEarlierWork before it touches global memory. From sm_90 on it then starts while the
/// kernel before it drains (programmatic dependent launch), which hides most of the gap between the two.
/// Throws if this launch fails, and not for an error that an earlier call left behind.
template <class... Parameters, class... Arguments>
void launchEarly(void (*kernel)(Parameters...), const LaunchShape& shape, cudaStream_t stream,
                 const Arguments&... arguments)
{
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
    stream = stream == nullptr ? cudaStreamPerThread : stream;
#endif
    const auto withValues = [&](Parameters... values) {
        void* addresses[] = {&values..., nullptr};
        detail::launch(detail::loaded(kernel), shape, stream, addresses);
    };
    withValues(arguments...);
}

} // namespace cv::xcudev
