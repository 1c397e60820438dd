#pragma once

#include "runtime/execution.hpp"
#include "separable/resize_method.hpp"

namespace cv::xcuda::core {

/// Runs items that take one arithmetic, by the kernel that suits them.
void runResize(Execution& on, const ResizeJob& job, const ResizeMethod& method);

/// Gives each item its arithmetic, and runs those that are not `done`. `axes` has one for all items, or one for each.
void resizeItems(Execution& on, const Batch& src, const Results& dst, std::vector<ResizeAxes> axes, Filter filter,
                 const std::vector<bool>& done = {});

} // namespace cv::xcuda::core
