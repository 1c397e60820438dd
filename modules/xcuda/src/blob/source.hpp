#pragma once

#include "data/image.hpp"
#include "opencv2/xcudev/color/yuv.hpp"

// What network input is read from. Each source is made of a Frame, and is one that xcudev::Sampler takes.

namespace cv::xcuda::core {

/// An image of a blob. For NV12 its height is that of the luma.
using Frame = ImageView<const uint8_t>;

/// N neighbouring channels of interleaved pixels, which need only be aligned as one channel is.
template <class T, int N>
struct ChannelsSource {
    using Value = Pixel<T, N>;

    const uint8_t* data;
    size_t step;
    int width, height;
    int channels; ///< Of the image.

    XCUDEV_INLINE ChannelsSource(const Frame& frame, int imageChannels, int firstChannel, const YuvMatrix& /*yuv*/)
        : data(frame.data + firstChannel * sizeof(T)), step(frame.step), width(frame.width), height(frame.height),
          channels(imageChannels)
    {
    }

    XCUDEV_INLINE Value operator()(int x, int y) const
    {
        const T* first = reinterpret_cast<const T*>(data + unsigned(y) * step) + x * channels;
        Value pixel;
        XCUDEV_UNROLL
        for (int c = 0; c < N; ++c)
            pixel[c] = first[c];
        return pixel;
    }
};

/// Each pair of U and V serves 2x2 pixels, as in cv::cvtColor.
struct Nv12Source {
    using Value = Pixel<uint8_t, 3>;

    const uint8_t* data;
    size_t step;
    int width, height;
    YuvMatrix matrix;

    XCUDEV_INLINE Nv12Source(const Frame& frame, int /*imageChannels*/, int /*firstChannel*/, const YuvMatrix& yuv)
        : data(frame.data), step(frame.step), width(frame.width), height(frame.height), matrix(yuv)
    {
    }

    XCUDEV_INLINE Value operator()(int x, int y) const
    {
        const uint8_t* chroma = data + unsigned(height + y / 2) * step + (x & ~1);
        return matrix.toBgr(data[unsigned(y) * step + x], chroma[0], chroma[1]);
    }
};

/// A box of a source as an image of its own, with a constant where it leaves the source.
template <class Source>
struct BoxSource {
    using Value = typename Source::Value;

    Source whole;
    Area box;
    Value outside;

    XCUDEV_INLINE bool hasColumn(int x) const { return unsigned(box.x + x) < unsigned(whole.width); }
    XCUDEV_INLINE bool hasRow(int y) const { return unsigned(box.y + y) < unsigned(whole.height); }

    XCUDEV_INLINE Value operator()(int x, int y) const
    {
        return hasColumn(x) && hasRow(y) ? whole(box.x + x, box.y + y) : outside;
    }
};

} // namespace cv::xcuda::core
