#include "../texture_job.hpp"
#include "gather.hpp"

namespace cv::xcuda {

template <class Mapping>
void runOnCpu(const TextureJob<Mapping>& job)
{
    gatherOnCpu(job);
}

template void runOnCpu(const TextureJob<xcudev::MatrixMapping>&);
template void runOnCpu(const TextureJob<xcudev::MapMapping>&);
template void runOnCpu(const TextureJob<PointMapping>&);

} // namespace cv::xcuda
