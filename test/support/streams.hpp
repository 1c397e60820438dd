#pragma once

#include <cuda_runtime.h>
#include <opencv2/core/cuda.hpp>

#include <functional>
#include <string>
#include <vector>

namespace test {

/// Holds a stream with a kernel that spins, until the object goes or a few seconds pass. XCUDA_NO_HOLD leaves it free.
class HeldStream {
public:
    explicit HeldStream(cv::cuda::Stream& stream);
    HeldStream(const HeldStream&) = delete;
    HeldStream& operator=(const HeldStream&) = delete;
    ~HeldStream();

    /// True once some call has waited for the kernel.
    bool hasEnded() const { return ended_.queryIfComplete(); }

    /// Always true of a stream that was left free, where there is no wait to detect.
    bool stillHeld() const { return leftFree_ || !hasEnded(); }

private:
    const bool leftFree_;
    int* released_ = nullptr;
    cv::cuda::Event ended_;
};

/// The work that `queue` puts on a stream, as a graph to replay.
class CapturedGraph {
public:
    CapturedGraph(cv::cuda::Stream& stream, const std::function<void()>& queue);
    CapturedGraph(const CapturedGraph&) = delete;
    CapturedGraph& operator=(const CapturedGraph&) = delete;
    ~CapturedGraph() { cudaGraphExecDestroy(instance_); }

    void replay() const;

    size_t nodes() const { return nodes_; }
    /// Their mangled names.
    const std::vector<std::string>& kernels() const { return kernels_; }
    /// A graph with memory nodes can be neither cloned nor nested.
    bool couldBeCloned() const { return couldBeCloned_; }

private:
    cudaStream_t stream_;
    cudaGraphExec_t instance_ = nullptr;
    size_t nodes_ = 0;
    std::vector<std::string> kernels_;
    bool couldBeCloned_ = false;
};

} // namespace test
