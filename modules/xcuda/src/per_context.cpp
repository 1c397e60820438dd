#include "per_context.hpp"

#include "device_memory.hpp"
#include "opencv2/xcudev/common.hpp"

#include <cuda.h>

namespace cv::xcuda {
namespace {

/// Linking the driver's library instead would keep xcuda from loading where there is none.
void* driverFunction(const char* name)
{
    void* function = nullptr;
#if CUDART_VERSION >= 12050
    xcudev::checkCuda(cudaGetDriverEntryPointByVersion(name, &function, 12000, cudaEnableDefault));
#else
    xcudev::checkCuda(cudaGetDriverEntryPoint(name, &function, cudaEnableDefault));
#endif
    CV_Assert(function != nullptr);
    return function;
}

} // namespace

unsigned long long currentContext()
{
    static const auto idOf = reinterpret_cast<decltype(&cuCtxGetId)>(driverFunction("cuCtxGetId"));
    unsigned long long id = 0;
    if (idOf(nullptr, &id) != CUDA_SUCCESS) {
        // A new thread has no context until it needs one, and nor has a device that was reset.
        xcudev::checkCuda(cudaSetDevice(currentDevice()));
        CV_Assert(idOf(nullptr, &id) == CUDA_SUCCESS);
    }
    return id;
}

} // namespace cv::xcuda
