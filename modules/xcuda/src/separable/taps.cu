#include "separable/tap_job.hpp"
#include "separable/taps.cuh"

namespace cv::xcuda::core {

void runOnGpu(const TapJob& job, Execution& on)
{
    dispatch(job, [&](const auto& scheme) { launchTaps(on, job, scheme, job.dst.finishes); });
}

} // namespace cv::xcuda::core
