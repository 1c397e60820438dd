#pragma once

#include "data/pixel_type.hpp"
#include "opencv2/xcudev/core/driver.hpp"

#include <atomic>
#include <map>
#include <memory>
#include <mutex>

namespace cv::xcuda::core {

using xcudev::detail::OutsideCapture;

/// Something on the GPU that must outlive the work that uses it, whether that is queued or captured in a graph.
/// Its owner may let go at any time: see `track`.
class Tracked {
public:
    Tracked() = default;
    Tracked(const Tracked&) = delete;
    Tracked& operator=(const Tracked&) = delete;
    virtual ~Tracked();

    /// Call after queuing work that uses it.
    void usedOn(cudaStream_t stream);

    bool idle();

    /// Whether the destructor frees device memory, which waits for all work on the device.
    virtual bool freeingWaits() const = 0;

private:
    void usedByGraph(cudaGraph_t graph);
    void forgetFinishedUses();

    std::mutex mutex_;
    std::map<unsigned long long, cudaEvent_t> lastUses_; ///< By the stream's id: a handle can be reused.
    std::atomic<int> graphs_{0};
};

/// Where the resources of one CUDA context wait to become idle.
struct Retirement;
Retirement& currentRetirement();

/// Destroys a resource if it is idle, and otherwise leaves it to a later call.
void retire(std::unique_ptr<Tracked> resource, Retirement& retirement) noexcept;

/// Destroys every retired resource that has become idle. It may wait, so only calls that are allowed to wait use it.
void sweepRetired();

/// Shares a resource, and retires it when its last owner goes.
template <class Resource>
std::shared_ptr<Resource> track(std::unique_ptr<Resource> resource)
{
    Retirement& retirement = currentRetirement();
    return {resource.release(),
            [&retirement](Resource* released) { retire(std::unique_ptr<Tracked>(released), retirement); }};
}

/// As track, for what may be on either side. On the CPU it must not call CUDA, not even to be retired.
template <class Resource>
std::shared_ptr<Resource> share(std::unique_ptr<Resource> resource)
{
    return resource->onGpu() ? track(std::move(resource)) : std::move(resource);
}

} // namespace cv::xcuda::core
