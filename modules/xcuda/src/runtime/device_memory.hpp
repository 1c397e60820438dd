#pragma once

#include "data/pixel_type.hpp"
#include "opencv2/xcudev/core/driver.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>

namespace cv::xcuda::core {

using xcudev::detail::currentDevice;
using xcudev::detail::deviceAttribute;
using xcudev::detail::isBeingCaptured;

std::shared_ptr<void> allocateOnHost(size_t bytes);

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

/// The sizes of the kernel arguments in which constants travel. Those past 4 KB need CUDA 12.1, of the compiler and of
/// the driver.
constexpr int firstWithLargeArguments = 12010;
constexpr std::array<size_t, 4> pieceBytes = CUDART_VERSION >= firstWithLargeArguments
                                                 ? std::array<size_t, 4>{1024, 4000, 13000, 32000}
                                                 : std::array<size_t, 4>{1024, 4000, 4000, 4000};

/// The smallest that holds so many bytes, or else the largest that the driver takes.
inline size_t pieceBytesFor(size_t bytes, int driverVersion)
{
    const auto* const last = pieceBytes.begin() + (driverVersion >= firstWithLargeArguments ? 3 : 1);
    return *std::lower_bound(pieceBytes.begin(), last, bytes);
}

/// Fills memory from allocateConstants with host bytes, which may be dropped on return. Their count is a multiple of 8.
void writeConstants(uint8_t* target, const uint8_t* source, size_t bytes, cudaStream_t stream);

} // namespace cv::xcuda::core
