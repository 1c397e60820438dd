#pragma once

#include "border_value.hpp"
#include "curves.hpp"
#include "opencv2/xcuda/volume.hpp"
#include "opencv2/xcudev/texture3d_view.hpp"
#include "opencv2/xcudev/volume_mapping.hpp"
#include "tap_placements.hpp"
#include "tensor.hpp"
#include "type_dispatch.hpp"

namespace cv::xcuda {

using xcudev::Index3;
using xcudev::TextureFilter;

/// How a volume is read.
struct VolumeSampling {
    TextureFilter filter;
    Index3 borderModes; ///< Of the taps.
    Array<xcudev::FillBorder, 3> fills;
    xcudev::Transparency transparency;
    Scalar borderValue;

    Index3 periods(const Index3& size) const
    {
        return {{xcudev::borderPeriod(size[0], borderModes[0]), xcudev::borderPeriod(size[1], borderModes[1]),
                 xcudev::borderPeriod(size[2], borderModes[2])}};
    }

    /// For positions that are `all` voxel centres. A spline passes through the voxels, but its sum would round them.
    VolumeSampling atCentres(bool all) const
    {
        return {all && filter == TextureFilter::Spline ? TextureFilter::Point : filter, borderModes, fills,
                transparency, borderValue};
    }

    /// For the positions of a matrix, which are rounded.
    VolumeSampling through(const xcudev::AffineMapping3& mapping) const
    {
        VolumeSampling sampling = atCentres(mapping.isWhole());
        sampling.transparency.slack = xcudev::matrixRounding;
        for (xcudev::FillBorder& fill : sampling.fills.items)
            fill.slack = xcudev::matrixRounding;
        return sampling;
    }
};

/// What a sampler is made from.
struct VolumeSource {
    xcudev::AnyVoxels voxels; ///< For a spline, its coefficients.
    TextureFilter filter;
    Index3 borderModes;
    Array<xcudev::FillBorder, 3> fills;
    uint64_t borderBits; ///< The border value, in the depth of `voxels`.
    cudaTextureObject_t texture;

    template <class T, class Filter>
    xcudev::VolumeSampler<xcudev::VolumeView<const T>, Filter> sampler() const
    {
        return {voxels.as<const T>(), borderModes, xcudev::bitCast<T>(borderBits), fills};
    }

    xcudev::HardwareVolumeSampler hardwareSampler() const
    {
        const auto borderValue = static_cast<float>(fromDepth(borderBits, voxels.depth));
        return {{voxels, borderModes, borderValue, fills}, texture, static_cast<float>(fullScale(voxels.depth))};
    }
};

/// Calls `visit(sampler)` with the source's types.
template <class Visitor>
void visitSampler(const VolumeSource& source, const Visitor& visit)
{
    using namespace xcudev;
    const int depth = source.voxels.depth;
    const auto with = [&](auto filter) {
        using Filter = decltype(filter);
        return [&](auto voxel) { visit(source.sampler<decltype(voxel), Filter>()); };
    };
    switch (source.filter) {
    case TextureFilter::Hardware: return visit(source.hardwareSampler());
    case TextureFilter::Linear: return visitVoxelDepth(depth, with(LinearFilter{}));
    case TextureFilter::Vote: return visitVoxelDepth(depth, with(VoteFilter{}));
    case TextureFilter::Spline: return depth == CV_64F ? with(SplineFilter{})(double{}) : with(SplineFilter{})(float{});
    case TextureFilter::Point: break;
    }

    // Other depths are only ever copied, so any type of their size will do.
    const size_t bytes = CV_ELEM_SIZE1(depth);
    if (bytes == sizeof(double))
        return with(NearestFilter{})(double{});
    visitVoxelDepth(isVoxelDepth(depth) ? depth
                    : bytes == 1        ? CV_8U
                    : bytes == 2        ? CV_16U
                                        : CV_32S,
                    with(NearestFilter{}));
}

/// Stores to a volume whose depth is known only at run time, so that few kernels serve all sources.
struct VoxelFinish {
    xcudev::AnyVoxels target;
    float scale;
    bool copies; ///< Whether a voxel that is picked keeps its bits.
    xcudev::Transparency transparency;

    template <class Filter, class Sample>
    XCUDEV_INLINE void store(int x, int y, int z, Sample sample) const
    {
        if (xcudev::picks<Filter> && copies)
            target.as<Sample>()(x, y, z) = sample;
        else
            target.store(x, y, z, xcudev::toReal(sample) * scale);
    }
};

/// One voxel of any resampling.
template <class Mapping, class Sampler>
struct ResampleVoxel {
    Mapping mapping;
    Sampler sampler;
    VoxelFinish finish;

    XCUDEV_INLINE void operator()(int x, int y, int z) const
    {
        const auto position = mapping.template at<typename Sampler::Real>(x, y, z);
        if (!finish.transparency.applies || sampler.covers(position, finish.transparency.slack))
            finish.store<typename Sampler::Filter>(x, y, z, sampler(position));
    }
};

/// The positions of a resize.
struct ScaleMapping3 {
    Array<ResizeAxis, 3> axes;
    bool nearest;
    NearestPlacement placement;

    template <class Real>
    XCUDEV_INLINE xcudev::Position3<Real> at(int x, int y, int z) const
    {
        const auto along = [&](const ResizeAxis& axis, int i) {
            return nearest ? xcudev::BasicCoordinate<Real>{placement.at(axis, i).first, 0}
                           : splitCoordinate<Real>(axis.centre(i));
        };
        return {{along(axes[0], x), along(axes[1], y), along(axes[2], z)}};
    }
};

template <class Mapping>
struct VolumeJob {
    VolumeSource source;
    VoxelFinish finish;
    Mapping mapping;
};

template <class Mapping, class EachPoint>
void dispatch(const VolumeJob<Mapping>& job, const EachPoint& eachPoint)
{
    visitSampler(job.source, [&](auto sampler) {
        eachPoint(job.finish.target.size, ResampleVoxel<Mapping, decltype(sampler)>{job.mapping, sampler, job.finish});
    });
}

/// How the samples along z become one pixel.
struct Slab {
    int samples;
    Projection projection;
    bool windowed;
    WindowCurve window;
};

struct SliceJob : VolumeJob<xcudev::AffineMapping3> {
    Slab slab;
};

template <class Sampler>
struct ProjectPixel {
    xcudev::AffineMapping3 mapping;
    Sampler sampler;
    VoxelFinish finish;
    Slab slab;

    XCUDEV_INLINE void operator()(int x, int y, int /*z*/) const
    {
        // A NaN, such as a border's, gives way to any number in a maximum or a minimum.
        double result = slab.projection == Projection::Mean ? 0 : NAN;
        int counted = 0;
        XCUDEV_NO_UNROLL
        for (int z = 0; z < slab.samples; ++z) {
            const auto position = mapping.at<typename Sampler::Real>(x, y, z);
            if (finish.transparency.applies && !sampler.covers(position, finish.transparency.slack))
                continue;
            const double value = xcudev::toReal(sampler(position));
            result = slab.projection == Projection::Mean      ? result + value
                     : slab.projection == Projection::Maximum ? fmax(result, value)
                                                              : fmin(result, value);
            ++counted;
        }
        if (counted == 0)
            return;
        result = (slab.projection == Projection::Mean ? result / counted : result) * finish.scale;
        finish.target.store(x, y, 0, slab.windowed ? slab.window(static_cast<float>(result)) : result);
    }
};

template <class EachPoint>
void dispatch(const SliceJob& job, const EachPoint& eachPoint)
{
    visitSampler(job.source, [&](auto sampler) {
        eachPoint(job.finish.target.size, ProjectPixel<decltype(sampler)>{job.mapping, sampler, job.finish, job.slab});
    });
}

void runOnCpu(const VolumeJob<xcudev::AffineMapping3>& job);
void runOnCpu(const VolumeJob<xcudev::MapMapping3>& job);
void runOnCpu(const VolumeJob<ScaleMapping3>& job);
void runOnCpu(const SliceJob& job);
void runOnGpu(const VolumeJob<xcudev::AffineMapping3>& job, cudaStream_t stream);
void runOnGpu(const VolumeJob<xcudev::MapMapping3>& job, cudaStream_t stream);
void runOnGpu(const VolumeJob<ScaleMapping3>& job, cudaStream_t stream);
void runOnGpu(const SliceJob& job, cudaStream_t stream);

} // namespace cv::xcuda
