#include "../volume_passes.hpp"
#include "points.hpp"

namespace cv::xcuda {

void runOnGpu(const SliceWalkJob& job, cudaStream_t stream)
{
    dispatch(job, EachPointOnGpu{stream});
}

void runOnGpu(const SpanPassJob& job, cudaStream_t stream)
{
    dispatch(job, EachPointOnGpu{stream});
}

void runOnGpu(const SplinePassJob& job, cudaStream_t stream)
{
    dispatch(job, EachPointOnGpu{stream});
}

} // namespace cv::xcuda
