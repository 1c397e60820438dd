#pragma once

#include "blob/job.hpp"

namespace cv::xcuda::core {

/// Gives an item's resize, if the host can know it.
using KnownResize = std::function<ItemResize(int item)>;

/// Shares a blob's resizes out among the kernels of the separable engine, and runs them. `frames` has one image for all
/// items, or one for each.
void runResizes(Execution& on, BlobJob& job, const Images& frames, bool areAlike, const KnownResize& resizeOf);

} // namespace cv::xcuda::core
