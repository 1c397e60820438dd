#pragma once

#include <cuda_runtime_api.h>

#include <string>

namespace sample {

/// Why CUDA's count of devices ended with `status`. Versions are as CUDA gives them, and that of no driver is 0.
std::string whyNoGpu(cudaError_t status, int driverVersion, int runtimeVersion);

/// The same for this machine.
std::string whyNoGpu();

bool hasGpu();

/// Throws if there is none.
void needGpu();

} // namespace sample
