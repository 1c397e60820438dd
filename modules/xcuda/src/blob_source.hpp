#pragma once

#include "opencv2/xcudev/image_view.hpp"

// What network input is read from. Each source is made of a Frame, and is one that xcudev::Sampler takes.

namespace cv::xcuda {

/// An image of a blob. For NV12 its height is that of the luma.
using Frame = xcudev::ImageView<const uint8_t>;

/// From Y, U and V to B, G and R, in units of 2^-20.
struct YuvMatrix {
    int black; ///< The Y of black.
    int perY, bluePerU, greenPerU, greenPerV, redPerV;
};

/// N neighbouring channels of interleaved pixels, which need only be aligned as one channel is.
template <class T, int N>
struct ChannelsSource {
    using Value = xcudev::Pixel<T, N>;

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
    using Value = xcudev::Pixel<uint8_t, 3>;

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
        const int u = chroma[0] - 128;
        const int v = chroma[1] - 128;
        const int grey = xcudev::greater(data[unsigned(y) * step + x] - matrix.black, 0) * matrix.perY + (1 << 19);
        const auto level = [&](int colour) {
            return static_cast<uint8_t>(xcudev::clampTo((grey + colour) >> 20, 0, 255));
        };
        return {{level(u * matrix.bluePerU), level(u * matrix.greenPerU + v * matrix.greenPerV),
                 level(v * matrix.redPerV)}};
    }
};

/// A box of a source as an image of its own, with a constant where it leaves the source.
template <class Source>
struct BoxSource {
    using Value = typename Source::Value;

    Source whole;
    xcudev::Area box;
    Value outside;

    XCUDEV_INLINE bool hasColumn(int x) const { return unsigned(box.x + x) < unsigned(whole.width); }
    XCUDEV_INLINE bool hasRow(int y) const { return unsigned(box.y + y) < unsigned(whole.height); }

    XCUDEV_INLINE Value operator()(int x, int y) const
    {
        return hasColumn(x) && hasRow(y) ? whole(box.x + x, box.y + y) : outside;
    }
};

} // namespace cv::xcuda
