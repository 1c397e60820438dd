#pragma once

// NPP's calls, in the terms of GpuMat.

#include "row.hpp"

namespace perf::npp {

/// On 8U. Takes the channels as one, which is NPP's fastest way.
void add(Frame& frame, int amount, Stream& stream);

// These take 8UC1, 8UC3, 8UC4 and 32FC1.
void resize(Frame& frame, int interpolation, Stream& stream);
void warpAffine(Frame& frame, const cv::Matx33d& matrix, int interpolation, Stream& stream);

// These take 8UC3, with the linear filter.
void warpPerspective(Frame& frame, const cv::Matx33d& matrix, Stream& stream);
void remap(Frame& frame, Stream& stream);

} // namespace perf::npp
