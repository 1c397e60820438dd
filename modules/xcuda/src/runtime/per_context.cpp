#include "runtime/per_context.hpp"

#include "opencv2/xcudev/core/driver.hpp"

namespace cv::xcuda::core {

using namespace xcudev::detail;

GpuContext GpuContext::current()
{
    const unsigned long long id = currentContextId();
    CUcontext handle = nullptr;
    checkDriver(Driver::get().getContext(&handle));
    return {currentDevice(), handle, id};
}

bool GpuContext::stillExists() const
{
    unsigned long long found = 0;
    return Driver::get().getContextId(static_cast<CUcontext>(handle), &found) == CUDA_SUCCESS && found == id;
}

InContext::InContext(const GpuContext& context)
    : entered_(context.stillExists() &&
               Driver::get().pushContext(static_cast<CUcontext>(context.handle)) == CUDA_SUCCESS)
{
}

InContext::~InContext()
{
    CUcontext left = nullptr;
    if (entered_)
        Driver::get().popContext(&left);
}

} // namespace cv::xcuda::core
