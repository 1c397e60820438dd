#pragma once

#include "runtime/execution.hpp"
#include "separable/banded_layout.hpp"

// INTER_AREA on integers at whole ratios, which needs no weights.

namespace cv::xcuda::core {

/// For bytes, in items that are alike. Only the GPU takes it: the banded passes give the same sums.
template <class Items>
struct BoxJob : BandedJob<Items> {
};

namespace boxes {

constexpr int maxSide = 6; ///< The banded passes are faster on larger boxes.
constexpr int rows = 4;    ///< Of a tile.

struct BoxTiling {
    Area source, placed;
    Size result;
    Size box;
    BoxRounding rounding;
    int pixels; ///< Of a tile's row.

    static BoxTiling of(const ItemResize& resize, int channels);
};

} // namespace boxes

/// Whether the box kernel is to take work of the banded passes.
bool takesBoxes(const BandedWork& work, const BandedItems& items, const Device& device);

/// By the box kernel where that takes it, and otherwise by the banded passes.
template <class Items>
void runBoxesOrBands(Execution& on, const Items& items, const BandedWork& work)
{
    if (on.onGpu() && takesBoxes(work, items, on.device()))
        runOnGpu(BoxJob<Items>{{items, work}}, on);
    else
        on.run(BandedJob<Items>{items, work});
}

/// 16-bit boxes too large for a float to sum exactly, where the CPU's bytes depend on its order.
struct OrderedBoxJob : ResizeJob {
    BoxRounding box;

    static bool isNeeded(const BoxRounding& box, Depth depth)
    {
        constexpr float maxExactBox = 256;
        constexpr float maxOrderedBox = 1 << 16; // Past it the CPU's sum drifts by many levels, and is slow to follow.
        return bytesOf(depth) == 2 && box.area > maxExactBox && box.area <= maxOrderedBox;
    }
};

void runOnCpu(const OrderedBoxJob& job, Execution& on);
void runOnGpu(const OrderedBoxJob& job, Execution& on);

/// The CPU sums row by row, and a full box in exact groups of four. Where that is over a level off, this is the true
/// mean.
template <class T>
XCUDEV_INLINE T orderedBoxMean(const BoxRounding& box, const Resizing<T>& job, int element, int y)
{
    const auto pixelsOf = [](const ResizeAxis& axis, int i) {
        return Range{0, axis.srcSize}.part(i * int(axis.ratio), int(axis.ratio));
    };
    const Range columns = pixelsOf(job.x, job.pixelOf(element));
    const Range rows = pixelsOf(job.y, y);
    const int64_t area = int64_t{columns.size()} * rows.size();
    const int64_t grouped = static_cast<float>(area) == box.area ? area - area % 4 : 0;

    float sum = 0;
    int64_t exactSum = 0;
    int group = 0;
    int64_t seen = 0;
    for (int row = rows.begin; row < rows.end; ++row) {
        for (int column = columns.begin; column < columns.end; ++column) {
            group += job.src(column * job.channels + job.channelOf(element), row);
            if (++seen > grouped || seen % 4 == 0) {
                sum += static_cast<float>(group);
                exactSum += group;
                group = 0;
            }
        }
    }
    const T ordered = roundTo<T>(box.mean(sum, static_cast<float>(area)));
    const bool withinALevel = llabs(ordered * area - exactSum) <= area;
    return withinALevel ? ordered : roundTo<T>(box.mean(static_cast<float>(exactSum), static_cast<float>(area)));
}

} // namespace cv::xcuda::core
