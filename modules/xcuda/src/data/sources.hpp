#pragma once

#include "data/image.hpp"
#include "opencv2/xcudev/color/yuv.hpp"
#include "opencv2/xcudev/sample/filter.hpp"

// What the items of a resize or a blob are read from. A source with a `Value` is one that xcudev::Sampler takes too.

namespace cv::xcuda::core {

/// An image whose width counts pixels, whatever their size. For NV12 its height is that of the luma.
using Frame = ImageView<const uint8_t>;

/// The byte after the last. An allocation may end there, so no wide load may pass it.
XCUDEV_INLINE const uint8_t* endOf(const Frame& frame, int pixelBytes)
{
    return frame.bytes(frame.width * pixelBytes, frame.height - 1);
}

/// Interleaved pixels whose type is known only at run time.
struct InterleavedSource {
    Frame frame;
    PixelType type;

    template <class T>
    XCUDEV_INLINE const T* at(int x, int y) const
    {
        return reinterpret_cast<const T*>(inGlobalMemory(frame.data) + unsigned(y) * frame.step) + x * type.channels;
    }
};

/// The weighted sum of a run of slices, of which `frame` is the first.
struct BlendedSlices : InterleavedSource {
    static constexpr int maxSlices = 16;

    size_t sliceStep;
    int slices;
    Array<double, maxSlices> weights;
    Array<float, maxSlices> floatWeights;
};

/// Calls `visit` with a value of a depth that is filtered as Values.
template <class Value, class Visitor>
XCUDEV_INLINE void visitDepthFor(Depth depth, const Visitor& visit)
{
    if constexpr (std::is_same_v<Value, uint8_t>)
        visit(uint8_t{});
    else if constexpr (std::is_same_v<Value, float>)
        visitDepth(depth, visit);
    else
        visitDepth<int32_t, double>(depth, visit);
}

template <class Value, class T>
XCUDEV_INLINE Value asValue(T channel)
{
    if constexpr (std::is_same_v<Value, T>)
        return channel;
    else if constexpr (std::is_same_v<Value, float>)
        return toFloat(channel);
    else
        return static_cast<Value>(toReal(channel));
}

/// Calls `put(c, value)` for a range of a pixel's channels, with `c` counted from its start.
template <class Value, class Source, class Put>
XCUDEV_INLINE void readChannels(const Source& source, int x, int y, Range channels, const Put& put)
{
    if constexpr (std::is_same_v<Source, InterleavedSource>) {
        visitDepthFor<Value>(source.type.depth, [&](auto element) {
            const auto* first = source.template at<decltype(element)>(x, y) + channels.begin;
            // Four at a time, so that their loads do not wait for each other's stores.
            for (int c = 0; c < channels.size(); c += 4) {
                Array<decltype(element), 4> four;
                XCUDEV_UNROLL
                for (int i = 0; i < 4; ++i)
                    four[i] = first[lesser(c + i, channels.size() - 1)];
                XCUDEV_UNROLL
                for (int i = 0; i < 4; ++i)
                    if (c + i < channels.size())
                        put(c + i, asValue<Value>(four[i]));
            }
        });
    } else if constexpr (std::is_same_v<Source, BlendedSlices>) {
        visitDepthFor<Value>(source.type.depth, [&](auto element) {
            const auto* voxel = source.template at<decltype(element)>(x, y);
            Value sum = -Value{};
            for (int k = 0; k < source.slices; ++k, voxel += source.sliceStep / sizeof(element))
                sum = addTap<Value>(1, sum, Value(source.weights[k]), asValue<Value>(*voxel));
            put(0, sum);
        });
    } else {
        const auto pixel = source(x, y);
        XCUDEV_UNROLL
        for (int c = 0; c < Source::Value::channels; ++c)
            put(c, asValue<Value>(pixel[c]));
    }
}

/// All N channels of interleaved pixels, or one of any number, which need only be aligned as one channel is.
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
        const T* first =
            reinterpret_cast<const T*>(inGlobalMemory(data) + unsigned(y) * step) + x * (N > 1 ? N : channels);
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

} // namespace cv::xcuda::core
