#pragma once

#include "opencv2/xcudev/transform_tiles.hpp"

namespace cv::xcuda {

struct TransformOnGpu {
    cudaStream_t stream;

    template <class Source, class Target, class Functor>
    void operator()(const Source& src, const Target& dst, const Functor& functor) const
    {
        xcudev::transformTiles(src, dst, functor, stream);
    }
};

} // namespace cv::xcuda
