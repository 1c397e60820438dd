#pragma once

#include <cuda_runtime.h>

#include <cstdint>
#include <memory>

namespace cv::xcuda {

int currentDevice();
int deviceAttribute(cudaDeviceAttr attribute);

/// Both allocating and freeing it may wait.
std::shared_ptr<void> allocateOnDevice(size_t bytes);

/// Memory that is allocated, and freed when its last owner goes, in the order of a stream.
std::shared_ptr<void> allocateOnStream(size_t bytes, cudaStream_t stream);

/// Queues a copy of host bytes that may be dropped on return, also under graph capture. `target` has room for a
/// multiple of 8 bytes.
void writeOnStream(void* target, const void* source, size_t bytes, cudaStream_t stream);

} // namespace cv::xcuda
