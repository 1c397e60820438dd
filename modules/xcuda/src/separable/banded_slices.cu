#include "separable/banded_kernel.cuh"
#include "separable/banded_slices.hpp"

namespace cv::xcuda::core {

void runOnGpu(const BandedJob<BandedSlices>& job, Execution& on)
{
    runBandedOnGpu(on, job.items, job.work);
}

} // namespace cv::xcuda::core
