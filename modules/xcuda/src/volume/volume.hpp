#pragma once

#include "data/results.hpp"
#include "opencv2/xcudev/sample/texture3d_view.hpp"
#include "volume/reader.hpp"

namespace cv::xcuda::core {

/// A plane or a slab of a volume.
struct SliceArguments {
    Size size;
    Array<double, 3> origin, right, down;
    int samples;
    Array<double, 3> through;
    Projection projection;
    std::optional<Window> window;
};

void resize3D(const VolumeReader& src, TensorResult& dst, const Index3& dsize, int interpolation);
void warpAffine3D(const VolumeReader& src, TensorResult& dst, const Affine3<double>& M, const Index3& dsize,
                  const SamplingArguments& arguments);
void remap3D(const VolumeReader& src, TensorResult& dst, const Tensor& map, const SamplingArguments& arguments);
void reslice(const VolumeReader& src, ImageResults& dst, const SliceArguments& slice,
             const SamplingArguments& arguments);

// For a texture alone, with its own settings.
void sample(const VolumeReader& src, const Tensor& points, TensorResult& values);
Texture3DView viewOf(const VolumeReader& src);

} // namespace cv::xcuda::core
