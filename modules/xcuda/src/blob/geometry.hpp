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

    /// The sizes are rounded as cv::dnn rounds them, which is in floats.
    XCUDEV_INLINE static Fit of(int fromWidth, int fromHeight, int width, int height, ImagePaddingMode mode)
    {
        const float across = float(width) / float(fromWidth);
        const float down = float(height) / float(fromHeight);
        Fit fit{};
        if (mode == DNN_PMODE_CROP_CENTER) {
            constexpr double largestSide = 1 << 30;
            const double factor = fmaxf(across, down);
            if (greater(fromWidth, fromHeight) * factor > largestSide)
                return fit;
            const auto axis = [&](int from, int least) {
                return ResizeAxis::byFactor(from, greater(static_cast<int>(rint(from * factor)), least), factor);
            };
            fit = {axis(fromWidth, width), axis(fromHeight, height), {}};
        } else {
            const auto axis = [&](int from, int most) {
                const int fitting = static_cast<int>(float(from) * fminf(across, down));
                return ResizeAxis::bySize(from, mode == DNN_PMODE_LETTERBOX ? clampTo(fitting, 1, most) : most);
            };
            fit = {axis(fromWidth, width), axis(fromHeight, height), {}};
        }
        fit.placed = {(width - fit.x.dstSize) / 2, (height - fit.y.dstSize) / 2, fit.x.dstSize, fit.y.dstSize};
        return fit;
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
