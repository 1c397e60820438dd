#include "device_memory.hpp"

#include "lifetime.hpp"
#include "per_context.hpp"

namespace cv::xcuda {

using xcudev::checkCuda;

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
    checkCuda(cudaMemPoolCreate(&pool, &properties));
    size_t freeBytes = 0;
    size_t totalBytes = 0;
    checkCuda(cudaMemGetInfo(&freeBytes, &totalBytes));
    uint64_t keptBytes = totalBytes / 64;
    checkCuda(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keptBytes));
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
            checkCuda(cudaMalloc(&data_, bytes));
            return;
        }
        stream_ = sideStream();
        checkCuda(cudaMallocAsync(&data_, bytes, pool_, stream_));
        checkCuda(cudaStreamSynchronize(stream_));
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
                } catch (const Exception&) { // The stream or its capture has failed, so no work will use the memory.
                }
            }};
}

} // namespace

std::shared_ptr<void> allocateOnDevice(size_t bytes)
{
    void* memory = nullptr;
    checkCuda(cudaMalloc(&memory, bytes));
    return {memory, cudaFree};
}

std::shared_ptr<void> allocateOnStream(size_t bytes, cudaStream_t stream)
{
    cudaMemPool_t pool = scratchPool();
    if (pool == nullptr)
        return allocateTracked(bytes, stream);
    void* memory = nullptr;
    checkCuda(cudaMallocAsync(&memory, bytes, pool, stream));
    return {memory, [stream](void* allocated) { cudaFreeAsync(allocated, stream); }};
}

std::shared_ptr<void> allocateConstants(size_t bytes, cudaStream_t stream)
{
    return isBeingCaptured(stream) ? allocateTracked(bytes, stream) : allocateOnStream(bytes, stream);
}

cudaStream_t sideStream()
{
    struct SideStream {
        SideStream() { checkCuda(cudaStreamCreateWithFlags(&handle, cudaStreamNonBlocking)); }

        cudaStream_t handle = nullptr;
    };
    return perContext<SideStream>().handle;
}

} // namespace cv::xcuda
