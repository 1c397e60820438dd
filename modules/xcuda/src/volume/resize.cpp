#include "separable/slice_walk.hpp"
#include "separable/span_pass.hpp"
#include "volume/volume.hpp"

#include <array>

namespace cv::xcuda::core {

namespace {

/// The axis that shrinks most goes first, which keeps the volumes in between small.
void resizeBySpans(const VolumeReader& src, const Tensor& target, const Array<ResizeAxis, 3>& axes, Filter filter)
{
    std::array<int, 3> order{2, 1, 0};
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return axes[a].factor < axes[b].factor; });
    Tensor current = src.voxels();
    for (const int along : order) {
        Index3 size = current.size();
        size[along] = axes[along].dstSize;
        const bool last = along == order.back();
        const Tensor next = last ? target : src.on.scratchTensor(shapeOf(size), {realDepthFor(current.depth())});
        const VoxelFinish finish = last ? src.finishFor(target) : VoxelFinish{next.anyView(), 1, false};
        const SpanScheme scheme = axes[along].factor == 1 ? areaScheme : SpanScheme{TableFilter::of(filter), {}};
        src.on.run(SpanPassJob{current.anyView(), finish, along, axes[along], scheme});
        current = next;
    }
}

} // namespace

void resize3D(const VolumeReader& src, TensorResult& dst, const Index3& dsize, int interpolation)
{
    const Sampling<3> sampling =
        src.sampling({interpolation, onAllAxes(border::replicate), {}}, "interpolation", use::volumeResize);
    requireShape(shapeOf(dsize), src.resultType(), "dsize");
    const Tensor target = dst.allocate(shapeOf(dsize), src.resultType(), false);
    Array<ResizeAxis, 3> axes{};
    for (int axis = 0; axis < 3; ++axis)
        axes[axis] = ResizeAxis::bySize(src.voxels().side(axis), dsize[axis]);

    const Filter filter = sampling.filter;
    if (filter.rule == Rule::Area || filter.rule == Rule::Widening)
        return resizeBySpans(src, target, axes, filter);
    if (filter.rule == Rule::Linear && !filter.hardware)
        return src.on.run(
            SliceWalkJob{src.on.copyIfOverlapping(src.voxels(), target).anyView(), src.finishFor(target), axes});
    // Shrinking by an odd whole ratio, or by 1, keeps to the source's centres.
    const bool whole = std::all_of(axes.items, axes.items + 3, [](const ResizeAxis& axis) {
        return axis.srcSize % (2 * axis.dstSize) == axis.dstSize;
    });
    src.resample(target, atCentres(sampling, whole), AnyMapping3(ScaleMapping3{axes, filter}));
}

} // namespace cv::xcuda::core
