#include "blob/job.hpp"
#include "separable/banded_kernel.cuh"

namespace cv::xcuda::core {

void runOnGpu(const BandedJob<BlobJob>& job, Execution& on)
{
    runBandedOnGpu(on, job.items, job.work);
}

} // namespace cv::xcuda::core
