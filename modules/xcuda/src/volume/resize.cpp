#include "separable/banded_slices.hpp"
#include "separable/slice_walk.hpp"
#include "volume/volume.hpp"

#include <algorithm>

namespace cv::xcuda::core {

void resize3D(const VolumeReader& src, TensorResult& dst, const Index3& dsize, int interpolation)
{
    const Sampling<3> sampling =
        src.sampling({interpolation, onAllAxes(border::replicate), {}}, "interpolation", use::volumeResize);
    requireShape(shapeOf(dsize), src.resultType(), "dsize");
    const Tensor target = dst.allocate(shapeOf(dsize), src.resultType(), false);
    const Array<ResizeAxis, 3> axes = axesBetween(src.voxels().size(), dsize);

    const Filter filter = sampling.filter;
    if (filter.rule == Rule::Area || filter.rule == Rule::Widening)
        return resizeVoxels(src.on, src.on.copyIfOverlapping(src.voxels(), target).anyView(), src.finishFor(target),
                            axes, filter);
    if (filter.rule == Rule::Linear && !filter.hardware)
        return src.on.run(
            SliceWalkJob{src.on.copyIfOverlapping(src.voxels(), target).anyView(), src.finishFor(target), axes, false});
    // Shrinking by an odd whole ratio, or by 1, keeps to the source's centres.
    const bool whole = std::all_of(axes.items, axes.items + 3, [](const ResizeAxis& axis) {
        return axis.srcSize % (2 * axis.dstSize) == axis.dstSize;
    });
    if (filter.rule == Rule::Spline && !whole && axes[0].srcSize >= SplineFilter::taps)
        return src.on.run(SliceWalkJob{src.source(sampling, target).voxels, src.finishFor(target), axes, true});
    src.resample(target, atCentres(sampling, whole), AnyMapping3(ScaleMapping3{axes, filter}));
}

} // namespace cv::xcuda::core
