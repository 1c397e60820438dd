#include "../warp_job.hpp"
#include "gather.hpp"

namespace cv::xcuda {

void runOnCpu(const WarpJob<xcudev::MatrixMapping>& job)
{
    gatherOnCpu(job);
}

void runOnCpu(const WarpJob<xcudev::MapMapping>& job)
{
    gatherOnCpu(job);
}

} // namespace cv::xcuda
