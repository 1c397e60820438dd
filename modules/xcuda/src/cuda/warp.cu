#include "matrix_kernel.hpp"

namespace cv::xcuda {

void runOnGpu(const WarpJob<xcudev::MatrixMapping>& job, cudaStream_t stream)
{
    dispatchOnGpu(job, stream, [&](const auto& sampler, const auto& finish) {
        launchMatrixWarp(job.mapping, sampler, finish, stream);
    });
}

} // namespace cv::xcuda
