#pragma once

#include "data/type_dispatch.hpp"
#include "pointwise/transform.hpp"

namespace cv::xcuda::core {

/// dst = table[src]. Each table is continuous, and where the images are unless it is carried.
struct LookupJob : PixelPairs {
    static constexpr size_t mostCarriedBytes = 1024;

    ItemImages tables;
    int tableChannels;
    bool carried = false; ///< Whether the one table goes to the GPU among the kernel's arguments.
};

void runOnCpu(const LookupJob& job, Execution& on);
void runOnGpu(const LookupJob& job, Execution& on);

/// For a table of N channels, on pixels of N channels.
template <class Out>
struct Lookup {
    const Out* table;

    template <class In, int N>
    XCUDEV_INLINE Array<Out, N> operator()(const Pixel<In, N>& pixel) const
    {
        Array<Out, N> result;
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
    Divisor channels;

    template <class In>
    XCUDEV_INLINE Out operator()(In value, int x, int /*y*/) const
    {
        return table[value * channels.value() + x % channels];
    }
};

/// Either of those, with each item's table.
template <class Functor>
struct ItemLookups {
    ItemImages tables;
    Functor withNoTable;

    XCUDEV_INLINE Functor forItem(int item) const
    {
        Functor functor = withNoTable;
        functor.table = reinterpret_cast<decltype(functor.table)>(tables.forItem(item).data);
        return functor;
    }
};

/// Calls `transform(src, dst, functor)` with the job's types.
template <class Transform>
void dispatch(const LookupJob& job, const Transform& transform)
{
    const auto withIndex = [&](auto index) {
        using In = decltype(index);
        visitChannelSize(job.dst.type().channelBytes(), [&](auto entry) {
            using Out = decltype(entry);
            if (job.tableChannels > maxTunedChannels)
                return transform(job.src.view<const In>(), job.dst.view<Out>(),
                                 ItemLookups<LookupByChannel<Out>>{job.tables, {nullptr, Divisor(job.tableChannels)}});
            visitPixel<In>(job.tableChannels, [&](auto pixel) {
                using P = decltype(pixel);
                transform(job.src.view<const P>(), job.dst.view<Array<Out, P::channels>>(),
                          ItemLookups<Lookup<Out>>{job.tables, {}});
            });
        });
    };
    if (job.src.type().channelBytes() == 1)
        withIndex(uint8_t{});
    else
        withIndex(uint16_t{});
}

} // namespace cv::xcuda::core
