#pragma once

// The current device and context, and the few calls that go straight to the CUDA driver.

#include "opencv2/xcudev/core/failure.hpp"

#include <cuda.h>
#include <dlfcn.h>

namespace cv::xcudev::detail {

inline int currentDevice()
{
    int device = 0;
    requireSuccess(cudaGetDevice(&device));
    return device;
}

inline int deviceAttribute(cudaDeviceAttr attribute)
{
    int value = 0;
    requireSuccess(cudaDeviceGetAttribute(&value, attribute, currentDevice()));
    return value;
}

inline void checkDriver(CUresult status)
{
    requireSuccess(static_cast<cudaError_t>(status)); // They share their numbers.
}

/// Linking the driver's library instead would keep a program from loading where there is none. Before CUDA 12.5, the
/// runtime's own lookup fails on a driver of an older minor version.
class Driver {
    void* library_ = load();

public:
    /// Only its first use can throw.
    static const Driver& get()
    {
        static const Driver driver;
        return driver;
    }

    decltype(&cuCtxGetId) getContextId = find<decltype(cuCtxGetId)>("cuCtxGetId");
    decltype(&cuCtxGetCurrent) getContext = find<decltype(cuCtxGetCurrent)>("cuCtxGetCurrent");
    decltype(&cuCtxPushCurrent) pushContext = find<decltype(cuCtxPushCurrent)>("cuCtxPushCurrent_v2");
    decltype(&cuCtxPopCurrent) popContext = find<decltype(cuCtxPopCurrent)>("cuCtxPopCurrent_v2");
    decltype(&cuFuncSetAttribute) setAttribute = find<decltype(cuFuncSetAttribute)>("cuFuncSetAttribute");
    decltype(&cuLaunchKernelEx) launchKernel = find<decltype(cuLaunchKernelEx)>("cuLaunchKernelEx");

private:
    static void* load()
    {
        currentDevice(); // It loads the driver, or says why it cannot.
        return dlopen("libcuda.so.1", RTLD_LAZY);
    }

    template <class Function>
    Function* find(const char* name) const
    {
        void* function = dlsym(library_, name);
        requireSuccess(function != nullptr ? cudaSuccess : cudaErrorCallRequiresNewerDriver);
        return reinterpret_cast<Function*>(function);
    }
};

/// A number that no other context ever has.
inline unsigned long long currentContextId()
{
    unsigned long long id = 0;
    CUresult status = Driver::get().getContextId(nullptr, &id);
    if (status == CUDA_ERROR_INVALID_CONTEXT || status == CUDA_ERROR_CONTEXT_IS_DESTROYED) {
        // A new thread has no context until it needs one, and nor has a device that was reset.
        requireSuccess(cudaSetDevice(currentDevice()));
        status = Driver::get().getContextId(nullptr, &id);
    }
    checkDriver(status);
    return id;
}

inline bool isBeingCaptured(cudaStream_t stream)
{
    cudaStreamCaptureStatus capture{};
    requireSuccess(cudaStreamIsCapturing(stream, &capture));
    return capture != cudaStreamCaptureStatusNone;
}

/// Before a result's old memory is freed, which work that was captured from `stream` may still use.
inline void requireReplaceable(cudaStream_t stream)
{
    if (stream != nullptr && isBeingCaptured(stream))
        throw Failure(Failure::Cause::Argument, "dst has another size or type; while its stream is being captured, it "
                                                "must have the result's or be empty.");
}

/// While it lives, this thread may allocate, wait and free although some stream is being captured. In CUDA's default
/// mode, that would fail and end the capture, even another thread's.
class OutsideCapture {
public:
    OutsideCapture() { cudaThreadExchangeStreamCaptureMode(&mode_); }
    OutsideCapture(const OutsideCapture&) = delete;
    OutsideCapture& operator=(const OutsideCapture&) = delete;
    ~OutsideCapture() { cudaThreadExchangeStreamCaptureMode(&mode_); }

private:
    cudaStreamCaptureMode mode_ = cudaStreamCaptureModeRelaxed;
};

} // namespace cv::xcudev::detail
