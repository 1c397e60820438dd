#include "gpu.hpp"

#include <stdexcept>

namespace sample {
namespace {

cudaError_t deviceStatus()
{
    int count = 0;
    return cudaGetDeviceCount(&count);
}

std::string cudaName(int version)
{
    return "CUDA " + std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

} // namespace

std::string whyNoGpu(cudaError_t status, int driverVersion, int runtimeVersion)
{
    if (status == cudaErrorNoDevice)
        return "no GPU was found";
    if (status != cudaErrorInsufficientDriver)
        return std::string("CUDA did not start: ") + cudaGetErrorString(status);
    if (driverVersion == 0)
        return "no NVIDIA driver was found";
    return "the NVIDIA driver is too old: it supports " + cudaName(driverVersion) + ", and this program uses " +
           cudaName(runtimeVersion);
}

std::string whyNoGpu()
{
    int driverVersion = 0;
    cudaDriverGetVersion(&driverVersion);
    return whyNoGpu(deviceStatus(), driverVersion, CUDART_VERSION);
}

bool hasGpu()
{
    return deviceStatus() == cudaSuccess;
}

void needGpu()
{
    if (!hasGpu())
        throw std::runtime_error("this sample needs a GPU, and " + whyNoGpu());
}

} // namespace sample
