#pragma once

#include "image.hpp"
#include "opencv2/xcudev/pixel_functor.hpp"
#include "type_dispatch.hpp"

namespace cv::xcuda {

/// dst = gain * src + offset. With more than four channels, all gains are equal and so are all offsets.
struct GainJob {
    Image src, dst;
    Vec4f gain, offset;

    /// Channels that are all treated alike can be taken as one.
    int distinctChannels() const
    {
        for (int c = 1; c < std::min(src.channels(), maxTunedChannels); ++c)
            if (gain[c] != gain[0] || offset[c] != offset[0])
                return src.channels();
        return 1;
    }
};

void runOnCpu(const GainJob& job);
void runOnGpu(const GainJob& job, cudaStream_t stream);

/// Calls `transform(src, dst, functor)` with the job's types.
template <class Transform>
void dispatch(const GainJob& job, const Transform& transform)
{
    visitDepth(job.src.depth(), [&](auto in) {
        visitPixel<decltype(in)>(job.distinctChannels(), [&](auto pixel) {
            using In = decltype(pixel);
            visitDepth(job.dst.depth(), [&](auto out) {
                xcudev::GainOffset<decltype(out), In::channels> functor{};
                for (int c = 0; c < In::channels; ++c) {
                    functor.gain[c] = job.gain[c];
                    functor.offset[c] = job.offset[c];
                }
                transform(job.src.view<const In>(), job.dst.view<decltype(functor(pixel))>(), functor);
            });
        });
    });
}

} // namespace cv::xcuda
