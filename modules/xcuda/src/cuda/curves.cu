#include "../curve_job.hpp"
#include "transform.hpp"

namespace cv::xcuda {

template <class Curve>
void runOnGpu(const CurveJob<Curve>& job, cudaStream_t stream)
{
    dispatch(job, TransformOnGpu{stream});
}

template void runOnGpu(const CurveJob<PowerCurve>&, cudaStream_t);
template void runOnGpu(const CurveJob<WindowCurve>&, cudaStream_t);
template void runOnGpu(const CurveJob<StretchCurve>&, cudaStream_t);

} // namespace cv::xcuda
