#include "../gain_job.hpp"
#include "rows.hpp"

namespace cv::xcuda {

void runOnCpu(const GainJob& job)
{
    dispatch(job, TransformOnCpu{});
}

} // namespace cv::xcuda
