#include "runtime/device.hpp"
#include "runtime/device_memory.hpp"

#include <atomic>

namespace cv::xcuda::core {
namespace {

/// With no multiprocessors, none.
std::atomic<Device> pretended{Device{0, 0}};

} // namespace

Device describeCurrentDevice()
{
    const Device device = pretended.load(std::memory_order_relaxed);
    if (device.multiprocessors > 0)
        return device;
    return {deviceAttribute(cudaDevAttrMultiProcessorCount),
            uint16_t(deviceAttribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor) >> 10)};
}

void planFor(const std::optional<Device>& device)
{
    pretended = device.value_or(Device{0, 0});
}

} // namespace cv::xcuda::core
