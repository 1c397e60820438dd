#include "runtime/staging.hpp"

#include "runtime/device_memory.hpp"

namespace cv::xcuda::core {

struct Staging::Buffer : Tracked {
    explicit Buffer(size_t bytes)
    {
        void* allocated = nullptr;
        requireSuccess(cudaMallocHost(&allocated, bytes));
        memory.reset(allocated);
    }

    bool freeingWaits() const override { return true; }

    std::unique_ptr<void, cudaError_t (*)(void*)> memory{nullptr, cudaFreeHost};
};

Staging::Buffer& Staging::idleBuffer(size_t bytes, cudaStream_t stream)
{
    const auto findIdle = [&] {
        return std::find_if(buffers_.begin(), buffers_.end(), [](const auto& buffer) { return buffer->idle(); });
    };
    auto idle = findIdle();

    // A caller that runs ever further ahead of the GPU would lock all of the host's memory.
    constexpr size_t mostBytes = 1 << 30;
    if (idle == buffers_.end() && buffers_.size() * bytes >= mostBytes && !isBeingCaptured(stream)) {
        requireSuccess(cudaStreamSynchronize(stream));
        idle = findIdle();
    }
    return idle != buffers_.end() ? **idle : *buffers_.emplace_back(track(std::make_unique<Buffer>(bytes)));
}

void Staging::upload(const Execution& on, const Tensor& from, const Tensor& to)
{
    const std::lock_guard lock(mutex_);
    if (on.stream() == nullptr) { // The call ends by waiting.
        buffers_.clear();
        return on.copy(from, to);
    }

    Tensor staged = Tensor::laidOut(from.shape, from.type, 1);
    Buffer& buffer = idleBuffer(staged.spannedBytes(), on.stream());
    staged.data = static_cast<uint8_t*>(buffer.memory.get());
    const Execution onHost(nullptr, on.parallelFor);
    onHost.copy(from, staged);
    on.copy(staged, to);
    buffer.usedOn(on.stream());
}

} // namespace cv::xcuda::core
