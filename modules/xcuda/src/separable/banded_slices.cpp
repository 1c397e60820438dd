#include "separable/banded_slices.hpp"
#include "separable/banded_cpu.hpp"

namespace cv::xcuda::core {
namespace {

/// One launch, in which each slice of the result blends those that it reads.
void resizeSlices(Execution& on, const AnyVoxels& src, const VoxelFinish& finish, const ResizeAxes& axes, Filter filter,
                  const AxisWeights& through)
{
    const bool copies = axes.x.keepsSize() && axes.y.keepsSize();
    const ResizeMethod method{axes, copies ? Filter::of(Rule::Nearest) : filter, {}};
    // As reals, voxels are not rounded to their own depth before they are scaled.
    const BandedSlices slices{{{realDepthFor(src.depth)}, {}, true, false, false, true, false},
                              method,
                              through,
                              src,
                              finish,
                              bytesOf(finish.target.depth)};
    on.run(BandedJob<BandedSlices>{
        slices, {realSummationFor(method, src.depth), finish.target.size[2], {}, {ItemResize::whole(method)}}});
}

AnyVoxels withYAndZSwapped(const AnyVoxels& voxels)
{
    return {
        voxels.data, voxels.sliceStep, voxels.step, {{voxels.size[0], voxels.size[2], voxels.size[1]}}, voxels.depth};
}

/// Whether it is little work to blend a slice of the source's size for each of the result.
bool blendsAreFew(const Array<ResizeAxis, 3>& axes)
{
    const auto& [x, y, z] = axes.items;
    const double slice = double(x.srcSize) * y.srcSize;
    return slice * z.dstSize <= 2 * (slice * z.srcSize + double(x.dstSize) * y.dstSize * z.dstSize);
}

} // namespace

void resizeVoxels(Execution& on, const AnyVoxels& src, const VoxelFinish& finish, const Array<ResizeAxis, 3>& axes,
                  Filter filter)
{
    const ResizeAxis &x = axes[0], &y = axes[1], &z = axes[2];
    const auto keeping = [](int size) { return ResizeAxis::bySize(size, size); };
    const auto unblended = [&](int slices) {
        return AxisWeights::of(keeping(slices), Filter::of(Rule::Nearest), 0, slices);
    };
    const AxisWeights through = AxisWeights::of(z, filter, 0, z.srcSize);
    if (through.extent(1) <= BlendedSlices::maxSlices && blendsAreFew(axes))
        return resizeSlices(on, src, finish, {x, y}, filter, through);

    // A blend would be long, or be shrunk again for each slice. So z takes a launch of its own, as the y of other
    // slices.
    const bool zFirst = z.ratio > x.ratio * y.ratio;
    const Index3 size = zFirst ? Index3{{x.srcSize, y.srcSize, z.dstSize}} : Index3{{x.dstSize, y.dstSize, z.srcSize}};
    const AnyVoxels between = on.scratchTensor(shapeOf(size), {realDepthFor(src.depth)}).anyView();
    const auto alongZ = [&](const AnyVoxels& from, VoxelFinish to) {
        to.target = withYAndZSwapped(to.target);
        resizeSlices(on, withYAndZSwapped(from), to, {keeping(size[0]), z}, filter, unblended(size[1]));
    };
    const auto inSlices = [&](const AnyVoxels& from, const VoxelFinish& to) {
        resizeSlices(on, from, to, {x, y}, filter, unblended(size[2]));
    };
    if (zFirst) {
        alongZ(src, {between, 1, false});
        inSlices(between, finish);
    } else {
        inSlices(src, {between, 1, false});
        alongZ(between, finish);
    }
}

void runOnCpu(const BandedJob<BandedSlices>& job, Execution& on)
{
    runBandedOnCpu(on, job.items, job.work);
}

} // namespace cv::xcuda::core
