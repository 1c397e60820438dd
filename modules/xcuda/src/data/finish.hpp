#pragma once

#include "data/gains.hpp"
#include "data/images.hpp"
#include "opencv2/xcudev/core/wide_read.hpp"

// A finish stores what the separable and gather engines have made. It has the result's `size`, and an
// `operator()(index, y, pixel)` that takes a Pixel of the source's depth. `index` counts single channels along the row,
// and the pixel is a whole one or one channel.

namespace cv::xcuda::core {

/// Stores values as they are.
struct PlainStore {
    uint8_t* data;
    size_t step;
    unsigned valueStep; ///< Bytes from one single channel to the next.

    template <class P>
    XCUDEV_INLINE uint8_t* address(int index, int y) const
    {
        return inGlobalMemory(data) + unsigned(y) * step +
               size_t{unsigned(index)} * (P::channels == 1 ? valueStep : sizeof(typename P::Channel));
    }

    template <class P>
    XCUDEV_INLINE void operator()(int index, int y, const P& pixel) const
    {
        assignWhole(*reinterpret_cast<P*>(address<P>(index, y)), pixel);
    }
};

/// An item's result, as a kernel keeps it in registers.
struct Target {
    Array<int, 2> size;
    PlainStore plain; ///< If the finish storesPlainly.
};

/// What the library's finishes have in common.
struct Conversion {
    bool applies;
    Depth from, to;
    Divisor channels; ///< That take turns in a row of single values.
    int firstChannel;
};

/// The library's finish for one item: plain, or a gain and a change of depth. Both are chosen at run time, so that they
/// take no kernels of their own.
struct ImageFinish {
    Array<int, 2> size;
    PlainStore target;
    Conversion conversion;
    GainOffset<float, 4> gains;

    template <class Out>
    struct ConvertingStore {
        const ImageFinish& finish;

        template <class T, int N>
        XCUDEV_INLINE void operator()(int index, int y, const Pixel<T, N>& pixel) const
        {
            const Conversion& how = finish.conversion;
            Out* values = reinterpret_cast<Out*>(finish.target.address<Pixel<Out, N>>(index, y));
            XCUDEV_UNROLL
            for (int c = 0; c < N; ++c) {
                const int channel = N > 1 ? c : lesser(how.firstChannel + index % how.channels, 3);
                values[c] = roundTo<Out>(
                    fmaf(finish.valueOf(pixel[c]), finish.gains.gain[channel], finish.gains.offset[channel]));
            }
        }
    };

    XCUDEV_CALLS_EITHER
    template <class Visitor>
    XCUDEV_INLINE void visitStore(const Visitor& visit) const
    {
        if (!conversion.applies)
            return visit(PlainStore(target));
        visitDepth(conversion.to, [&](auto out) { visit(ConvertingStore<decltype(out)>{*this}); });
    }

    /// The nearest filters move bits, whose type is known only at run time.
    template <class T>
    XCUDEV_INLINE float valueOf(T bits) const
    {
        if constexpr (std::is_same_v<T, uint16_t>)
            return visitAmong<uint16_t, int16_t, __half>(conversion.from,
                                                         [&](auto as) { return toFloat(bitCast<decltype(as)>(bits)); });
        else if constexpr (sizeof(T) >= sizeof(float))
            return bitCast<float>(bits);
        else
            return toFloat(bits);
    }
};

/// The finish of each item.
struct ImageFinishes {
    ItemImages targets;
    unsigned offset, valueStep;
    Conversion conversion;
    ItemGains gains;

    /// From pixels of one type to a batch, with no gain unless one is given.
    static ImageFinishes of(PixelType from, const Batch& to, const ItemGains* gains = nullptr)
    {
        return {to.items,
                0,
                unsigned(to.type().channelBytes()),
                {gains != nullptr, from.depth, to.depth(), Divisor(to.channels()), 0},
                gains != nullptr ? *gains : unitGains};
    }

    /// For a kernel that makes one channel as an image of its own.
    ImageFinishes forChannel(int channel) const
    {
        ImageFinishes one = *this;
        one.offset = channel * valueStep;
        one.valueStep *= conversion.channels.value();
        one.conversion.channels = Divisor(1);
        one.conversion.firstChannel = channel;
        return one;
    }

    XCUDEV_INLINE Target target(int item) const
    {
        const ItemImages::Bytes image = targets.forItem(item);
        return {{{image.width, image.height}}, {image.data + offset, image.step, valueStep}};
    }

    XCUDEV_INLINE ImageFinish forItem(int item) const
    {
        const Target own = target(item);
        return {own.size, own.plain, conversion, gains.as<float, 4>(item)};
    }
};

/// Calls `visit` with what stores for a finish: the finish itself, unless it chooses among several.
XCUDEV_CALLS_EITHER
template <class Finish, class Visitor>
XCUDEV_INLINE void visitStore(const Finish& finish, const Visitor& visit)
{
    if constexpr (std::is_same_v<Finish, ImageFinish>)
        finish.visitStore(visit);
    else
        visit(finish);
}

template <class Finishes>
constexpr bool canStorePlainly = std::is_same_v<Finishes, ImageFinishes>;

/// Whether kernels may take a PlainStore in place of the finish.
template <class Finishes>
XCUDEV_INLINE bool storesPlainly([[maybe_unused]] const Finishes& finishes)
{
    if constexpr (canStorePlainly<Finishes>)
        return !finishes.conversion.applies;
    else
        return false;
}

template <class Finishes>
struct TargetsOf {
    const Finishes& finishes;

    XCUDEV_CALLS_EITHER
    XCUDEV_INLINE Target forItem(int item) const
    {
        if constexpr (canStorePlainly<Finishes>)
            return finishes.target(item);
        else
            return {xcudev::forItem(finishes, greater(item, 0)).size, {}};
    }
};

/// For the CPU: stores `count` pixels of a row, from pixel `left` on.
template <class Finish, class P>
void storeRun(const Finish& finish, int left, int y, const P* pixels, int count)
{
    visitStore(finish, [&](const auto& store) {
        for (int i = 0; i < count; ++i)
            store((left + i) * P::channels, y, pixels[i]);
    });
}

/// A call's results, and how they are stored.
struct Results : Batch {
    ImageFinishes finishes;

    /// Whether a kernel may store whole packed pixels.
    bool takePackedPixels() const { return finishes.conversion.applies || arePacked(); }
};

} // namespace cv::xcuda::core
