#pragma once

#include "tone_call.hpp"

namespace cv::xcuda {

/// dst = table[src]. The table is continuous, and where the images are unless it is carried.
struct LookupJob : ToneImages {
    static constexpr size_t mostCarriedBytes = 1024;

    const uint8_t* table;
    int tableChannels;
    bool carried = false; ///< Whether it goes from the host to the GPU among the kernel's arguments.
};

void runOnCpu(const LookupJob& job);
void runOnGpu(const LookupJob& job, cudaStream_t stream);

/// For a table of N channels, on pixels of N channels.
template <class Out>
struct Lookup {
    const Out* table;

    template <class In, int N>
    XCUDEV_INLINE xcudev::Array<Out, N> operator()(const xcudev::Pixel<In, N>& pixel) const
    {
        xcudev::Array<Out, N> result;
        XCUDEV_UNROLL
        for (int c = 0; c < N; ++c)
            result[c] = table[pixel[c] * N + c];
        return result;
    }
};

/// For a table of any number of channels, on a row taken as a run of single channels.
template <class Out>
struct LookupByChannel {
    const Out* table;
    xcudev::Divisor channels;

    template <class In>
    XCUDEV_INLINE Out operator()(In value, int x, int /*y*/) const
    {
        return table[value * channels.value() + x % channels];
    }
};

/// Calls `transform(src, dst, functor)` with the job's types.
template <class Transform>
void dispatch(const LookupJob& job, const Transform& transform)
{
    const auto withIndex = [&](auto index) {
        using In = decltype(index);
        visitChannelSize(job.dst.channelBytes(), [&](auto entry) {
            using Out = decltype(entry);
            const auto* table = reinterpret_cast<const Out*>(job.table);
            if (job.tableChannels > maxTunedChannels)
                return transform(job.src.view<const In>(), job.dst.view<Out>(),
                                 LookupByChannel<Out>{table, xcudev::Divisor(job.tableChannels)});
            visitPixel<In>(job.tableChannels, [&](auto pixel) {
                using P = decltype(pixel);
                transform(job.src.view<const P>(), job.dst.view<xcudev::Array<Out, P::channels>>(), Lookup<Out>{table});
            });
        });
    };
    if (job.src.channelBytes() == 1)
        withIndex(uint8_t{});
    else
        withIndex(uint16_t{});
}

} // namespace cv::xcuda
