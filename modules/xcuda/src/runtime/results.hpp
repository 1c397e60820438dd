#pragma once

#include "data/finish.hpp"
#include "data/results.hpp"
#include "runtime/execution.hpp"

namespace cv::xcuda::core {

/// Checks that a call can compute from one depth to `ddepth`, and returns that, or the same if it is negative.
Depth checkDepths(Depth from, int ddepth);

/// Checks a gain for a batch, and returns the type of its results.
PixelType checkGain(const GainArguments& arguments, const Images& src);

/// The gains where the work can read them. They have passed checkGain.
ItemGains itemGains(Execution& on, const GainArguments& arguments, PixelType from, const Images& targets);

/// Allocates results, after the last checks, with `clears` as ImageResults takes it. No two of them overlap.
Images allocateApart(ImageResults& dst, const Images& shapes, bool clears = false);

/// The same, with a finish. `shapes` have the type of the pixels that the work makes, before any conversion.
Results allocateResults(Execution& on, ImageResults& dst, const Images& shapes, bool clears = false);

} // namespace cv::xcuda::core
