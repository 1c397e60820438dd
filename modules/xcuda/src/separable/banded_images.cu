#include "separable/banded_images.hpp"
#include "separable/banded_kernel.cuh"

namespace cv::xcuda::core {

void runOnGpu(const BandedJob<BandedImages>& job, Execution& on)
{
    runBandedOnGpu(on, job.items, job.work);
}

} // namespace cv::xcuda::core
