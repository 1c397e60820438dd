#include "slice_walk.hpp"
#include "span_pass.hpp"
#include "volume_call.hpp"

#include <array>

namespace cv::xcuda {
namespace {

std::optional<SpanFilter> spanFilterOf(int flags)
{
    switch (flags) {
    case INTER_AREA: return SpanFilter::Area;
    case INTER_LINEAR | INTER_ANTIALIAS: return SpanFilter::Triangle;
    case INTER_CUBIC | INTER_ANTIALIAS: return SpanFilter::Cubic;
    default: return std::nullopt;
    }
}

/// The axis that shrinks most goes first, which keeps the volumes in between small.
void resizeBySpans(VolumeCall& call, const Tensor& target, const Array<ResizeAxis, 3>& axes, SpanFilter filter)
{
    std::array<int, 3> order{2, 1, 0};
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return axes[a].factor < axes[b].factor; });
    Tensor current = call.voxels();
    for (const int along : order) {
        Index3 size = current.size();
        size[along] = axes[along].dstSize;
        const bool last = along == order.back();
        const Tensor next = last ? target : call.scratchTensor(shapeOf(size), realDepthFor(current.depth()));
        const VoxelFinish finish = last ? call.finishFor(target) : VoxelFinish{next.anyView(), 1, false, {}};
        const SpanScheme scheme{axes[along].factor == 1 ? SpanFilter::Area : filter, {}};
        call.queue(SpanPassJob{current.anyView(), finish, along, axes[along], scheme});
        current = next;
    }
    call.finishUse();
}

} // namespace

void resize3D(const InputVolume& src, const OutputTensor& dst, Vec3i dsize, int interpolation, StreamRef stream)
{
    VolumeCall call("xcuda::resize3D", src, stream);
    const int flags = call.resolved(interpolation);
    const std::optional<SpanFilter> spanFilter = spanFilterOf(flags);
    if (!spanFilter)
        call.requireOneOf<int>(
            flags,
            {INTER_NEAREST, INTER_NEAREST_EXACT, INTER_NEAREST | INTER_HARDWARE, INTER_LINEAR,
             INTER_LINEAR | INTER_HARDWARE, INTER_BSPLINE, INTER_LABEL},
            "interpolation",
            "INTER_NEAREST, INTER_NEAREST_EXACT, INTER_LINEAR, INTER_AREA, INTER_BSPLINE, INTER_LABEL, INTER_LINEAR | "
            "INTER_HARDWARE, or INTER_LINEAR or INTER_CUBIC with INTER_ANTIALIAS");
    const int pointFlags = spanFilter ? INTER_LINEAR : flags == INTER_NEAREST_EXACT ? INTER_NEAREST : flags;
    const VolumeSampling sampling = call.sampling("interpolation", pointFlags, 0, BORDER_REPLICATE, {});
    const Shape shape{dsize[2], dsize[1], dsize[0]};
    call.requireShape(shape, call.resultType(), "dsize");

    const Tensor target = call.output(dst, shape, call.resultType(), "dst");
    Array<ResizeAxis, 3> axes{};
    for (int axis = 0; axis < 3; ++axis)
        axes[axis] = ResizeAxis::bySize(call.voxels().side(axis), dsize[axis]);

    if (spanFilter)
        return resizeBySpans(call, target, axes, *spanFilter);
    // Shrinking by an odd whole ratio, or by 1, keeps to the source's centres.
    const bool whole = std::all_of(axes.items, axes.items + 3, [](const ResizeAxis& axis) {
        return axis.srcSize % (2 * axis.dstSize) == axis.dstSize;
    });
    if (sampling.filter != TextureFilter::Linear)
        return call.resample(
            target, sampling.atCentres(whole),
            ScaleMapping3{axes, sampling.filter == TextureFilter::Point, {{}, flags == INTER_NEAREST_EXACT}});
    call.queue(SliceWalkJob{call.apartFrom(call.voxels(), target).anyView(), call.finishFor(target), axes});
    call.finishUse();
}

} // namespace cv::xcuda
