#pragma once

#include "pointwise/transform.hpp"
#include "runtime/results.hpp"

namespace cv::xcuda::core {

/// Allocates results of the sources' sizes. In place needs no copy of a source, but any other overlap does.
inline PixelPairs allocatePairs(Execution& on, const Images& src, ImageResults& dst, Depth depth, bool clears = false)
{
    if (dst.conversion)
        reject("dst", "from withGain", "plain for a tone call, which has a gain or a depth of its own");
    const Images targets = allocateApart(dst, src.reshaped({depth, src.channels()}), clears);
    return {on.batch(on.copyIfOverlapping(src, targets, true)), on.batch(targets)};
}

} // namespace cv::xcuda::core
