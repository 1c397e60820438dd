#pragma once

// NPP's calls, in the terms of GpuMat.

#include "row.hpp"

namespace perf::npp {

/// On 8U. Takes the channels as one, which is NPP's fastest way.
void add(Frame& frame, int amount, Stream& stream);

/// Whether the functions below take a type.
bool takes(int type);

void resize(Frame& frame, int interpolation, Stream& stream);
void warpAffine(Frame& frame, const cv::Matx33d& matrix, int interpolation, Stream& stream);

// With the linear filter.
void warpPerspective(Frame& frame, const cv::Matx33d& matrix, Stream& stream);
void remap(Frame& frame, Stream& stream);

} // namespace perf::npp
