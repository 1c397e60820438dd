#pragma once

#include "separable/box_job.hpp"

namespace cv::xcuda::core {

/// The images of a resize, as items of the banded passes.
struct BandedImages : BandedItems {
    PerItem<ResizeAxes> axes; ///< As a ResizeMethod has left them.
    Filter filter;
    BoxRounding box;
    ItemImages sources;
    ImageFinishes finishes;

    static BandedImages of(const Execution& on, const ResizeJob& job, const ResizeMethod& method)
    {
        return {{job.src.type(),
                 {},
                 true,
                 job.src.alignedTo(4),
                 method.filter.asTorch,
                 job.dst.haveOneSize(),
                 on.listsComeLate()},
                job.itemAxes,
                method.filter,
                method.box,
                job.src.items,
                job.dst.finishes};
    }

    XCUDEV_INLINE ItemResize resize(int item) const { return ItemResize::whole({axes.forItem(item), filter, box}); }

    XCUDEV_INLINE Frame frame(int item) const
    {
        const ItemImages::Bytes image = sources.forItem(item);
        return {image.data, image.step, image.width, image.height};
    }

    XCUDEV_INLINE InterleavedSource source(int item) const { return {frame(item), type}; }

    XCUDEV_INLINE StridedFinish finish(int item) const { return StridedFinish::of(finishes.forItem(item)); }
};

inline BandedWork bandedWorkOf(const ResizeJob& job, const ResizeMethod& method)
{
    BandedWork work{summationFor(method, job.src.depth()), job.src.count(), job.group, {}};
    for (const ResizeAxes& axes : job.axes)
        work.resizes.push_back(ItemResize::whole({axes, method.filter, method.box}));
    return work;
}

void runOnCpu(const BandedJob<BandedImages>& job, Execution& on);
void runOnGpu(const BandedJob<BandedImages>& job, Execution& on);
void runOnGpu(const BoxJob<BandedImages>& job, Execution& on);

} // namespace cv::xcuda::core
