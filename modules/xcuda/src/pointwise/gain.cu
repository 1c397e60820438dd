#include "pointwise/gain_job.hpp"
#include "pointwise/transform.cuh"

namespace cv::xcuda::core {

void runOnGpu(const GainJob& job, Execution& on)
{
    dispatch(job, TransformOnGpu{on, job.dst});
}

void runOnGpu(const MaskedGainJob& job, Execution& on)
{
    dispatch(job, TransformOnGpu{on, job.dst});
}

} // namespace cv::xcuda::core
