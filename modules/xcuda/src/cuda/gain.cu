#include "../gain_job.hpp"
#include "transform.hpp"

namespace cv::xcuda {

void runOnGpu(const GainJob& job, cudaStream_t stream)
{
    dispatch(job, TransformOnGpu{stream});
}

void runOnGpu(const MaskedGainJob& job, cudaStream_t stream)
{
    dispatch(job, TransformOnGpu{stream});
}

} // namespace cv::xcuda
