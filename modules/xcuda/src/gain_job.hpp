#pragma once

#include "opencv2/xcudev/pixel_functor.hpp"
#include "tone_call.hpp"

namespace cv::xcuda {

/// dst = gain * src + offset. With more than four channels, all gains are equal and so are all offsets.
struct GainJob : ToneImages {
    Vec4f gain, offset;

    /// Channels that are all treated alike can be taken as one.
    int distinctChannels() const
    {
        for (int c = 1; c < std::min(src.channels(), maxTunedChannels); ++c)
            if (gain[c] != gain[0] || offset[c] != offset[0])
                return src.channels();
        return 1;
    }

    template <class Out, int N>
    xcudev::GainOffset<Out, N> functor() const
    {
        return {xcudev::bitCast<xcudev::Array<float, N>>(gain.val),
                xcudev::bitCast<xcudev::Array<float, N>>(offset.val)};
    }
};

struct MaskedGainJob : GainJob {
    Image mask;
};

void runOnCpu(const GainJob& job);
void runOnCpu(const MaskedGainJob& job);
void runOnGpu(const GainJob& job, cudaStream_t stream);
void runOnGpu(const MaskedGainJob& job, cudaStream_t stream);

/// Takes a row as a run of single channels, so one kernel serves every channel count.
template <class Out>
struct MaskedGain {
    using Value = xcudev::Pixel<Out, 1>;

    xcudev::GainOffset<Out, 4> all;
    xcudev::ImageView<const uint8_t> mask;
    xcudev::ImageView<const Value> previous;
    xcudev::Divisor channels;

    template <class In>
    XCUDEV_INLINE Value operator()(const In& value, int x, int y) const
    {
        const int c = xcudev::lesser(x % channels, 3);
        return mask(x / channels, y) != 0 ? xcudev::GainOffset<Out, 1>{{all.gain[c]}, {all.offset[c]}}(value)
                                          : previous(x, y);
    }
};

/// Calls `transform(src, dst, functor)` with the job's types.
template <class Transform>
void dispatch(const GainJob& job, const Transform& transform)
{
    visitDepths(job.src.depth(), job.dst.depth(), [&](auto in, auto out) {
        visitPixel<decltype(in)>(job.distinctChannels(), [&](auto pixel) {
            using In = decltype(pixel);
            using Out = decltype(out);
            transform(job.src.view<const In>(), job.dst.view<xcudev::Pixel<Out, In::channels>>(),
                      job.functor<Out, In::channels>());
        });
    });
}

template <class Transform>
void dispatch(const MaskedGainJob& job, const Transform& transform)
{
    visitDepths(job.src.depth(), job.dst.depth(), [&](auto in, auto out) {
        using Functor = MaskedGain<decltype(out)>;
        using Value = typename Functor::Value;
        transform(job.src.view<const xcudev::Pixel<decltype(in), 1>>(), job.dst.view<Value>(),
                  Functor{job.functor<decltype(out), 4>(), job.mask.view<const uint8_t>(), job.dst.view<const Value>(),
                          xcudev::Divisor(job.src.channels())});
    });
}

} // namespace cv::xcuda
