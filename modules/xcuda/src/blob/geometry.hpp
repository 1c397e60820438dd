#pragma once

#include "data/numbers.hpp"
#include "data/resize_axis.hpp"
#include "opencv2/xcuda/options.hpp"

// Where an item's pixels come from. A kernel works it out itself, as boxes and matrices may be on the GPU.

namespace cv::xcuda::core {

/// How an image is resized, and where the result lies in its item.
struct Fit {
    ResizeAxis x, y;
    Area placed; ///< Empty if the resized image would be too large to count.
};

/// The rules by which images of any size become items of one.
struct Fitting {
    ImagePaddingMode mode;
    SizeRounding rounding;
    Anchor anchor;
    Size target; ///< What an image is scaled to fill, to cover or to fit in.
    Size item;

    XCUDEV_INLINE Fit operator()(int width, int height) const
    {
        constexpr double largestSide = 1 << 30;
        const Size from{width, height};
        if (greater(width, height) * scale<double>(from) > largestSide)
            return {};
        Fit fit = mode == DNN_PMODE_NULL          ? bySize(from, target)
                  : rounding == SizeRounding::Dnn ? asDnn(from)
                                                  : bySize(from, {scaledSide(from, width), scaledSide(from, height)});
        fit.placed = {offset(item.width - fit.x.dstSize), offset(item.height - fit.y.dstSize), fit.x.dstSize,
                      fit.y.dstSize};
        return fit;
    }

private:
    XCUDEV_INLINE static Fit bySize(Size from, Size to)
    {
        return {ResizeAxis::bySize(from.width, to.width), ResizeAxis::bySize(from.height, to.height), {}};
    }

    /// Whether it is the width that is scaled to the target's.
    XCUDEV_INLINE bool widthDecides(Size from) const
    {
        const bool isWider = int64_t{from.width} * target.height > int64_t{from.height} * target.width;
        return isWider != (mode == DNN_PMODE_CROP_CENTER);
    }

    template <class Real>
    XCUDEV_INLINE Real scale(Size from) const
    {
        return widthDecides(from) ? Real(target.width) / Real(from.width) : Real(target.height) / Real(from.height);
    }

    XCUDEV_INLINE Fit asDnn(Size from) const
    {
        const auto factor = scale<float>(from);
        if (mode == DNN_PMODE_LETTERBOX) {
            const auto side = [&](int length, int most) { return clampTo(int(float(length) * factor), 1, most); };
            return bySize(from, {side(from.width, target.width), side(from.height, target.height)});
        }
        const auto axis = [&](int length, int least) {
            return ResizeAxis::byFactor(length, greater(int(rint(length * double(factor))), least), factor);
        };
        return {axis(from.width, target.width), axis(from.height, target.height), {}};
    }

    XCUDEV_INLINE int scaledSide(Size from, int length) const
    {
        if (rounding == SizeRounding::Nearest)
            return greater(int(rint(length * scale<double>(from))), 1);
        const int64_t side = widthDecides(from) ? int64_t{length} * target.width / from.width
                                                : int64_t{length} * target.height / from.height;
        return greater(int(side), 1);
    }

    /// `room` is below 0 in a crop.
    XCUDEV_INLINE int offset(int room) const
    {
        if (anchor == Anchor::TopLeft)
            return 0;
        return room / 2 - (anchor == Anchor::CenterToEven && room % 4 == -3 ? 1 : 0);
    }
};

/// Empty if the numbers make no box.
XCUDEV_INLINE Area boxOf(const NumberRows& numbers, int item, BoxFormat format)
{
    constexpr double limit = 1 << 24;
    Array<double, 4> edges;
    XCUDEV_UNROLL
    for (int i = 0; i < 4; ++i) {
        edges[i] = numbers(item, i);
        if (!(fabs(edges[i]) <= limit))
            return {};
    }
    const bool sized = format == BoxFormat::CornerAndSize;
    const auto whole = [](double edge) { return static_cast<int>(floor(edge + 0.5)); };
    return {whole(edges[0]), whole(edges[1]), whole(edges[2] + (sized ? edges[0] : 0)) - whole(edges[0]),
            whole(edges[3] + (sized ? edges[1] : 0)) - whole(edges[1])};
}

} // namespace cv::xcuda::core
