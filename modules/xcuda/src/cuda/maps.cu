#include "../maps_job.hpp"
#include "opencv2/xcudev/launch.hpp"
#include "tuning.hpp"

namespace cv::xcuda {
namespace {

using namespace xcudev;

__global__ void mapsKernel(MapsJob job)
{
    awaitEarlierWork();
    const int x = tileColumn() * tuning::gatherThreads + int(threadIdx.x);
    if (x < job.xs.width && tileRow() < job.xs.height)
        job(x, tileRow());
}

} // namespace

void runOnGpu(const MapsJob& job, cudaStream_t stream)
{
    const dim3 grid = tileGrid(ceilDiv(job.xs.width, tuning::gatherThreads), job.xs.height);
    launchEarly(mapsKernel, {grid, tuning::gatherThreads}, stream, job);
}

} // namespace cv::xcuda
