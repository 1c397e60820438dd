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
    dispatch(job, EachPointOnCpu{});
}

} // namespace cv::xcuda
