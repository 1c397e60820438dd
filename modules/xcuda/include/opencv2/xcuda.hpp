#pragma once

/// @file
/// Brightness and resampling on NVIDIA GPUs, with the CPU's pixels.
///
/// A call on cuda::GpuMat runs on the GPU, and a call on Mat runs on the CPU; one call cannot mix them. `src` and
/// `dst` may overlap. Anything unsupported throws cv::Exception before `dst` is touched.

#include "opencv2/xcuda/blob.hpp"
#include "opencv2/xcuda/echo.hpp"
#include "opencv2/xcuda/resample.hpp"
#include "opencv2/xcuda/texture.hpp"
#include "opencv2/xcuda/threads.hpp"
#include "opencv2/xcuda/tone.hpp"
#include "opencv2/xcuda/volume.hpp"
