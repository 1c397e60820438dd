#include "cliffs.hpp"

#include <opencv2/core/cuda_stream_accessor.hpp>

namespace perf {
namespace {

__global__ void nothing() {}

} // namespace

void launchNothing(const cv::cuda::Stream& stream)
{
    nothing<<<1, 1, 0, cv::cuda::StreamAccessor::getStream(stream)>>>();
}

} // namespace perf
