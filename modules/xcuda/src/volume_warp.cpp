#include "curve_job.hpp"
#include "volume_call.hpp"
#include "warp_arguments.hpp"

#include <opencv2/core/check.hpp>

namespace cv::xcuda {
namespace {

Matx34d inverted(const Call& call, const Matx34d& matrix)
{
    bool invertible = false;
    const Matx33d linear = matrix.get_minor<3, 3>(0, 0).inv(DECOMP_LU, &invertible);
    const Matx34d inverse = linear * Matx34d(1, 0, 0, -matrix(0, 3), 0, 1, 0, -matrix(1, 3), 0, 0, 1, -matrix(2, 3));
    if (!invertible || !isFinite(inverse))
        rejectSingular(call, Mat_<double>(matrix));
    return inverse;
}

/// Takes a pixel and the index of a sample through the slab to a voxel.
Matx34d matrixOf(const Slice& slice)
{
    const Vec3d first = slice.samples == 1 ? slice.origin : slice.origin - slice.through * ((slice.samples - 1) / 2.0);
    Matx34d matrix;
    for (int axis = 0; axis < 3; ++axis) {
        matrix(axis, 0) = slice.right[axis];
        matrix(axis, 1) = slice.down[axis];
        matrix(axis, 2) = slice.samples == 1 ? 0 : slice.through[axis];
        matrix(axis, 3) = first[axis];
    }
    return matrix;
}

} // namespace

void warpAffine3D(const InputVolume& src, const OutputTensor& dst, const Matx34d& M, Vec3i dsize, int flags,
                  BorderModes borderMode, Scalar borderValue, StreamRef stream)
{
    VolumeCall call("xcuda::warpAffine3D", src, stream);
    const VolumeSampling sampling = call.sampling("flags", flags, WARP_INVERSE_MAP, borderMode, borderValue);
    const Matx34d inverse = hasFlag(flags, WARP_INVERSE_MAP) ? M : inverted(call, M);
    const Shape shape = dsize == Vec3i() ? call.voxels().shape : Shape{dsize[2], dsize[1], dsize[0]};
    call.requireShape(shape, call.resultType(), "dsize");
    const Tensor target = call.output(dst, shape, call.resultType(), "dst", sampling.transparency.applies);
    const xcudev::AffineMapping3 mapping(inverse, target.size(), sampling.periods(call.voxels().size()));
    call.resample(target, sampling.through(mapping), mapping);
}

void remap3D(const InputVolume& src, const OutputTensor& dst, const InputTensor& map, int interpolation,
             BorderModes borderMode, Scalar borderValue, StreamRef stream)
{
    using Kind = xcudev::MapMapping3::Kind;
    VolumeCall call("xcuda::remap3D", src, stream);
    const VolumeSampling sampling =
        call.sampling("interpolation", interpolation, WARP_RELATIVE_MAP, borderMode, borderValue);
    const Tensor points = call.input(map, 3, 3, "map");
    if (points.type != CV_32FC3)
        call.reject("map", typeToString(points.type), "CV_32FC3");

    const Tensor target = call.output(dst, points.shape, call.resultType(), "dst", sampling.transparency.applies);
    call.resample(target, sampling, points,
                  hasFlag(interpolation, WARP_RELATIVE_MAP) ? Kind::Relative : Kind::Absolute);
}

void reslice(const InputVolume& src, OutputArray dst, const Slice& slice, int interpolation, BorderModes borderMode,
             Scalar borderValue, StreamRef stream)
{
    constexpr int maxSamples = 1 << 16;
    VolumeCall call("xcuda::reslice", src, stream);
    call.requireArithmetic();
    const VolumeSampling sampling = call.sampling("interpolation", interpolation, 0, borderMode, borderValue);
    call.requireSize(slice.size, 1, "slice.size");
    if (slice.samples < 1 || slice.samples > maxSamples)
        call.reject("slice.samples", std::to_string(slice.samples), format("from 1 to %d", maxSamples));
    call.requireOneOf(slice.projection, {Projection::Maximum, Projection::Minimum, Projection::Mean},
                      "slice.projection", "Maximum, Minimum or Mean");
    Slab slab{slice.samples, slice.projection, slice.window.has_value(), {}};
    if (slice.window)
        slab.window = windowCurve(call, slice.window->center, slice.window->width, slice.window->function);

    const int type = slice.window ? CV_8U : call.resultType();
    const Tensor target = Tensor::of(sampling.transparency.applies ? call.partialOutput(dst, slice.size, type)
                                                                   : call.output(dst, slice.size, type));
    const xcudev::AffineMapping3 mapping(matrixOf(slice), {{slice.size.width, slice.size.height, slice.samples}},
                                         sampling.periods(call.voxels().size()));
    const VolumeSampling byMatrix = sampling.through(mapping);
    call.queue(SliceJob{{call.source(byMatrix, target), call.finishFor(target, byMatrix.transparency), mapping}, slab});
    call.finishUse();
}

} // namespace cv::xcuda
