#include "runtime/lifetime.hpp"

#include "opencv2/xcudev/core/common.hpp"
#include "runtime/per_context.hpp"

#include <list>

namespace cv::xcuda::core {

/// Resources whose owners have gone while work still needed them.
class Retired {
public:
    void add(std::unique_ptr<Tracked> resource)
    {
        const std::lock_guard lock(mutex_);
        resources_.push_back(std::move(resource));
    }

    /// Looks at up to `limit` resources, in turn, and destroys the idle ones.
    void sweep(size_t limit)
    {
        std::list<std::unique_ptr<Tracked>> idle; // Destroyed after the lock is released.
        const std::lock_guard lock(mutex_);
        for (size_t left = std::min(limit, resources_.size()); left > 0; --left) {
            auto& next = resources_.front()->idle() ? idle : resources_;
            next.splice(next.end(), resources_, resources_.begin());
        }
    }

private:
    std::mutex mutex_;
    std::list<std::unique_ptr<Tracked>> resources_;
};

struct Retirement {
    GpuContext context = GpuContext::current();
    Retired freedAtOnce, freedByWaiting, abandoned;
};

Retirement& currentRetirement()
{
    return perContext<Retirement>();
}

Tracked::~Tracked()
{
    for (const auto& use : lastUses_)
        cudaEventDestroy(use.second);
}

void Tracked::usedOn(cudaStream_t stream)
{
    const OutsideCapture outside;
    cudaStreamCaptureStatus capture{};
    cudaGraph_t graph = nullptr;
    requireSuccess(cudaStreamGetCaptureInfo(stream, &capture, nullptr, &graph));
    if (capture == cudaStreamCaptureStatusActive)
        return usedByGraph(graph);

    unsigned long long id = 0;
    requireSuccess(cudaStreamGetId(stream, &id));
    const std::lock_guard lock(mutex_);
    if (lastUses_.count(id) == 0) {
        forgetFinishedUses();
        cudaEvent_t event = nullptr;
        requireSuccess(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
        lastUses_[id] = event;
    }
    requireSuccess(cudaEventRecord(lastUses_[id], stream));
}

void Tracked::usedByGraph(cudaGraph_t graph)
{
    // CUDA may not be called from this callback, so it only counts.
    const cudaHostFn_t release = [](void* graphs) { --*static_cast<std::atomic<int>*>(graphs); };
    cudaUserObject_t reference = nullptr;
    requireSuccess(cudaUserObjectCreate(&reference, &graphs_, release, 1, cudaUserObjectNoDestructorSync));
    ++graphs_;
    requireSuccess(cudaGraphRetainUserObject(graph, reference, 1, cudaGraphUserObjectMove));
}

void Tracked::forgetFinishedUses()
{
    for (auto use = lastUses_.begin(); use != lastUses_.end();) {
        if (cudaEventQuery(use->second) == cudaErrorNotReady) {
            ++use;
        } else {
            cudaEventDestroy(use->second);
            use = lastUses_.erase(use);
        }
    }
}

bool Tracked::idle()
{
    const std::lock_guard lock(mutex_);
    forgetFinishedUses();
    return lastUses_.empty() && graphs_ == 0;
}

void retire(std::unique_ptr<Tracked> resource, Retirement& retirement) noexcept
{
    // A reset has destroyed all that it holds, and those handles and addresses may now be someone else's.
    const InContext owner(retirement.context);
    if (!owner.entered())
        return retirement.abandoned.add(std::move(resource));

    const OutsideCapture outside;
    // Looking at more than are added keeps the list short, at a fixed cost to each call.
    constexpr size_t lookedAt = 3;
    retirement.freedAtOnce.sweep(lookedAt);

    Retired& retired = resource->freeingWaits() ? retirement.freedByWaiting : retirement.freedAtOnce;
    if (resource->idle())
        resource.reset();
    else
        retired.add(std::move(resource));
}

void sweepRetired()
{
    Retirement& retirement = currentRetirement();
    retirement.freedAtOnce.sweep(SIZE_MAX);
    retirement.freedByWaiting.sweep(SIZE_MAX);
}

} // namespace cv::xcuda::core
