#pragma once

#include "separable/box_kernel.cuh"
#include "separable/short_span_kernel.cuh"
#include "separable/span_kernel.cuh"

namespace cv::xcuda::core {

/// Queues a resize of elements of type T with any filter that widens, and any finish.
template <class Sum, class T, class Scheme, class Finishes>
void launchSpans(Execution& on, const ResizeJob& job, const Scheme& scheme, const Finishes& finishes)
{
    if constexpr (std::is_same_v<Sum, float>) {
        const ResizeWork work = ResizeWork::of(job, storesPlainly(finishes));
        const double taps = std::max(scheme.extent(work.envelope.x), scheme.extent(work.envelope.y));
        const Kernel kernel = planSpans(work, taps, scheme.isArea(), on.device());
        if (kernel == Kernel::Box)
            return boxes::launch<T>(on, job, scheme, finishes, work.envelope);
        if (kernel == Kernel::ShortSpan)
            return short_spans::launch<T>(on, job, scheme, finishes, work, taps);
    }
    spans::launch<Sum, T>(on, job, scheme, finishes);
}

} // namespace cv::xcuda::core
