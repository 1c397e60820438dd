#pragma once

#include "opencv2/xcudev/core/depth.hpp"
#include "opencv2/xcudev/core/image_view.hpp"

namespace cv::xcudev {

/// A voxel, or a size: x, y, z.
using Index3 = Array<int, 3>;

/// Pitched voxels of type T that someone else owns. Pass it to a kernel by value.
template <class T>
struct VolumeView {
    using Value = std::remove_const_t<T>;

    ByteLike<T>* data;
    size_t step, sliceStep; ///< Bytes from one row to the next, and from one slice to the next.
    Index3 size;

    XCUDEV_INLINE T& operator()(int x, int y, int z) const
    {
        return reinterpret_cast<T*>(data + unsigned(z) * sliceStep + unsigned(y) * step)[x];
    }
};

/// Voxels whose depth is known only at run time: 8U, 16U, 16S, 32S, 16F or 32F.
struct AnyVoxels {
    using Value = float;

    uint8_t* data;
    size_t step, sliceStep;
    Index3 size;
    Depth depth;

    template <class T>
    XCUDEV_INLINE VolumeView<T> as() const
    {
        return {data, step, sliceStep, size};
    }

    XCUDEV_INLINE float operator()(int x, int y, int z) const
    {
        return visitDepth<int32_t>(depth, [&](auto voxel) { return toFloat(as<decltype(voxel)>()(x, y, z)); });
    }

    /// Rounds a float or a double to the depth, and stores it.
    template <class Real>
    XCUDEV_INLINE void store(int x, int y, int z, Real value) const
    {
        visitDepth<int32_t>(depth,
                            [&](auto voxel) { as<decltype(voxel)>()(x, y, z) = roundRealTo<decltype(voxel)>(value); });
    }
};

} // namespace cv::xcudev
