#pragma once

#include "data/finish.hpp"

namespace cv::xcuda::core {

/// A finish that is plain data: any layout of channels, and a linear change of their values.
struct StridedFinish {
    uint8_t* data;
    size_t rowStep, pixelStep, channelStep;
    Depth depth;
    bool swapRB;
    bool converts; ///< If not, values are only rounded to the depth.

    /// What is done to a channel's values, once they are rounded as their source's are.
    struct Change {
        float mean, gain, offset;

        XCUDEV_INLINE float operator()(float value) const { return fmaf(value - mean, gain, offset); }
    };

    Array<Change, 4> changes; ///< In the result's order of channels. They repeat after four.

    XCUDEV_INLINE static StridedFinish of(const ImageFinish& image)
    {
        const size_t bytes = image.target.valueStep;
        StridedFinish finish{image.target.data,
                             image.target.step,
                             bytes * image.conversion.channels.value(),
                             bytes,
                             image.conversion.to,
                             false,
                             image.conversion.applies,
                             {}};
        XCUDEV_UNROLL
        for (int c = 0; c < 4; ++c)
            finish.changes[c] = {0, image.gains.gain[c], image.gains.offset[c]};
        return finish;
    }

    /// Takes a channel of the source to the result's, and back.
    XCUDEV_INLINE int swapped(int channel) const
    {
        return swapRB && (channel == 0 || channel == 2) ? 2 - channel : channel;
    }

    XCUDEV_INLINE uint8_t* address(int x, int y, int channel) const
    {
        return data + unsigned(y) * rowStep + unsigned(x) * pixelStep + unsigned(channel) * channelStep;
    }
};

/// A filtered value as an image of a depth would hold it.
template <class Value>
XCUDEV_INLINE float roundedAs(Depth depth, Value value)
{
    if constexpr (std::is_integral_v<Value>)
        return toFloat(value);
    else
        return visitDepth(depth, [&](auto as) { return toFloat(roundRealTo<decltype(as)>(value)); });
}

/// Normalises pixels and stores them in a tensor of either layout.
struct BlobFinish : StridedFinish {
    size_t itemStep;
    int width, height;
    bool storesPairs; ///< Whether every two neighbours in a row are one aligned store.

    /// Whether 32 bits hold the steps within an item's plane.
    XCUDEV_INLINE bool hasShortSteps() const { return (rowStep | pixelStep) <= UINT32_MAX; }

    XCUDEV_INLINE StridedFinish forItem(int item) const
    {
        StridedFinish own = *this;
        own.data += item * itemStep;
        return own;
    }

    /// Where N channels of the source go, and their mean and scale.
    template <int N>
    struct Channels {
        Array<uint8_t*, N> planes;
        Array<Change, N> changes;

        template <class Out, class T>
        XCUDEV_INLINE Array<Out, N> normalise(const Pixel<T, N>& pixel) const
        {
            Array<Out, N> values;
            XCUDEV_UNROLL
            for (int c = 0; c < N; ++c)
                values[c] = roundTo<Out>(changes[c](toFloat(pixel[c])));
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

    /// Adding it changes no bit, not even of a zero.
    static constexpr float noOffset = -0.0F;

    template <int N>
    XCUDEV_INLINE Channels<N> channels(int item, int firstChannel, int x) const
    {
        Channels<N> result;
        XCUDEV_UNROLL
        for (int c = 0; c < N; ++c) {
            const int to = swapped(firstChannel + c);
            result.planes[c] = address(x, 0, to) + item * itemStep;
            result.changes[c] = {changes[to % 4].mean, changes[to % 4].gain, noOffset};
        }
        return result;
    }

    template <class T, int N>
    XCUDEV_INLINE void operator()(const Channels<N>& to, int y, const Pixel<T, N>& pixel) const
    {
        visitAmong<__half, float, uint8_t>(
            depth, [&](auto out) { to.template store<decltype(out)>(unsigned(y) * rowStep, pixel); });
    }
};

} // namespace cv::xcuda::core
