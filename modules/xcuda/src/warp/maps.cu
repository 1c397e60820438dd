#include "runtime/each_point.cuh"
#include "warp/maps_job.hpp"

namespace cv::xcuda::core {

void runOnGpu(const MapsJob& job, Execution& on)
{
    EachPointOnGpu{on}({{job.xs.width, job.xs.height, 1}}, job);
}

} // namespace cv::xcuda::core
