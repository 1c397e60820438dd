#include "device_memory.hpp"

#include "lifetime.hpp"
#include "opencv2/xcudev/common.hpp"

namespace cv::xcuda {

using xcudev::checkCuda;

int currentDevice()
{
    int device = 0;
    checkCuda(cudaGetDevice(&device));
    return device;
}

namespace {

/// The default pool gives all its memory back at each wait, and is then slow to get it again. Its settings are the
/// application's, so xcuda has a pool of its own on each device.
cudaMemPool_t scratchPool()
{
    static std::mutex mutex;
    static std::map<int, cudaMemPool_t> pools;
    const int device = currentDevice();
    const std::lock_guard lock(mutex);
    if (pools.count(device) == 0) {
        const OutsideCapture outside;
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
        pools[device] = pool;
    }
    return pools[device];
}

} // namespace

int deviceAttribute(cudaDeviceAttr attribute)
{
    int value = 0;
    checkCuda(cudaDeviceGetAttribute(&value, attribute, currentDevice()));
    return value;
}

std::shared_ptr<void> allocateOnDevice(size_t bytes)
{
    const OutsideCapture outside;
    void* memory = nullptr;
    checkCuda(cudaMalloc(&memory, bytes));
    return {memory, cudaFree};
}

std::shared_ptr<void> allocateOnStream(size_t bytes, cudaStream_t stream)
{
    void* memory = nullptr;
    checkCuda(cudaMallocAsync(&memory, bytes, scratchPool(), stream));
    return {memory, [stream](void* allocated) { cudaFreeAsync(allocated, stream); }};
}

} // namespace cv::xcuda
