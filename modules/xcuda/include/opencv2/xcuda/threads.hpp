#pragma once

#include "opencv2/xcuda/stream.hpp"

namespace cv::xcuda {

/// The channels of what recordThreads() writes: the fields of xcudev::ThreadId.
enum ThreadField { THREAD_BLOCK, THREAD_IN_BLOCK, THREAD_WARP, THREAD_LANE, THREAD_GLOBAL, THREAD_FIELDS };

/// Launches a kernel of the given shape, in which each thread writes down who it is.
/// Throws if the device cannot run that shape, or if the grid has more than 2^24 blocks.
/// @param grid, block Sizes along x, y and z.
/// @param ids A GpuMat with a row for each block and a column for each of its threads: CV_64F, with THREAD_FIELDS
/// channels.
/// @param stream The stream, if any.
CV_EXPORTS void recordThreads(Vec3i grid, Vec3i block, OutputArray ids, StreamRef stream = {});

} // namespace cv::xcuda
