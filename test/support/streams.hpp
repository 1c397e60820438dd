#pragma once

#include <cuda_runtime.h>
#include <opencv2/core/cuda.hpp>

#include <functional>

namespace test {

/// Holds a stream with a kernel that spins, until the object goes or a few seconds pass.
class HeldStream {
public:
    explicit HeldStream(cv::cuda::Stream& stream);
    HeldStream(const HeldStream&) = delete;
    HeldStream& operator=(const HeldStream&) = delete;
    ~HeldStream();

    /// False if the kernel has ended, as it has when some call waited for it.
    bool stillHeld() const { return !ended_.queryIfComplete(); }

private:
    int* released_ = nullptr;
    cv::cuda::Event ended_;
};

/// The work that `queue` puts on a stream, as a graph to replay.
class CapturedGraph {
public:
    CapturedGraph(cv::cuda::Stream& stream, const std::function<void()>& queue);
    CapturedGraph(const CapturedGraph&) = delete;
    CapturedGraph& operator=(const CapturedGraph&) = delete;
    ~CapturedGraph() { cudaGraphExecDestroy(graph_); }

    void replay() const;

private:
    cudaStream_t stream_;
    cudaGraphExec_t graph_ = nullptr;
};

} // namespace test
