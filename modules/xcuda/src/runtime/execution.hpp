#pragma once

#include "data/checks.hpp"
#include "data/kernel_list.hpp"
#include "data/numbers.hpp"
#include "runtime/device.hpp"
#include "runtime/lifetime.hpp"
#include "runtime/per_context.hpp"

#include <functional>

namespace cv::xcuda::core {

/// Calls `work(first, end)` on ranges that cover 0 to `count`, as about so many `parts`, on the caller's threads.
using ParallelFor = void (*)(int count, double parts, const std::function<void(int first, int end)>& work);

/// Where a call runs, and what it needs there until its work is queued: a stream or threads, scratch, and lists.
class Execution {
public:
    Execution(cudaStream_t stream, ParallelFor threads) : parallelFor(threads), stream_(stream) {}

    /// The first argument that a call meets decides where it runs. Throws if an earlier one was elsewhere.
    void requireSide(bool onGpu, const char* name);
    /// Throws if something that was made in one context is used while another is current.
    static void requireContext(const GpuContext& madeIn, const char* name);

    bool onGpu() const { return onGpu_; }
    cudaStream_t stream() const { return stream_; }
    const Device& device();

    /// Calls the job's `runOnGpu` or `runOnCpu`.
    template <class Job>
    void run(const Job& job)
    {
        if (onGpu_)
            runOnGpu(job, *this);
        else
            runOnCpu(job, *this);
    }

    /// Ends a call. It waits for the result, unless the caller gave a stream.
    void complete();

    /// Keeps something until the call returns.
    void hold(std::shared_ptr<const void> owner) { held_.push_back(std::move(owner)); }
    /// Keeps something until the work that the call queues has ended.
    void keepAlive(std::shared_ptr<Tracked> resource) { used_.push_back(std::move(resource)); }

    Image scratch(Size size, PixelType type);
    /// Its rows start on whole words, unless they are short.
    Tensor scratchTensor(const Shape& shape, PixelType type);
    uint8_t* scratchBytes(size_t bytes);
    /// Scratch that a graph owns for as long as it lives, which keeps it free of memory nodes.
    uint8_t* constantBytes(size_t bytes);

    /// A copy of host bytes where the work can read them. All that a launch needs are sent together before it.
    const uint8_t* constants(const void* data, size_t bytes);
    /// The same, inside the kernel's own arguments if they fit.
    KernelList asKernelArgument(const void* data, size_t bytes);

    /// The same, for what a block reads to find its item.
    template <class T>
    const T* list(const std::vector<T>& items)
    {
        listsComeLate_ = true;
        return reinterpret_cast<const T*>(constants(items.data(), items.size() * sizeof(T)));
    }

    /// One value for all items, or a list with one for each.
    template <class T>
    PerItem<T> perItem(const std::vector<T>& values)
    {
        return {values.front(), values.size() > 1 ? list(values) : nullptr};
    }

    /// Numbers from either side where the work can read them, and where writing `targets` does not disturb them.
    NumberRows list(const Numbers& numbers, NumberRows rows, const Images& targets);
    Batch batch(const Images& images);

    bool listsComeLate() const { return listsComeLate_; }
    void sendConstants();

    /// `sources`, with a copy of each that writing `targets` could change. With `inPlace`, an item may be its own
    /// target.
    Images copyIfOverlapping(const Images& sources, const Images& targets, bool inPlace = false);
    Image copyIfOverlapping(const Image& source, const Tensor& target);
    Tensor copyIfOverlapping(const Tensor& source, const Tensor& target);

    void copy(const Image& from, const Image& to) const;
    void copy(const Tensor& from, const Tensor& to) const;
    void clear(const Image& image) const;
    void clear(const Tensor& tensor) const;

    const ParallelFor parallelFor;

private:
    Image copyOf(const Image& image);

    cudaStream_t stream_;
    const char* sideGivenBy_ = nullptr;
    bool onGpu_ = false;
    bool listsComeLate_ = false;
    std::optional<Device> device_;
    std::optional<OutsideCapture> outsideCapture_; ///< On the GPU, until all that is held has gone.
    std::vector<std::shared_ptr<const void>> held_;
    std::vector<std::shared_ptr<Tracked>> used_;
    std::vector<uint8_t> unsent_;
    uint8_t* unsentTarget_ = nullptr;
    size_t roomForConstants_ = 0; ///< From `unsentTarget_` on.
};

} // namespace cv::xcuda::core
