#include "runtime/device_memory.hpp"

#include "runtime/lifetime.hpp"
#include "runtime/per_context.hpp"

namespace cv::xcuda::core {

namespace {

/// Null if the device has none, as many virtual GPUs.
cudaMemPool_t makePool(int device)
{
    if (deviceAttribute(cudaDevAttrMemoryPoolsSupported) == 0)
        return nullptr;
    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location = {cudaMemLocationTypeDevice, device};
    cudaMemPool_t pool = nullptr;
    requireSuccess(cudaMemPoolCreate(&pool, &properties));
    size_t freeBytes = 0;
    size_t totalBytes = 0;
    requireSuccess(cudaMemGetInfo(&freeBytes, &totalBytes));
    uint64_t keptBytes = totalBytes / 64;
    requireSuccess(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keptBytes));
    return pool;
}

/// The default pool gives all its memory back at each wait, and is then slow to get it again. Its settings are the
/// application's, so xcuda has a pool of its own on each device.
cudaMemPool_t scratchPool()
{
    static std::mutex mutex;
    static auto& pools = *new std::map<int, cudaMemPool_t>; // A call may come from a static object's destructor.
    const int device = currentDevice();
    const std::lock_guard lock(mutex);
    const auto found = pools.find(device);
    return found != pools.end() ? found->second : pools[device] = makePool(device);
}

/// Memory that lasts until the work or the graph that uses it is gone.
class TrackedMemory : public Tracked {
public:
    explicit TrackedMemory(size_t bytes)
    {
        if (pool_ == nullptr) {
            sweepRetired(); // Or a program that only queues work would never free any.
            requireSuccess(cudaMalloc(&data_, bytes));
            return;
        }
        stream_ = sideStream();
        requireSuccess(cudaMallocAsync(&data_, bytes, pool_, stream_));
        requireSuccess(cudaStreamSynchronize(stream_));
    }

    ~TrackedMemory() override { freeingWaits() ? cudaFree(data_) : cudaFreeAsync(data_, stream_); }

    bool freeingWaits() const final { return pool_ == nullptr; }
    void* data() const { return data_; }

private:
    cudaMemPool_t pool_ = scratchPool();
    cudaStream_t stream_ = nullptr;
    void* data_ = nullptr;
};

std::shared_ptr<void> allocateTracked(size_t bytes, cudaStream_t stream)
{
    const std::shared_ptr<TrackedMemory> memory = track(std::make_unique<TrackedMemory>(bytes));
    return {memory->data(), [memory, stream](void* /*data*/) {
                try {
                    memory->usedOn(stream);
                } catch (const Failure&) { // The stream or its capture has failed, so no work will use the memory.
                }
            }};
}

} // namespace

std::shared_ptr<void> allocateOnHost(size_t bytes)
{
    return {operator new(bytes), [](void* memory) { operator delete(memory); }};
}

std::shared_ptr<void> allocateOnDevice(size_t bytes)
{
    void* memory = nullptr;
    requireSuccess(cudaMalloc(&memory, bytes));
    return {memory, cudaFree};
}

std::shared_ptr<void> allocateOnStream(size_t bytes, cudaStream_t stream)
{
    cudaMemPool_t pool = scratchPool();
    if (pool == nullptr)
        return allocateTracked(bytes, stream);
    void* memory = nullptr;
    requireSuccess(cudaMallocAsync(&memory, bytes, pool, stream));
    return {memory, [stream](void* allocated) { cudaFreeAsync(allocated, stream); }};
}

std::shared_ptr<void> allocateConstants(size_t bytes, cudaStream_t stream)
{
    return isBeingCaptured(stream) ? allocateTracked(bytes, stream) : allocateOnStream(bytes, stream);
}

cudaStream_t sideStream()
{
    struct SideStream {
        SideStream() { requireSuccess(cudaStreamCreateWithFlags(&handle, cudaStreamNonBlocking)); }

        cudaStream_t handle = nullptr;
    };
    return perContext<SideStream>().handle;
}

} // namespace cv::xcuda::core
