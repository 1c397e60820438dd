#include "old_device.hpp"

#include <cuda_runtime_api.h>
#include <dlfcn.h>

namespace {

bool pretending = false;

template <class... Arguments>
cudaError_t callRuntime(const char* name, Arguments... arguments)
{
    return reinterpret_cast<cudaError_t (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

} // namespace

// Being weak, these give way to a static runtime's own.
#define REPLACED extern "C" __attribute__((weak, visibility("default"))) cudaError_t

REPLACED cudaDriverGetVersion(int* driverVersion)
{
    *driverVersion = 12000;
    return pretending ? cudaSuccess : callRuntime(__func__, driverVersion);
}

REPLACED cudaDeviceGetAttribute(int* value, cudaDeviceAttr attr, int device)
{
    *value = 0;
    return pretending && attr == cudaDevAttrMemoryPoolsSupported ? cudaSuccess
                                                                 : callRuntime(__func__, value, attr, device);
}

REPLACED cudaMemPoolCreate(cudaMemPool_t* memPool, const cudaMemPoolProps* poolProps)
{
    return pretending ? cudaErrorNotSupported : callRuntime(__func__, memPool, poolProps);
}

REPLACED cudaMallocAsync(void** devPtr, size_t size, cudaStream_t hStream)
{
    return pretending ? cudaErrorNotSupported : callRuntime(__func__, devPtr, size, hStream);
}

bool test::pretendOldDevice()
{
    pretending = true;
    int version = 0;
    return cudaDriverGetVersion(&version) == cudaSuccess && version == 12000;
}
