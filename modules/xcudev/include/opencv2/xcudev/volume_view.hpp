#pragma once

#include "opencv2/xcudev/image_view.hpp"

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
    int depth;

    template <class T>
    XCUDEV_INLINE VolumeView<T> as() const
    {
        return {data, step, sliceStep, size};
    }

    XCUDEV_INLINE float operator()(int x, int y, int z) const
    {
        switch (depth) {
        case CV_8U: return toFloat(as<uint8_t>()(x, y, z));
        case CV_16U: return toFloat(as<uint16_t>()(x, y, z));
        case CV_16S: return toFloat(as<int16_t>()(x, y, z));
        case CV_32S: return toFloat(as<int32_t>()(x, y, z));
        case CV_16F: return toFloat(as<__half>()(x, y, z));
        default: return as<float>()(x, y, z);
        }
    }

    /// Rounds a float or a double to the depth, and stores it.
    template <class Real>
    XCUDEV_INLINE void store(int x, int y, int z, Real value) const
    {
        switch (depth) {
        case CV_8U: return storeAs<uint8_t>(x, y, z, value);
        case CV_16U: return storeAs<uint16_t>(x, y, z, value);
        case CV_16S: return storeAs<int16_t>(x, y, z, value);
        case CV_32S: return storeAs<int32_t>(x, y, z, value);
        case CV_16F: return storeAs<__half>(x, y, z, value);
        default: return storeAs<float>(x, y, z, value);
        }
    }

private:
    template <class T, class Real>
    XCUDEV_INLINE void storeAs(int x, int y, int z, Real value) const
    {
        as<T>()(x, y, z) = roundRealTo<T>(value);
    }
};

} // namespace cv::xcudev
