#pragma once

#include "opencv2/xcudev/driver.hpp"

#include <cstdint>
#include <memory>

namespace cv::xcuda {

using xcudev::detail::currentDevice;
using xcudev::detail::deviceAttribute;

/// Both allocating and freeing it may wait.
std::shared_ptr<void> allocateOnDevice(size_t bytes);

/// Memory for work on a stream, which its last owner may drop once that work is queued. In a graph it is a pair of
/// memory nodes. On a device with no memory pools, allocating it may wait.
std::shared_ptr<void> allocateOnStream(size_t bytes, cudaStream_t stream);

/// The same, for bytes that every launch of a graph would fill alike. The graph owns them, so it needs no memory nodes,
/// which would keep it from being cloned or nested.
std::shared_ptr<void> allocateConstants(size_t bytes, cudaStream_t stream);

/// A stream for work that must not join the caller's, which may be busy or being captured.
cudaStream_t sideStream();

using xcudev::detail::isBeingCaptured;

/// Queues a copy of host bytes that may be dropped on return, also under graph capture. `target` has room for a
/// multiple of 8 bytes.
void writeOnStream(void* target, const void* source, size_t bytes, cudaStream_t stream);

} // namespace cv::xcuda
