#pragma once

#include "runtime/device.hpp"
#include "separable/banded_layout.hpp"

// The numbers of the banded passes were measured on an H200, and none changes a result.

namespace cv::xcuda::core {

/// What a block needs to know of its launch.
struct BandedLaunch {
    Passes passes;
    PerAxis<int> region; ///< The results that a block makes.
    PerAxis<int> share;  ///< The part of the target whose padding it fills.
    int firstSharingRow; ///< Of the blocks that do.
    Size blocks;         ///< Across and down, if the items are alike.
    int budget;          ///< Of shared memory, in bytes.
    bool mayStream;
    bool itemsAreAlike;
    ResizeMethod method; ///< Of every item, if they are alike.
    BandedLayout layout; ///< Likewise.

    TileShape scratch; ///< Between two launches: laid out as in shared memory.
    Range scratchLines;
    size_t scratchBytes; ///< For each item.
};

struct BandedStep {
    ItemGroup items;
    BandedLaunch launch;
};

/// So many blocks share a multiprocessor, if its shared memory allows.
constexpr int bandedBlocks = 4;

/// The launches of some work, in their order. A first pass is followed by its second.
std::vector<BandedStep> planBanded(const BandedWork& work, NumberSizes sizes, const BandedItems& items,
                                   const Device& device);

/// Whether the banded passes beat the other kernels on fixed taps, for which all give the same results.
XCUDEV_INLINE bool tapsSuitBands(const ResizeMethod& method, Depth depth)
{
    constexpr double sparse = 6; // Past it, few of the pixels that a tile holds are taps.
    const Rule rule = method.filter.rule;
    const bool isPyramid = rule == Rule::PyramidDown || rule == Rule::PyramidUp;
    return (rule == Rule::Taps || (isPyramid && depth == Depth::U8)) && fmax(method.x.ratio, method.y.ratio) <= sparse;
}

} // namespace cv::xcuda::core
