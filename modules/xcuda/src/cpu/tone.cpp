#include "../curve_job.hpp"
#include "../gain_job.hpp"
#include "../lookup_job.hpp"
#include "rows.hpp"

namespace cv::xcuda {

void runOnCpu(const GainJob& job)
{
    dispatch(job, TransformOnCpu{});
}

void runOnCpu(const MaskedGainJob& job)
{
    dispatch(job, TransformOnCpu{});
}

void runOnCpu(const LookupJob& job)
{
    dispatch(job, TransformOnCpu{});
}

template <class Curve>
void runOnCpu(const CurveJob<Curve>& job)
{
    dispatch(job, TransformOnCpu{});
}

template void runOnCpu(const CurveJob<PowerCurve>&);
template void runOnCpu(const CurveJob<WindowCurve>&);
template void runOnCpu(const CurveJob<StretchCurve>&);

} // namespace cv::xcuda
