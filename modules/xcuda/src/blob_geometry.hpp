#pragma once

#include "opencv2/xcuda/blob.hpp"
#include "opencv2/xcudev/mapping.hpp"
#include "resize_axis.hpp"

// Where an item's pixels come from. A kernel works it out itself, as boxes and matrices may be on the GPU.

namespace cv::xcuda {

/// How an image is resized, and where the result lies in its item.
struct Fit {
    ResizeAxis x, y;
    xcudev::Area placed; ///< Empty if the resized image would be too large to count.

    /// The sizes are rounded as cv::dnn rounds them, which is in floats.
    XCUDEV_INLINE static Fit of(int fromWidth, int fromHeight, int width, int height, ImagePaddingMode mode)
    {
        const float across = float(width) / float(fromWidth);
        const float down = float(height) / float(fromHeight);
        Fit fit{};
        if (mode == DNN_PMODE_CROP_CENTER) {
            constexpr double maxSide = 1 << 30;
            const double factor = fmaxf(across, down);
            if (xcudev::greater(fromWidth, fromHeight) * factor > maxSide)
                return fit;
            const auto axis = [&](int from, int least) {
                return ResizeAxis::byFactor(from, xcudev::greater(static_cast<int>(rint(from * factor)), least),
                                            factor);
            };
            fit = {axis(fromWidth, width), axis(fromHeight, height), {}};
        } else {
            const auto axis = [&](int from, int most) {
                const int fitting = static_cast<int>(float(from) * fminf(across, down));
                return ResizeAxis::bySize(from, mode == DNN_PMODE_LETTERBOX ? xcudev::clampTo(fitting, 1, most) : most);
            };
            fit = {axis(fromWidth, width), axis(fromHeight, height), {}};
        }
        fit.placed = {(width - fit.x.dstSize) / 2, (height - fit.y.dstSize) / 2, fit.x.dstSize, fit.y.dstSize};
        return fit;
    }
};

/// A row of numbers for each item.
struct NumberRows {
    const uint8_t* data;
    size_t step;
    int depth;

    XCUDEV_INLINE double operator()(int item, int index) const
    {
        const uint8_t* row = data + item * step;
        if (depth == CV_32S)
            return reinterpret_cast<const int*>(row)[index];
        return depth == CV_32F ? reinterpret_cast<const float*>(row)[index]
                               : reinterpret_cast<const double*>(row)[index];
    }

    /// Empty if the numbers make no box.
    XCUDEV_INLINE xcudev::Area box(int item, BoxFormat format) const
    {
        constexpr double limit = 1 << 24;
        xcudev::Array<double, 4> edges;
        XCUDEV_UNROLL
        for (int i = 0; i < 4; ++i) {
            edges[i] = (*this)(item, i);
            if (!(fabs(edges[i]) <= limit))
                return {};
        }
        const bool sized = format == BoxFormat::CornerAndSize;
        const auto whole = [](double edge) { return static_cast<int>(floor(edge + 0.5)); };
        return {whole(edges[0]), whole(edges[1]), whole(edges[2] + (sized ? edges[0] : 0)) - whole(edges[0]),
                whole(edges[3] + (sized ? edges[1] : 0)) - whole(edges[1])};
    }

    /// From the item's pixels to the image's. It is not finite if there is no such matrix.
    XCUDEV_INLINE xcudev::Homography<double> matrix(int item, bool inverse) const
    {
        const xcudev::LinearForm<double> x{(*this)(item, 0), (*this)(item, 1), (*this)(item, 2)};
        const xcudev::LinearForm<double> y{(*this)(item, 3), (*this)(item, 4), (*this)(item, 5)};
        if (inverse)
            return {x, y, {0, 0, 1}};
        const double scale = 1 / (x.perX * y.perY - x.perY * y.perX);
        return {{y.perY * scale, -x.perY * scale, (x.perY * y.constant - x.constant * y.perY) * scale},
                {-y.perX * scale, x.perX * scale, (x.constant * y.perX - x.perX * y.constant) * scale},
                {0, 0, 1}};
    }
};

} // namespace cv::xcuda
