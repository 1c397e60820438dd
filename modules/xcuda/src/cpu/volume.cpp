#include "../volume_passes.hpp"
#include "points.hpp"

namespace cv::xcuda {

void runOnCpu(const VolumeJob<xcudev::AffineMapping3>& job)
{
    dispatch(job, EachPointOnCpu{});
}

void runOnCpu(const VolumeJob<xcudev::MapMapping3>& job)
{
    dispatch(job, EachPointOnCpu{});
}

void runOnCpu(const VolumeJob<ScaleMapping3>& job)
{
    dispatch(job, EachPointOnCpu{});
}

void runOnCpu(const SliceJob& job)
{
    dispatch(job, EachPointOnCpu{});
}

void runOnCpu(const SliceWalkJob& job)
{
    dispatch(job, EachPointOnCpu{});
}

void runOnCpu(const SpanPassJob& job)
{
    dispatch(job, EachPointOnCpu{});
}

void runOnCpu(const SplinePassJob& job)
{
    dispatch(job, [](const auto& pass) {
        EachPointOnCpu()(pass.size(), [&](int x, int runIndex, int y) {
            const int first = runIndex * pass.run;
            const auto run = pass.coefficients(x, runIndex, y);
            std::copy_n(run.items, xcudev::lesser(pass.run, pass.dst().size[0] - first), &pass.dst()(first, x, y));
        });
    });
}

} // namespace cv::xcuda
