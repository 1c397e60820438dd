#pragma once

#include "carried.hpp"
#include "opencv2/xcuda/stream.hpp"
#include "opencv2/xcuda/tensor.hpp"
#include "opencv2/xcudev/driver.hpp"
#include "per_context.hpp"
#include "tensor.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace cv::xcuda {

/// What every public function does around its work: it checks its images, finds where they are, and keeps them and
/// any scratch alive until the work is queued.
class Call {
public:
    static constexpr int maxSide = 1 << 24;

    Call(const char* function, StreamRef stream) : function_(function), stream_(stream.handle()) {}

    /// Throws "`name` is `value`; it must be `accepted`".
    [[noreturn]] void reject(const char* name, const std::string& value, const std::string& accepted) const;

    /// The first image that a call meets decides where it runs.
    Image input(InputArray array, const char* name);
    void checkOutput(OutputArray array, Size size, int type, const char* name);
    /// Allocates, so it comes after every check.
    Image output(OutputArray array, Size size, int type, const char* name = "dst");
    /// For work that writes only some pixels: if it allocates, it also clears.
    Image partialOutput(OutputArray array, Size size, int type);

    /// A tensor of `fewest` to `most` dimensions.
    Tensor input(const InputTensor& array, int fewest, int most, const char* name);
    /// With `partial` it clears what it allocates.
    Tensor output(const OutputTensor& array, const Shape& shape, int type, const char* name, bool partial = false);
    void requireShape(const Shape& shape, int type, const char* name) const;
    Tensor apartFrom(const Tensor& source, const Tensor& target);
    Image apartFrom(const Image& source, const Tensor& target);
    /// Its rows start on whole words, unless they are short.
    Tensor scratchTensor(const Shape& shape, int type);
    void copy(const Tensor& from, const Tensor& to) const;

    void requireArithmeticDepth(int depth, const char* name) const;
    void requireSize(Size size, int channels, const char* name) const;
    void requireShape(const Image& image, Size size, int type, const char* name) const;
    float finiteFloat(double value, const char* name) const;
    void requirePositive(double value, const char* name) const;
    /// Throws if something that was made in one context is used while another is current.
    void requireContext(const GpuContext& madeIn, const char* name) const;

    /// A cast can put any number in an enum.
    template <class Enum>
    void requireOneOf(Enum value, std::initializer_list<Enum> known, const char* name, const char* accepted) const
    {
        if (std::find(known.begin(), known.end(), value) == known.end())
            reject(name, std::to_string(static_cast<int>(value)), accepted);
    }

    /// `source`, or a copy of it if writing `target` could change it.
    Image apartFrom(const Image& source, const Image& target);
    Image scratch(Size size, int type);
    uint8_t* scratchBytes(size_t bytes);
    /// Scratch for a table or a list, which keeps a graph free of memory nodes.
    uint8_t* constantBytes(size_t bytes);
    /// Host bytes where the work can read them. On the CPU they are not copied.
    const uint8_t* parameters(const void* data, size_t bytes);
    /// The same, inside the kernel's own arguments if they fit.
    Carried carry(const void* data, size_t bytes);
    void copy(const Image& from, const Image& to) const;
    void clear(const Image& image) const;

    /// Calls the job's `runOnGpu` or `runOnCpu`.
    template <class Job>
    void queue(const Job& job) const
    {
        if (onGpu())
            runOnGpu(job, stream_);
        else
            runOnCpu(job);
    }

    /// Queues the call's last job.
    template <class Job>
    void run(const Job& job) const
    {
        queue(job);
        finish();
    }

    /// Waits for the result, unless the caller gave a stream.
    void finish() const;

    bool onGpu() const { return onGpu_; }
    cudaStream_t stream() const { return stream_; }

    /// Notes where an argument is. Throws if an earlier one was elsewhere.
    void place(bool onGpu, const char* name);

private:
    /// When OpenCV runs out of device memory, it throws and also leaves the error for the next launch to find.
    template <class Allocate>
    void allocating(const Allocate& allocate) const
    try {
        allocate();
    } catch (const Exception&) {
        if (onGpu_)
            cudaGetLastError();
        throw;
    }

    void place(InputArray array, const char* name);
    Image hold(InputArray array, const char* name);
    Tensor hold(const InputTensor& array, const char* name);

    const char* function_;
    cudaStream_t stream_;
    const char* placedBy_ = nullptr;
    bool onGpu_ = false;
    std::optional<xcudev::detail::OutsideCapture> outsideCapture_; ///< On the GPU, until all that is held has gone.
    std::vector<std::shared_ptr<void>> held_;
    /// The first images on the GPU. In `held_` each would cost a small call an allocation.
    std::array<std::optional<cuda::GpuMat>, 4> inPlace_;
    size_t heldInPlace_ = 0;
};

/// Empties a result that a call could have allocated.
void release(const OutputTensor& array);

/// Keeps a matrix's memory alive.
std::shared_ptr<void> referenceTo(const InputTensor& array);

std::string toText(Size size);
std::string toText(double number);
std::string toText(const Shape& shape);
std::string depthName(int depth);
/// What was passed as an array, such as "a UMat".
std::string kindName(InputArray array);

} // namespace cv::xcuda
