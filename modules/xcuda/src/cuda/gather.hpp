#pragma once

#include "opencv2/xcudev/finish.hpp"
#include "opencv2/xcudev/launch.hpp"
#include "opencv2/xcudev/mapping.hpp"
#include "tuning.hpp"

namespace cv::xcuda {

constexpr int gatherRowsAtOnce = tuning::gatherThreads / tuning::gatherWidth;
constexpr int gatherHeight = gatherRowsAtOnce * tuning::gatherRowsPerThread;
static_assert(xcudev::patchSide % tuning::gatherWidth == 0 && xcudev::patchSide % gatherHeight == 0);

template <class Sampler, class = void>
constexpr bool hasFewTaps = false;

template <class Sampler>
inline constexpr bool hasFewTaps<Sampler, std::enable_if_t<Sampler::Filter::taps <= 2>> = true;

/// Does all of a thread's pixels if none needs a border. With no branch between them, their loads wait together.
/// Filters with more taps have enough loads in one pixel.
template <class Around, class Sampler, class Finish>
__device__ bool gatherInterior(const Around& around, const Sampler& sampler, const Finish& finish, int x, int top)
{
    using namespace xcudev;
    if constexpr (!hasFewTaps<Sampler>) {
        return false;
    } else {
        constexpr int count = tuning::gatherRowsPerThread;
        if (top + (count - 1) * gatherRowsAtOnce >= finish.target.height)
            return false;
        Array<Position, count> positions;
        bool interior = true;
        XCUDEV_UNROLL
        for (int i = 0; i < count; ++i) {
            positions[i] = around.quick(x, top + i * gatherRowsAtOnce);
            interior &= sampler.isInterior(positions[i]);
        }
        if (!interior)
            return false;

        Array<typename Sampler::Result, count> samples;
        XCUDEV_UNROLL
        for (int i = 0; i < count; ++i)
            samples[i] = sampler.interior(positions[i]);
        XCUDEV_UNROLL
        for (int i = 0; i < count; ++i)
            finish(x, top + i * gatherRowsAtOnce, samples[i]);
        return true;
    }
}

/// Resamples with each thread reading its own taps, which serves any mapping, sampler and finish.
template <class Mapping, class Sampler, class Finish>
__global__ void __launch_bounds__(tuning::gatherThreads)
    gatherKernel(const __grid_constant__ Mapping mapping, const __grid_constant__ Sampler sampler,
                 const __grid_constant__ Finish finish)
{
    using namespace xcudev;
    awaitEarlierWork();
    const int x = tileColumn() * tuning::gatherWidth + int(threadIdx.x % tuning::gatherWidth);
    const int top = tileRow() * gatherHeight + int(threadIdx.x / tuning::gatherWidth);
    const int bottom = lesser(top + gatherHeight, finish.target.height);
    if (x >= finish.target.width || top >= bottom)
        return;

    const auto& around = mapping.around(x, top);
    if (!gatherInterior(around, sampler, finish, x, top)) {
        XCUDEV_NO_UNROLL
        for (int y = top; y < bottom; y += gatherRowsAtOnce)
            resamplePixel(x, y, around(x, y), sampler, finish);
    }
}

template <class Mapping, class Sampler, class Finish>
void launchGather(const Mapping& mapping, const Sampler& sampler, const Finish& finish, cudaStream_t stream)
{
    const dim3 grid = xcudev::tileGrid(xcudev::ceilDiv(finish.target.width, tuning::gatherWidth),
                                       xcudev::ceilDiv(finish.target.height, gatherHeight));
    xcudev::launchEarly(gatherKernel<Mapping, Sampler, Finish>, {grid, tuning::gatherThreads}, stream, mapping, sampler,
                        finish);
}

} // namespace cv::xcuda
