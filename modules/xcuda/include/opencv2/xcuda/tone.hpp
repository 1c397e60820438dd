#pragma once

/// @file
/// Brightness, contrast and other changes of a pixel's value. All take 8U, 16U, 16S, 16F and 32F with any number of
/// channels, work in place, and give the same bytes on Mat and GpuMat.
///
/// Plain numbers apply to every channel but the fourth of four, which is alpha. Alpha is only rescaled between the
/// depths' full scales: 255, 65535, 32767 and 1.0.

#include "opencv2/xcuda/stream.hpp"

namespace cv::xcuda {

/// Adds `amount` to every value, and saturates.
CV_EXPORTS void brighten(InputArray src, OutputArray dst, double amount, StreamRef stream = {});

/// Computes `gain * src + offset` as Mat::convertTo does: one float FMA, rounded to nearest with ties to even.
/// An integer result always saturates, and is 0 for NaN.
/// @param src, dst, gain, offset, stream
/// @param ddepth The depth of `dst`, or -1 for that of `src`.
CV_EXPORTS void brightnessContrast(InputArray src, OutputArray dst, double gain, double offset, int ddepth = -1,
                                   StreamRef stream = {});

} // namespace cv::xcuda
