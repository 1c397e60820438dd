#pragma once

#include "blob/geometry.hpp"
#include "data/kernel_list.hpp"
#include "opencv2/xcudev/core/one_of.hpp"
#include "runtime/execution.hpp"
#include "separable/banded_plan.hpp"
#include "separable/box_job.hpp"

namespace cv::xcuda::core {

/// How a box of some size becomes an item.
struct BoxPlan {
    Area placed;
    ResizeMethod method;
};

enum class BlobItems { Images, Boxes, Warps };

XCUDEV_INLINE constexpr unsigned bitOf(Summation summation)
{
    return 1U << unsigned(summation);
}

/// A blob's items, for the banded passes and for the kernels that read taps directly.
struct BlobJob : BandedItems {
    BlobItems kind;
    int count;
    KernelList list;  ///< The frames, or else the numbers if they come from the host.
    Frame firstFrame; ///< Boxes and warps have no other.
    size_t frameStep; ///< If images are not listed, the bytes from each to the next.
    bool areListed;
    NumberRows numbers; ///< Has no data if they are in `list`.
    BoxFormat boxFormat;
    bool inverseMatrices;

    bool nv12; ///< `type` is that of the decoded pixels.
    YuvMatrix yuv;
    Fitting fitting;
    Filter filter;
    BlobFinish target;
    BoxPlan usual;       ///< For the size of the first image, which most batches keep to.
    unsigned summations; ///< A bit for each that the banded passes are launched with.

    XCUDEV_INLINE BoxPlan planBox(int width, int height) const
    {
        if (width <= 0 || height <= 0)
            return {{}, {{}, Filter::of(Rule::Nearest), {}}};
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

    XCUDEV_INLINE Frame frame(int item) const
    {
        if (areListed)
            return list.as<Frame>()[item];
        return {firstFrame.data + item * frameStep, firstFrame.step, firstFrame.width, firstFrame.height};
    }

    XCUDEV_INLINE ItemResize resizeOf(const Frame& image, const Area& box) const
    {
        const BoxPlan plan = planBox(box.width, box.height);
        return {plan.method, box, plan.placed, {image.width, image.height}, {target.width, target.height}};
    }

    XCUDEV_INLINE ItemResize resize(int item) const
    {
        const Frame image = frame(item);
        return resizeOf(image, kind == BlobItems::Images ? Area{0, 0, image.width, image.height}
                                                         : boxOf(rows(), item, boxFormat));
    }

    /// Whether the banded passes are the better way, or the only one.
    XCUDEV_INLINE bool wantsBands(const ResizeMethod& method) const
    {
        // Copies go with the items that need bands, so that those take no other launch.
        const bool suits = !nv12 && (method.copies() || (type.depth == Depth::U8 && tapsSuitBands(method, type.depth)));
        return suits || !method.hasFixedTaps() || filter.rule == Rule::Widening;
    }

    XCUDEV_INLINE bool isBanded(const ItemResize& item) const
    {
        return summations != 0 && wantsBands(item.method) &&
               (summations & bitOf(summationFor(item.method, type.depth))) != 0;
    }

    XCUDEV_INLINE bool takes(const ItemResize& item, Summation summation) const
    {
        return wantsBands(item.method) && summationFor(item.method, type.depth) == summation;
    }

    template <class Source>
    XCUDEV_INLINE Source sourceAs(int item, int firstChannel) const
    {
        return Source(frame(item), type.channels, firstChannel, yuv);
    }

    XCUDEV_INLINE OneOf<InterleavedSource, Nv12Source> source(int item) const
    {
        if (nv12)
            return sourceAs<Nv12Source>(item, 0);
        return InterleavedSource{frame(item), type};
    }

    template <class Value>
    XCUDEV_INLINE Value outsideAs(int firstChannel) const
    {
        Value pixel;
        XCUDEV_UNROLL
        for (int c = 0; c < Value::channels; ++c)
            pixel[c] = roundTo<typename Value::Channel>(outside[(firstChannel + c) % 4]);
        return pixel;
    }

    XCUDEV_INLINE StridedFinish finish(int item) const { return target.forItem(item); }
};

/// Items that keep their size and lie within their frames, on the GPU.
struct BlobCopy {
    struct Place {
        int left, top; ///< In the frame.
        Area placed;
    };

    const BlobJob& job;
    bool isCached;             ///< Whether the frames have just been written.
    std::vector<Place> places; ///< One for all items, or one for each.
};

/// A type, as a value to hand to a generic lambda.
template <class T>
struct Tag {
    using Type = T;
};

/// Calls `fill(Tag<Source>)`. A source of one channel is run for each.
template <class Fill>
void dispatch(const BlobJob& job, const Fill& fill)
{
    if (job.nv12)
        return fill(Tag<Nv12Source>{});
    const Depth depth = job.type.depth;
    const int channels = job.type.channels;
    if ((channels == 3 || channels == 4) && (depth == Depth::U8 || depth == Depth::U16 || depth == Depth::F32))
        return visitAmong<uint8_t, uint16_t, float>(depth, [&](auto element) {
            channels == 3 ? fill(Tag<ChannelsSource<decltype(element), 3>>{})
                          : fill(Tag<ChannelsSource<decltype(element), 4>>{});
        });
    visitDepth(job.type.depth, [&](auto element) { fill(Tag<ChannelsSource<decltype(element), 1>>{}); });
}

/// The items that are not banded.
void runOnCpu(const BlobJob& job, Execution& on);
void runOnGpu(const BlobJob& job, Execution& on);

void runOnCpu(const BandedJob<BlobJob>& job, Execution& on);
void runOnGpu(const BandedJob<BlobJob>& job, Execution& on);
void runOnGpu(const BoxJob<BlobJob>& job, Execution& on);
void runOnGpu(const BlobCopy& copy, Execution& on);

} // namespace cv::xcuda::core
