#pragma once

#include "runtime/bands.hpp"

namespace cv::xcuda::core {

/// The pixels of a job that makes each from the same pixel of the source.
struct PixelPairs {
    Batch src, dst;

    float rescale() const { return rescaling(src.depth(), dst.depth()); }
};

/// TransformOnGpu for the CPU.
struct TransformOnCpu {
    const Execution& on;
    const Images& results;

    template <class In, class Out, class Functors>
    void operator()(const ItemViews<const In>& sources, const ItemViews<Out>& targets, const Functors& functors) const
    {
        for (int item = 0; item < results.count(); ++item) {
            const ImageView<const In> src = sources.forItem(item);
            const ImageView<Out> dst = targets.forItem(item);
            const auto& functor = forItem(functors, item);
            forEachBand(on, dst.width, dst.height, [&](int top, int bottom) {
                for (int y = top; y < bottom; ++y) {
                    for (int x = 0; x < dst.width; ++x) {
                        // Copied as bytes, since an image need only be aligned to one channel.
                        In pixel;
                        memcpy(static_cast<void*>(&pixel), src.bytes(x, y), sizeof(In));
                        const Out result = applyAt(functor, pixel, x, y);
                        memcpy(dst.bytes(x, y), &result, sizeof(Out));
                    }
                }
            });
        }
    }
};

} // namespace cv::xcuda::core
