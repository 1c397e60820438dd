#include "gather/volume_job.hpp"
#include "runtime/each_point.cuh"

namespace cv::xcuda::core {

void runOnGpu(const VolumeJob<AnyMapping3>& job, Execution& on)
{
    dispatch(job, EachPointOnGpu{on, pointPatchWidth});
}

void runOnGpu(const SliceJob& job, Execution& on)
{
    dispatch(job, EachPointOnGpu{on, pointPatchWidth});
}

} // namespace cv::xcuda::core
