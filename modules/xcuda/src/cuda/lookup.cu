#include "../lookup_job.hpp"
#include "transform.hpp"

namespace cv::xcuda {

void runOnGpu(const LookupJob& job, cudaStream_t stream)
{
    dispatch(job, TransformOnGpu{stream});
}

} // namespace cv::xcuda
