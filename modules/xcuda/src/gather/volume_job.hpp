#pragma once

#include "data/resize_axis.hpp"
#include "data/sampling.hpp"
#include "data/voxel_finish.hpp"
#include "opencv2/xcudev/color/curves.hpp"
#include "opencv2/xcudev/core/one_of.hpp"
#include "opencv2/xcudev/sample/hardware_volume_sampler.hpp"
#include "opencv2/xcudev/sample/volume_mapping.hpp"
#include "runtime/execution.hpp"

namespace cv::xcuda::core {

/// What a sampler is made from.
struct VolumeSource {
    AnyVoxels voxels; ///< For a spline, its coefficients.
    Filter filter;
    Borders<3> borders;
    uint64_t borderBits;         ///< The border value, in the depth of `voxels`.
    cudaTextureObject_t texture; ///< 0 unless the texture unit filters.

    template <class T, class Weights>
    Sampler<VolumeView<const T>, Weights> sampler() const
    {
        return {voxels.as<const T>(), borders, bitCast<T>(borderBits)};
    }

    HardwareVolumeSampler hardwareSampler() const
    {
        const auto borderValue = static_cast<float>(fromDepth(borderBits, voxels.depth));
        return {{voxels, borders, borderValue}, texture, static_cast<float>(fullScale(voxels.depth))};
    }
};

/// Calls `visit(sampler)` with the source's types.
template <class Visitor>
void visitSampler(const VolumeSource& source, const Visitor& visit)
{
    const Depth depth = source.voxels.depth;
    if (source.texture != 0)
        return visit(source.hardwareSampler());
    if (source.filter.isNearest()) {
        // Other depths are only ever copied, so any type of their size will do.
        const size_t bytes = bytesOf(depth);
        const Depth alike = isVoxelDepth(depth) ? depth
                            : bytes == 1        ? Depth::U8
                            : bytes == 2        ? Depth::U16
                            : bytes == 4        ? Depth::S32
                                                : Depth::F64;
        return visitDepth<int32_t, double>(
            alike, [&](auto voxel) { visit(source.sampler<decltype(voxel), NearestFilter>()); });
    }
    source.filter.visit<use::volumeWarp, Rule::Linear, Rule::Taps, Rule::Vote, Rule::Spline>([&](auto weights) {
        using Weights = decltype(weights);
        const auto withVoxel = [&](auto voxel) { visit(source.sampler<decltype(voxel), Weights>()); };
        if constexpr (std::is_same_v<Weights, SplineFilter>)
            visitAmong<float, double>(depth, withVoxel);
        else
            visitDepth<int32_t>(depth, withVoxel);
    });
}

/// One voxel of any resampling.
template <class Mapping, class Sampler>
struct ResampleVoxel {
    Mapping mapping;
    Sampler sampler;
    VoxelFinish finish;

    XCUDEV_INLINE void operator()(int x, int y, int z) const
    {
        const auto position =
            visitHeld(mapping, [&](const auto& held) { return held.template at<typename Sampler::Real>(x, y, z); });
        if (!sampler.leavesAlone(position))
            finish.store<typename Sampler::Filter>(x, y, z, sampler(position));
    }
};

/// The positions of a resize.
struct ScaleMapping3 {
    Array<ResizeAxis, 3> axes;
    Filter filter;

    template <class Real>
    XCUDEV_INLINE PositionIn<3, Real> at(int x, int y, int z) const
    {
        const auto along = [&](const ResizeAxis& axis, int i) {
            return filter.isNearest()
                       ? BasicCoordinate<Real>{axis.nearestPixel(i, filter.rule == Rule::NearestExact), 0}
                       : splitCoordinate<Real>(axis.centre(i));
        };
        return {{along(axes[0], x), along(axes[1], y), along(axes[2], z)}};
    }
};

/// Every mapping of volumes but a matrix, whose bricks have a kernel of their own. One more takes no kernel.
using AnyMapping3 = OneOf<MapMapping3, ScaleMapping3>;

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

struct SliceJob : VolumeJob<AffineMapping3> {
    Slab slab;
};

template <class Sampler>
struct ProjectPixel {
    AffineMapping3 mapping;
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
            if (sampler.leavesAlone(position))
                continue;
            const double value = toReal(sampler(position));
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

void runOnCpu(const VolumeJob<AffineMapping3>& job, Execution& on);
void runOnCpu(const VolumeJob<AnyMapping3>& job, Execution& on);
void runOnCpu(const SliceJob& job, Execution& on);
void runOnGpu(const VolumeJob<AffineMapping3>& job, Execution& on);
void runOnGpu(const VolumeJob<AnyMapping3>& job, Execution& on);
void runOnGpu(const SliceJob& job, Execution& on);

} // namespace cv::xcuda::core
