#include "runtime/each_point.cuh"
#include "ultrasound/echo_jobs.hpp"

namespace cv::xcuda::core {
namespace {

constexpr int peakLines = 4;

/// A warp takes a line.
__global__ void peakKernel(BrickGrid grid, PeakJob job)
{
    const Traces& src = job.src;
    const Index3 corner = grid.corner();
    const int element = corner[1] + int(threadIdx.y);
    awaitEarlierWork();
    if (element >= src.elements)
        return;

    const uint8_t* line = src.lineOfShot(corner[2], element);
    float peak = 0;
#pragma unroll 4
    for (int sample = int(threadIdx.x); sample < src.samples; sample += lanes)
        peak = PeakJob::raised(peak, src.magnitude(line, sample));
    for (int apart = lanes / 2; apart > 0; apart /= 2)
        peak = fmaxf(peak, __shfl_xor_sync(~0U, peak, apart));
    // Floats that are not negative have the order of their bits.
    if (threadIdx.x == 0)
        atomicMax(reinterpret_cast<int*>(job.peaks + corner[2] / src.transmits), __float_as_int(peak));
}

} // namespace

void runOnGpu(const PeakJob& job, Execution& on)
{
    const BrickGrid grid({{1, job.src.elements, job.src.shots()}}, {{1, peakLines, 1}});
    launch(on, peakKernel, {grid.blocks(), dim3(lanes, peakLines)}, grid, job);
}

void runOnGpu(const DemodulationJob& job, Execution& on)
{
    EachPointOnGpu{on}(job.size(), job);
}

void runOnGpu(const EnvelopeJob& job, Execution& on)
{
    EachPointOnGpu{on}(job.size(), job);
}

} // namespace cv::xcuda::core
