#pragma once

/// @file
/// Brightness, contrast and other changes of a pixel's value. Unless a function says otherwise, it takes 8U, 16U, 16S,
/// 16F and 32F with any number of channels, works in place, and gives the same bytes on Mat and GpuMat. `ddepth` is the
/// depth of `dst`, or -1 for that of `src`.
///
/// The full scales of those depths are 255, 65535, 32767, 1.0 and 1.0. The fourth of four channels is alpha, which is
/// only rescaled between them, except by a Scalar or a table.

#include "opencv2/xcuda/stream.hpp"

namespace cv::xcuda {

/// One number for every channel but alpha, or a Scalar whose values apply exactly as given, to up to four channels.
struct ChannelValues {
    ChannelValues(double number) : values(Scalar::all(number)), plain(true) {}
    ChannelValues(const Scalar& each) : values(each), plain(false) {}

    Scalar values;
    bool plain;
};

/// Adds `amount` to every value, and saturates.
CV_EXPORTS void brighten(InputArray src, OutputArray dst, const ChannelValues& amount, StreamRef stream = {});

/// Computes `gain * src + offset` as Mat::convertTo does: one float FMA, rounded to nearest with ties to even.
/// An integer result always saturates, and is 0 for NaN.
CV_EXPORTS void brightnessContrast(InputArray src, OutputArray dst, const ChannelValues& gain,
                                   const ChannelValues& offset, int ddepth = -1, StreamRef stream = {});

/// The same where a CV_8UC1 mask of `src`'s size is not zero, or everywhere if it is empty. Other pixels of `dst` keep
/// their values, or are 0 if the call allocates it.
CV_EXPORTS void brightnessContrast(InputArray src, OutputArray dst, const ChannelValues& gain,
                                   const ChannelValues& offset, int ddepth, InputArray mask, StreamRef stream = {});

/// Replaces each value by its entry in a table, as cv::LUT does.
/// @param src Any depth of 8 or 16 bits. A value's bits are its index, so -1 takes the last entry.
/// @param table 256 or 65536 entries in one row or column, with one channel or as many as `src`. Its depth is that of
/// `dst`. For a GpuMat it may be on the GPU, which is faster, or on the host.
/// @param dst, stream The result and the stream, if any.
CV_EXPORTS void LUT(InputArray src, InputArray table, OutputArray dst, StreamRef stream = {});

/// Raises each value, as a fraction of full scale, to the power `gamma`, from 0.01 to 100. Below 1 it brightens.
/// A negative value keeps its sign.
CV_EXPORTS void gammaCorrect(InputArray src, OutputArray dst, double gamma, int ddepth = -1, StreamRef stream = {});

/// Decodes sRGB values to linear light, by IEC 61966-2-1. A negative value keeps its sign.
CV_EXPORTS void srgbToLinear(InputArray src, OutputArray dst, int ddepth = -1, StreamRef stream = {});

/// The inverse of srgbToLinear().
CV_EXPORTS void linearToSrgb(InputArray src, OutputArray dst, int ddepth = -1, StreamRef stream = {});

/// DICOM's VOI LUT Function (PS3.3, C.11.2.1.2 and C.11.2.1.3). With centre c and width w, each gives a fraction of
/// 255.
enum class WindowFunction {
    Linear,      ///< (x - (c - 0.5)) / (w - 1) + 0.5, clamped. The width is 1 or more; 1 is a threshold.
    LinearExact, ///< (x - c) / w + 0.5, clamped, for any width above 0. It suits floats.
    Sigmoid      ///< 1 / (1 + exp(-4 (x - c) / w)), for any width above 0.
};

/// Maps a window of values to CV_8U, as DICOM does.
CV_EXPORTS void windowLevel(InputArray src, OutputArray dst, double center, double width,
                            WindowFunction function = WindowFunction::Linear, StreamRef stream = {});

/// Stretches the values between two percentiles over 0 to full scale, and clamps the rest. By default those are the
/// minimum and the maximum. The statistics never leave the GPU, so the call is asynchronous like any other.
///
/// All channels but alpha are ranked together, without NaN and infinities. Of n sorted values, `lowPercent` takes the
/// one at or below rank `lowPercent / 100 * (n - 1)`, and `highPercent` the one at or above its rank. If those two are
/// equal, as in a flat image, values are only rescaled to `ddepth`.
CV_EXPORTS void autoLevels(InputArray src, OutputArray dst, double lowPercent = 0, double highPercent = 100,
                           int ddepth = -1, StreamRef stream = {});

} // namespace cv::xcuda
