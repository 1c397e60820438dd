#pragma once

#include "blob/geometry.hpp"
#include "blob/source.hpp"
#include "data/kernel_list.hpp"
#include "separable/resize_method.hpp"
#include "separable/tap_job.hpp"

namespace cv::xcuda::core {

/// Normalises pixels and stores them in a tensor of either layout.
struct BlobFinish {
    uint8_t* data;
    size_t itemStep, rowStep, pixelStep, channelStep;
    int width, height;
    Depth depth;
    bool swapRB;
    bool storesPairs; ///< Whether every two neighbours in a row are one aligned store.
    Array<float, 4> mean, scale;

    /// Where N channels of the source go, and their mean and scale.
    template <int N>
    struct Channels {
        Array<uint8_t*, N> planes;
        Array<float, N> mean, scale;

        template <class Out, class T>
        XCUDEV_INLINE Array<Out, N> normalise(const Pixel<T, N>& pixel) const
        {
            Array<Out, N> values;
            XCUDEV_UNROLL
            for (int c = 0; c < N; ++c)
                values[c] = roundTo<Out>((toFloat(pixel[c]) - mean[c]) * scale[c]);
            return values;
        }

        template <class Out, class T>
        XCUDEV_INLINE void store(size_t rowOffset, const Pixel<T, N>& pixel) const
        {
            const Array<Out, N> values = normalise<Out>(pixel);
            XCUDEV_UNROLL
            for (int c = 0; c < N; ++c)
                *reinterpret_cast<Out*>(planes[c] + rowOffset) = values[c];
        }
    };

    template <int N>
    XCUDEV_INLINE Channels<N> channels(int item, int firstChannel, int x) const
    {
        Channels<N> result;
        XCUDEV_UNROLL
        for (int c = 0; c < N; ++c) {
            const int from = firstChannel + c;
            const int to = swapRB && (from == 0 || from == 2) ? 2 - from : from;
            result.planes[c] = data + item * itemStep + to * channelStep + x * pixelStep;
            result.mean[c] = mean[to % 4];
            result.scale[c] = scale[to % 4];
        }
        return result;
    }

    template <class T, int N>
    XCUDEV_INLINE void operator()(const Channels<N>& to, int y, const Pixel<T, N>& pixel) const
    {
        if (depth == Depth::F16)
            to.template store<__half>(unsigned(y) * rowStep, pixel);
        else if (depth == Depth::F32)
            to.template store<float>(unsigned(y) * rowStep, pixel);
        else
            to.template store<uint8_t>(unsigned(y) * rowStep, pixel);
    }
};

/// How a box of some size becomes an item.
struct BoxPlan {
    Area placed;
    ResizeMethod method;
};

enum class BlobItems { Images, Boxes, Warps };

struct BlobJob {
    BlobItems kind;
    int count;
    KernelList list;    ///< The frames, or else the numbers if they come from the host.
    Frame frame;        ///< For boxes and warps.
    NumberRows numbers; ///< Has no data if they are in `list`.
    BoxFormat boxFormat;
    bool inverseMatrices;

    PixelType type; ///< Of the images, once they are decoded.
    bool nv12;
    YuvMatrix yuv;
    Array<uint64_t, 4> borderValue;
    Fitting fitting;
    Filter filter;
    BlobFinish finish;
    BoxPlan usual; ///< For the size of the first image, which most batches keep to.

    XCUDEV_INLINE BoxPlan planBox(int width, int height) const
    {
        if (width <= 0 || height <= 0)
            return {};
        if (width == usual.method.x.srcSize && height == usual.method.y.srcSize)
            return usual;
        const Fit fit = fitting(width, height);
        return {fit.placed, ResizeMethod::of({fit.x, fit.y}, type, filter)};
    }

    XCUDEV_INLINE NumberRows rows() const
    {
        NumberRows placed = numbers;
        placed.data = numbers.data != nullptr ? numbers.data : list.bytes();
        return placed;
    }

    template <class Source>
    XCUDEV_INLINE BoxSource<Source> source(const Frame& image, const Area& box, int firstChannel) const
    {
        typename Source::Value outside;
        XCUDEV_UNROLL
        for (int c = 0; c < Source::Value::channels; ++c)
            outside[c] = bitCast<typename Source::Value::Channel>(borderValue[(firstChannel + c) % 4]);
        return {Source(image, type.channels, firstChannel, yuv), box, outside};
    }
};

/// A type, as a value to hand to a generic lambda.
template <class T>
struct Tag {
    using Type = T;
};

/// Calls `fill(Tag<Source>)`. Sources with fewer channels than the images are run once for each part.
template <class Fill>
void dispatch(const BlobJob& job, const Fill& fill)
{
    if (job.nv12)
        return fill(Tag<Nv12Source>{});
    if (job.type.depth == Depth::U8 && job.type.channels == 3)
        return fill(Tag<ChannelsSource<uint8_t, 3>>{});
    if (job.type.depth == Depth::U8 && job.type.channels == 4)
        return fill(Tag<ChannelsSource<uint8_t, 4>>{});
    visitDepth(job.type.depth, [&](auto element) { fill(Tag<ChannelsSource<decltype(element), 1>>{}); });
}

void runOnCpu(const BlobJob& job, Execution& on);
void runOnGpu(const BlobJob& job, Execution& on);

} // namespace cv::xcuda::core
