#include "pointwise/curve_job.hpp"
#include "pointwise/transform.cuh"

namespace cv::xcuda::core {

template <class Curve>
void runOnGpu(const CurveJob<Curve>& job, Execution& on)
{
    dispatch(job, TransformOnGpu{on, job.dst});
}

template void runOnGpu(const CurveJob<PowerCurve>&, Execution&);
template void runOnGpu(const CurveJob<WindowCurve>&, Execution&);
template void runOnGpu(const CurveJob<StretchCurves>&, Execution&);

} // namespace cv::xcuda::core
