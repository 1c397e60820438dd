#pragma once

#include <opencv2/core/cuda.hpp>

#include <ostream>
#include <string>

// Checks that hold away from the scoreboard's rows. Each prints what it measured, and says whether all of it holds.

namespace perf {

/// No case is over 5% slower than cv::cuda or NPP, and no pixel costs over 10% more in an image ten times as large.
bool sweep(const std::string& filter, std::ostream& out);

/// No small call costs the host over 2 us more than an empty launch.
bool timeHost(std::ostream& out);

void launchNothing(const cv::cuda::Stream& stream);

} // namespace perf
