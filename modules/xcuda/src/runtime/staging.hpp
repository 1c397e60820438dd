#pragma once

#include "runtime/execution.hpp"
#include "runtime/lifetime.hpp"

namespace cv::xcuda::core {

/// Page-locked memory through which host data of one shape and type goes to the GPU. A copy straight from the caller's
/// memory might wait for the stream, or read that memory after the call has returned.
class Staging {
public:
    void upload(const Execution& on, const Tensor& from, const Tensor& to);

private:
    struct Buffer;

    Buffer& idleBuffer(size_t bytes, cudaStream_t stream);

    std::mutex mutex_;
    std::vector<std::shared_ptr<Buffer>> buffers_; ///< As many as uploads have been under way at once.
};

} // namespace cv::xcuda::core
