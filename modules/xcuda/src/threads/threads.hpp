#pragma once

#include "data/results.hpp"
#include "runtime/execution.hpp"

namespace cv::xcuda::core {

constexpr int threadFields = 5;

/// Launches a grid in which each thread writes who it is. The result has a row for each block.
void recordThreads(Execution& on, const Index3& grid, const Index3& block, ImageResults& ids);

} // namespace cv::xcuda::core
