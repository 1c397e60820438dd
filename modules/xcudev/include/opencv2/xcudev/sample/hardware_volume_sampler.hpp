#pragma once

#include "opencv2/xcudev/core/volume_view.hpp"
#include "opencv2/xcudev/sample/sampler.hpp"

namespace cv::xcudev {

/// The linear sampler, with the texture unit filtering. The texture clamps, which is the replicating border; a constant
/// is blended in afterwards. Taps that pass any other border take the exact filter.
struct HardwareVolumeSampler : Sampler<AnyVoxels, LinearFilter> {
    cudaTextureObject_t texture;
    float scale; ///< From what the texture gives to stored values.

#ifdef __CUDACC__
    /// The coordinates are the texture unit's: voxel centres lie at halves.
    __device__ float fetch(float u, float v, float w) const
    {
        return tex3D<float>(texture, u, v, w) * scale;
    }
#endif

    XCUDEV_INLINE float operator()(const Position& at) const
    {
#ifdef __CUDA_ARCH__
        bool clamps = texture != 0;
        float inside = 1; // The weight of the taps that are not the constant.
        XCUDEV_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            const auto [cell, fraction] = at[axis];
            const int last = source.size[axis] - 1;
            if (borders.modes[axis] == border::constant)
                inside *= cell < -1 || cell > last ? 0 : cell == -1 ? fraction : cell == last ? 1 - fraction : 1;
            else
                clamps &=
                    borders.modes[axis] == border::replicate ? cell != Coordinate::nowhere : cell >= 0 && cell < last;
        }
        if (clamps) {
            inside = borders.fill(at, source.size) ? 0 : inside;
            const float value = fetch(textureCoordinate(at[0]), textureCoordinate(at[1]), textureCoordinate(at[2]));
            return inside == 1 ? value : inside == 0 ? borderValue : fmaf(inside, value, (1 - inside) * borderValue);
        }
#endif
        return exact(*this, at);
    }

private:
    XCUDEV_RARE static float exact(const Sampler& sampler, Position at)
    {
        return sampler(at);
    }
};

} // namespace cv::xcudev
