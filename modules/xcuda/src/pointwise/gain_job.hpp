#pragma once

#include "data/gains.hpp"
#include "data/type_dispatch.hpp"
#include "pointwise/transform.hpp"

namespace cv::xcuda::core {

/// dst = gain * src + offset.
struct GainJob : PixelPairs {
    ItemGains gains;

    /// Channels that are all treated alike can be taken as one.
    int distinctChannels() const
    {
        return gains.gain.areAlikeIn(src.channels()) && gains.offset.areAlikeIn(src.channels()) ? 1 : src.channels();
    }
};

struct MaskedGainJob : GainJob {
    Batch masks;
};

void runOnCpu(const GainJob& job, Execution& on);
void runOnCpu(const MaskedGainJob& job, Execution& on);
void runOnGpu(const GainJob& job, Execution& on);
void runOnGpu(const MaskedGainJob& job, Execution& on);

template <class Out, int N>
struct Gains {
    ItemGains gains;

    XCUDEV_INLINE GainOffset<Out, N> forItem(int item) const { return gains.as<Out, N>(item); }
};

/// Takes a row as a run of single channels, so one kernel serves every channel count.
template <class Out>
struct MaskedGain {
    using Value = Pixel<Out, 1>;

    GainOffset<Out, 4> all;
    ImageView<const uint8_t> mask;
    ImageView<const Value> previous;
    Divisor channels;

    template <class In>
    XCUDEV_INLINE Value operator()(const In& value, int x, int y) const
    {
        // An index that is not a constant would move the numbers out of their registers.
        const int c = x % channels;
        const auto pick = [c](const Array<float, 4>& of) {
            return c == 0 ? of[0] : c == 1 ? of[1] : c == 2 ? of[2] : of[3];
        };
        return mask(x / channels, y) != 0 ? GainOffset<Out, 1>{{pick(all.gain)}, {pick(all.offset)}}(value)
                                          : previous(x, y);
    }
};

template <class Out>
struct MaskedGains {
    ItemGains gains;
    ItemViews<const uint8_t> masks;
    ItemViews<const Pixel<Out, 1>> previous;
    Divisor channels;

    XCUDEV_INLINE MaskedGain<Out> forItem(int item) const
    {
        return {gains.as<Out, 4>(item), masks.forItem(item), previous.forItem(item), channels};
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
            transform(job.src.view<const In>(), job.dst.view<Pixel<Out, In::channels>>(),
                      Gains<Out, In::channels>{job.gains});
        });
    });
}

template <class Transform>
void dispatch(const MaskedGainJob& job, const Transform& transform)
{
    visitDepths(job.src.depth(), job.dst.depth(), [&](auto in, auto out) {
        using Value = Pixel<decltype(out), 1>;
        transform(job.src.view<const Pixel<decltype(in), 1>>(), job.dst.view<Value>(),
                  MaskedGains<decltype(out)>{job.gains, job.masks.view<const uint8_t>(), job.dst.view<const Value>(),
                                             Divisor(job.src.channels())});
    });
}

} // namespace cv::xcuda::core
