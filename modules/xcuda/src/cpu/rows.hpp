#pragma once

#include "opencv2/xcudev/image_view.hpp"
#include "opencv2/xcudev/pixel_functor.hpp"

#include <opencv2/core/utility.hpp>

#include <functional>

namespace cv::xcuda {

/// Calls `band` on several threads, with ranges of rows that are each worth a thread's while.
inline void forEachBand(int width, int height, const std::function<void(const Range&)>& band)
{
    constexpr double valuesPerBand = 1 << 16;
    parallel_for_(Range(0, height), band, std::max(1.0, double(width) * height / valuesPerBand));
}

/// xcudev::transformTiles for the CPU.
struct TransformOnCpu {
    template <class In, class Out, class Functor>
    void operator()(const xcudev::ImageView<const In>& src, const xcudev::ImageView<Out>& dst,
                    const Functor& functor) const
    {
        forEachBand(dst.width, dst.height, [&](const Range& rows) {
            for (int y = rows.start; y < rows.end; ++y) {
                for (int x = 0; x < dst.width; ++x) {
                    // Copied as bytes, since an image need only be aligned to one channel.
                    In pixel;
                    memcpy(static_cast<void*>(&pixel), src.bytes(x, y), sizeof(In));
                    const Out result = xcudev::applyAt(functor, pixel, x, y);
                    memcpy(dst.bytes(x, y), &result, sizeof(Out));
                }
            }
        });
    }
};

} // namespace cv::xcuda
