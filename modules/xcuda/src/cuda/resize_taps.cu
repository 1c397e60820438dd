#include "../tap_job.hpp"
#include "resize_sparse.hpp"
#include "resize_walk.hpp"

namespace cv::xcuda {

void runOnGpu(const TapJob& job, cudaStream_t stream)
{
    dispatch(job, [&](auto scheme, const auto& resizing) {
        using Scheme = decltype(scheme);
        const size_t pixelBytes = resizing.channels * sizeof(typename Scheme::Element);
        if (!tuning::walkPays(Scheme::taps, pixelBytes, resizing.y.step) || !walk::launch(scheme, resizing, stream))
            sparse::launch(scheme, resizing, stream);
    });
}

} // namespace cv::xcuda
