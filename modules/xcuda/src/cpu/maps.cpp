#include "../maps_job.hpp"
#include "points.hpp"

namespace cv::xcuda {

void runOnCpu(const MapsJob& job)
{
    EachPointOnCpu()({{job.xs.width, job.xs.height, 1}}, job);
}

} // namespace cv::xcuda
