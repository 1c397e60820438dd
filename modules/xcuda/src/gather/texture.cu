#include "gather/gather.cuh"
#include "gather/texture_job.hpp"

namespace cv::xcuda::core {

void runOnGpu(const TextureJob& job, Execution& on)
{
    dispatch(job, [&](const auto& sampler, const ImageFinishes& finishes) {
        launchGather(on, {job.dst, {}, 0, job.positions.slopes}, job.positions.mapping, sampler, finishes);
    });
}

} // namespace cv::xcuda::core
