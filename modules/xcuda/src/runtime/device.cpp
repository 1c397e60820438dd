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
    return device.multiprocessors > 0 ? device : Device{deviceAttribute(cudaDevAttrMultiProcessorCount)};
}

void planFor(const std::optional<Device>& device)
{
    pretended = device.value_or(Device{0, 0});
}

} // namespace cv::xcuda::core
