#include "pointwise/curve_job.hpp"
#include "pointwise/gain_job.hpp"
#include "pointwise/lookup_job.hpp"

namespace cv::xcuda::core {

void runOnCpu(const GainJob& job, Execution& on)
{
    dispatch(job, TransformOnCpu{on, job.dst});
}

void runOnCpu(const MaskedGainJob& job, Execution& on)
{
    dispatch(job, TransformOnCpu{on, job.dst});
}

void runOnCpu(const LookupJob& job, Execution& on)
{
    dispatch(job, TransformOnCpu{on, job.dst});
}

template <class Curve>
void runOnCpu(const CurveJob<Curve>& job, Execution& on)
{
    dispatch(job, TransformOnCpu{on, job.dst});
}

template void runOnCpu(const CurveJob<PowerCurve>&, Execution&);
template void runOnCpu(const CurveJob<WindowCurve>&, Execution&);
template void runOnCpu(const CurveJob<StretchCurves>&, Execution&);

} // namespace cv::xcuda::core
