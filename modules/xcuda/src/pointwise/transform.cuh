#pragma once

#include "opencv2/xcudev/block/transform_tiles.cuh"
#include "runtime/launch.cuh"

namespace cv::xcuda::core {

/// Makes each pixel of a batch from the same pixel of another, by a functor or its `forItem`.
struct TransformOnGpu {
    Execution& on;
    const Images& results;

    template <class In, class Out, class Functor>
    void operator()(const ItemViews<const In>& src, const ItemViews<Out>& dst, const Functor& functor) const
    {
        using Shape = xcudev::detail::TransformShape<In, Out>;
        const int shift = xcudev::detail::shiftToWords<Out>(results[0].data);
        const TileGrid grid = tileGrid(on, results, {}, {Shape::width, Shape::height}, dst.valuesPerPixel, shift);
        launch(on, xcudev::detail::transformKernel<In, Out, Functor>, {grid.blocks(), Shape::threads}, grid, src, dst,
               shift, functor);
    }
};

} // namespace cv::xcuda::core
