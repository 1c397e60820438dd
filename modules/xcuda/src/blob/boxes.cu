#include "blob/job.hpp"
#include "separable/box_kernel.cuh"

namespace cv::xcuda::core {

void runOnGpu(const BoxJob<BlobJob>& job, Execution& on)
{
    boxes::launchBoxes(on, job.items, job.work);
}

} // namespace cv::xcuda::core
