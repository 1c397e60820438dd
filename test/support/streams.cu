#include "streams.hpp"

#include <cuda.h>
#include <dlfcn.h>
#include <opencv2/core/cuda_stream_accessor.hpp>

#include <cstdlib>

namespace test {
namespace {

__global__ void spin(const volatile int* released)
{
    constexpr long long mostCycles = 6'000'000'000;
    const long long start = clock64();
    while (*released == 0 && clock64() - start < mostCycles)
        __nanosleep(1000);
}

/// None with a driver from before CUDA 12.3, which cannot name them.
std::vector<std::string> kernelsOf(cudaGraph_t graph, size_t count)
{
    void* driver = dlopen("libcuda.so.1", RTLD_LAZY);
    const auto paramsOf = reinterpret_cast<CUresult (*)(CUgraphNode, CUDA_KERNEL_NODE_PARAMS*)>(
        dlsym(driver, "cuGraphKernelNodeGetParams_v2"));
    const auto nameOf = reinterpret_cast<CUresult (*)(const char**, CUfunction)>(dlsym(driver, "cuFuncGetName"));
    std::vector<cudaGraphNode_t> nodes(count);
    std::vector<std::string> names;
    if (nameOf == nullptr || count == 0 || cudaGraphGetNodes(graph, nodes.data(), &count) != cudaSuccess)
        return names;
    for (cudaGraphNode_t node : nodes) {
        CUDA_KERNEL_NODE_PARAMS params{};
        if (const char* name = nullptr;
            paramsOf(node, &params) == CUDA_SUCCESS && nameOf(&name, params.func) == CUDA_SUCCESS)
            names.emplace_back(name);
    }
    return names;
}

} // namespace

HeldStream::HeldStream(cv::cuda::Stream& stream) : leftFree_(std::getenv("XCUDA_NO_HOLD") != nullptr)
{
    CV_Assert(cudaMallocHost(&released_, sizeof(int)) == cudaSuccess);
    *released_ = leftFree_ ? 1 : 0;
    spin<<<1, 1, 0, cv::cuda::StreamAccessor::getStream(stream)>>>(released_);
    ended_.record(stream);
}

HeldStream::~HeldStream()
{
    *static_cast<volatile int*>(released_) = 1;
    ended_.waitForCompletion();
    cudaFreeHost(released_);
}

CapturedGraph::CapturedGraph(cv::cuda::Stream& stream, const std::function<void()>& queue)
    : stream_(cv::cuda::StreamAccessor::getStream(stream))
{
    CV_Assert(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeGlobal) == cudaSuccess);
    cudaGraph_t graph = nullptr;
    try {
        queue();
    } catch (...) {
        cudaStreamEndCapture(stream_, &graph); // Or every later test would fail too.
        throw;
    }
    CV_Assert(cudaStreamEndCapture(stream_, &graph) == cudaSuccess);
    CV_Assert(cudaGraphGetNodes(graph, nullptr, &nodes_) == cudaSuccess);
    kernels_ = kernelsOf(graph, nodes_);
    cudaGraph_t clone = nullptr;
    couldBeCloned_ = cudaGraphClone(&clone, graph) == cudaSuccess;
    if (couldBeCloned_) {
        cudaGraphDestroy(graph);
        graph = clone;
    }
    cudaGetLastError();
    CV_Assert(cudaGraphInstantiateWithFlags(&instance_, graph, 0) == cudaSuccess);
    cudaGraphDestroy(graph);
}

void CapturedGraph::replay() const
{
    CV_Assert(cudaGraphLaunch(instance_, stream_) == cudaSuccess);
    CV_Assert(cudaStreamSynchronize(stream_) == cudaSuccess);
}

} // namespace test
