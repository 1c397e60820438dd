#include "separable/banded_cpu.hpp"
#include "separable/banded_images.hpp"

namespace cv::xcuda::core {

void runOnCpu(const BandedJob<BandedImages>& job, Execution& on)
{
    runBandedOnCpu(on, job.items, job.work);
}

} // namespace cv::xcuda::core
