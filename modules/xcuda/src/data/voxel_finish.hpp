#pragma once

#include "data/tensor.hpp"
#include "opencv2/xcudev/sample/weigh.hpp"

namespace cv::xcuda::core {

/// Stores to a volume whose depth is known only at run time, so that few kernels serve all sources.
struct VoxelFinish {
    AnyVoxels target;
    float scale;
    bool copies; ///< Whether a voxel that is picked keeps its bits.

    template <class Filter, class Sample>
    XCUDEV_INLINE void store(int x, int y, int z, Sample sample) const
    {
        if (picks<Filter> && copies)
            target.as<Sample>()(x, y, z) = sample;
        else
            target.store(x, y, z, toReal(sample) * scale);
    }
};

} // namespace cv::xcuda::core
