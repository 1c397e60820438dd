#pragma once

/// @file
/// Brightness, contrast and other changes of a pixel's value. Unless a function says otherwise, it takes 8U, 16U, 16S,
/// 16F and 32F with any number of channels, works in place, and gives the same bytes on Mat and GpuMat. `ddepth` is the
/// depth of `dst`, a type of that depth, or -1 for that of `src`. `src` and `dst` may be batches.
///
/// The full scales of those depths are 255, 65535, 32767, 1.0 and 1.0. The fourth of four channels is alpha, which is
/// only rescaled between them, except by a Scalar or a table.

#include "opencv2/xcuda/images.hpp"
#include "opencv2/xcuda/options.hpp"
#include "opencv2/xcuda/stream.hpp"

namespace cv::xcuda {

/// Adds `amount` to every value, and saturates.
CV_EXPORTS void brighten(const InputImages& src, const OutputImages& dst, const ChannelValues& amount,
                         StreamRef stream = {});

/// Computes `gain * src + offset` as Mat::convertTo does: one float FMA, rounded to nearest with ties to even.
/// An integer result always saturates, and is 0 for NaN.
CV_EXPORTS void brightnessContrast(const InputImages& src, const OutputImages& dst, const ChannelValues& gain,
                                   const ChannelValues& offset, int ddepth = -1, StreamRef stream = {});

/// The same where a CV_8UC1 or CV_Bool mask of `src`'s size is not zero, or everywhere if it is empty. Other pixels of
/// `dst` keep their values, or are 0 if the call allocates it. A batch takes one mask for all, or a batch of them.
CV_EXPORTS void brightnessContrast(const InputImages& src, const OutputImages& dst, const ChannelValues& gain,
                                   const ChannelValues& offset, int ddepth, const InputImages& mask,
                                   StreamRef stream = {});

/// Replaces each value by its entry in a table, as cv::LUT does.
/// @param src Any depth of 8 or 16 bits. A value's bits are its index, so -1 takes the last entry.
/// @param table 256 or 65536 entries in one row or column, with one channel or as many as `src`. Its depth is that of
/// `dst`. For a GpuMat it may be on the GPU, which is faster, or on the host. A batch takes one table for all, a
/// std::vector of them, or a matrix with a row for each item.
/// @param dst, stream The result and the stream, if any.
CV_EXPORTS void LUT(const InputImages& src, const InputImages& table, const OutputImages& dst, StreamRef stream = {});

/// Raises each value, as a fraction of full scale, to the power `gamma`, from 0.01 to 100. Below 1 it brightens.
/// A negative value keeps its sign.
CV_EXPORTS void gammaCorrect(const InputImages& src, const OutputImages& dst, double gamma, int ddepth = -1,
                             StreamRef stream = {});

/// Decodes sRGB values to linear light, by IEC 61966-2-1. A negative value keeps its sign.
CV_EXPORTS void srgbToLinear(const InputImages& src, const OutputImages& dst, int ddepth = -1, StreamRef stream = {});

/// The inverse of srgbToLinear().
CV_EXPORTS void linearToSrgb(const InputImages& src, const OutputImages& dst, int ddepth = -1, StreamRef stream = {});

/// Maps a window of values to CV_8U, as DICOM does.
CV_EXPORTS void windowLevel(const InputImages& src, const OutputImages& dst, double center, double width,
                            WindowFunction function = WindowFunction::Linear, StreamRef stream = {});

/// Stretches the values between two percentiles over 0 to full scale, and clamps the rest. By default those are the
/// minimum and the maximum. The statistics never leave the GPU, so the call is asynchronous like any other.
///
/// All channels but alpha are ranked together, without NaN and infinities. Of n sorted values, `lowPercent` takes the
/// one at or below rank `lowPercent / 100 * (n - 1)`, and `highPercent` the one at or above its rank. If those two are
/// equal, as in a flat image, values are only rescaled to `ddepth`.
CV_EXPORTS void autoLevels(const InputImages& src, const OutputImages& dst, double lowPercent = 0,
                           double highPercent = 100, int ddepth = -1, StreamRef stream = {});

} // namespace cv::xcuda
