#include "../maps_job.hpp"
#include "points.hpp"

namespace cv::xcuda {

void runOnGpu(const MapsJob& job, cudaStream_t stream)
{
    EachPointOnGpu{stream}({{job.xs.width, job.xs.height, 1}}, job);
}

} // namespace cv::xcuda
