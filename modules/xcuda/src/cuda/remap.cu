#include "gather.hpp"
#include "hardware_sampler.hpp"

namespace cv::xcuda {

void runOnGpu(const WarpJob<xcudev::MapMapping>& job, cudaStream_t stream)
{
    dispatchOnGpu(job, stream,
                  [&](const auto& sampler, const auto& finish) { launchGather(job.mapping, sampler, finish, stream); });
}

} // namespace cv::xcuda
