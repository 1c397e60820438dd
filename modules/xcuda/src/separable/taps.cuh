#pragma once

#include "separable/sparse_kernel.cuh"
#include "separable/walk_kernel.cuh"

namespace cv::xcuda::core {

/// Queues a resize with any scheme of fixed taps, and any finish.
template <class Scheme, class Finishes>
void launchTaps(Execution& on, const ResizeJob& job, const Scheme& scheme, const Finishes& finishes)
{
    const TapPlan plan =
        planTaps(ResizeWork::of(job, storesPlainly(finishes)), Scheme::taps, takesByteQuads<Scheme>, on.device());
    if (plan.kernel == Kernel::Walk)
        walk::launch(on, job, scheme, finishes, plan);
    else
        sparse::launch(on, job, scheme, finishes, plan);
}

} // namespace cv::xcuda::core
