#pragma once

#include "data/voxel_finish.hpp"
#include "runtime/execution.hpp"
#include "separable/banded_item.hpp"

namespace cv::xcuda::core {

/// The slices of a resized volume, as items of the banded passes. Each is made from a blend of the source's.
struct BandedSlices : BandedItems {
    static constexpr bool mayBeBytes = false;

    ResizeMethod method;
    AxisWeights through; ///< Its spans are no longer than BlendedSlices::maxSlices.
    AnyVoxels voxels;
    VoxelFinish target;
    size_t targetBytes; ///< Of a voxel.

    XCUDEV_INLINE ItemResize resize(int /*item*/) const { return ItemResize::whole(method); }

    XCUDEV_INLINE BlendedSlices source(int item) const
    {
        const Span span = through.span<Reals<double>>(item);
        BlendedSlices blend{
            {{voxels.data + unsigned(span.begin) * voxels.sliceStep, voxels.step, voxels.size[0], voxels.size[1]},
             {voxels.depth}},
            voxels.sliceStep,
            lesser(span.end, voxels.size[2]) - span.begin,
            {},
            {}};
        through.forEachWeight(Reals<double>{}, item, span, span, 1, [&](int slice, double weight) {
            blend.weights[slice - span.begin] = weight;
            blend.floatWeights[slice - span.begin] = float(weight);
        });
        return blend;
    }

    XCUDEV_INLINE StridedFinish finish(int item) const
    {
        const AnyVoxels& to = target.target;
        return {to.data + unsigned(item) * to.sliceStep,
                to.step,
                targetBytes,
                targetBytes,
                to.depth,
                false,
                target.scale != 1,
                {{{0, target.scale, BlobFinish::noOffset}}}};
    }
};

inline Array<ResizeAxis, 3> axesBetween(const Index3& from, const Index3& to)
{
    return {
        {ResizeAxis::bySize(from[0], to[0]), ResizeAxis::bySize(from[1], to[1]), ResizeAxis::bySize(from[2], to[2])}};
}

/// By area, or by a widening filter.
void resizeVoxels(Execution& on, const AnyVoxels& src, const VoxelFinish& finish, const Array<ResizeAxis, 3>& axes,
                  Filter filter);

void runOnCpu(const BandedJob<BandedSlices>& job, Execution& on);
void runOnGpu(const BandedJob<BandedSlices>& job, Execution& on);

} // namespace cv::xcuda::core
