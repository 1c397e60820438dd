#include "../volume_job.hpp"
#include "points.hpp"

namespace cv::xcuda {

void runOnGpu(const VolumeJob<xcudev::MapMapping3>& job, cudaStream_t stream)
{
    dispatch(job, EachPointOnGpu{stream, tuning::pointPatchWidth});
}

void runOnGpu(const VolumeJob<ScaleMapping3>& job, cudaStream_t stream)
{
    dispatch(job, EachPointOnGpu{stream, tuning::pointPatchWidth});
}

void runOnGpu(const SliceJob& job, cudaStream_t stream)
{
    dispatch(job, EachPointOnGpu{stream, tuning::pointPatchWidth});
}

} // namespace cv::xcuda
