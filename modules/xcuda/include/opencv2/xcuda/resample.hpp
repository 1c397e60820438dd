#pragma once

/// @file
/// Resizing and warping. All take 8U, 16U, 16S, 16F and 32F with any number of channels; the nearest filters take
/// every depth. Integer coordinates are pixel centres, and the edge of an ROI is the edge of the image.
/// `src` and `dst` may be batches, and `dst` may come from withGain().

#include "opencv2/xcuda/channel_scalar.hpp"
#include "opencv2/xcuda/images.hpp"
#include "opencv2/xcuda/options.hpp"
#include "opencv2/xcuda/stream.hpp"

#include <opencv2/imgproc.hpp>

namespace cv::xcuda {

/// Resizes as cv::resize does. The bytes are those of OpenCV's portable code for INTER_NEAREST, INTER_LINEAR on 8U and
/// INTER_LINEAR_EXACT on integers. INTER_AREA is always within a level of the true mean.
/// @param src, dst, stream The source, the result and the stream, if any.
/// @param dsize The size of `dst`. If it is empty, that size is `src`'s times `fx` and `fy`, rounded.
/// @param fx, fy The scale factors, used only if `dsize` is empty.
/// @param interpolation One of cv::InterpolationFlags' seven filters, INTER_LANCZOS3 or INTER_MITCHELL; perhaps with
/// INTER_HARDWARE, INTER_ANTIALIAS, INTER_TORCH or INTER_ALPHA.
CV_EXPORTS void resize(const InputImages& src, const OutputImages& dst, Size dsize, double fx = 0, double fy = 0,
                       int interpolation = INTER_LINEAR, StreamRef stream = {});

/// Resizes a box of the image, as Pillow does. Unlike an ROI's, its edges may be fractional, and the filter reads the
/// pixels around it.
/// @param src, dst, dsize, interpolation, stream As above.
/// @param box It lies within each image. Its edges are rounded to floats.
CV_EXPORTS void resize(const InputImages& src, const OutputImages& dst, Size dsize, const Rect2d& box,
                       int interpolation = INTER_LINEAR, StreamRef stream = {});

/// Applies an affine transform.
/// @param src, dst, stream The source, the result and the stream, if any.
/// @param M A 2x3 matrix of any depth on the host. It takes `src` to `dst`, and must have an inverse, unless
/// `flags` has WARP_INVERSE_MAP. A batch takes one for all, a std::vector of them, or a matrix with a row of six
/// numbers for each item. Its matrices may be on the GPU, where one with no inverse gives an item of `borderValue`.
/// @param dsize The size of `dst`. If it is empty, that of `src`.
/// @param flags INTER_NEAREST, INTER_LINEAR, INTER_CUBIC or INTER_LANCZOS4, perhaps with WARP_INVERSE_MAP and
/// INTER_HARDWARE. INTER_AREA means INTER_LINEAR. Nearest rounds ties up.
/// @param borderMode One of the five borders, BORDER_FILL, or BORDER_TRANSPARENT, which writes only pixels whose
/// position lies between the first and the last pixel centre of `src`.
/// @param borderValue The value of BORDER_CONSTANT and BORDER_FILL, and the result at a position that is NaN or
/// infinite. It is saturated to the type of `src`, and repeats after four channels. A plain number is for every
/// channel.
CV_EXPORTS void warpAffine(const InputImages& src, const OutputImages& dst, InputArray M, Size dsize,
                           int flags = INTER_LINEAR, int borderMode = BORDER_CONSTANT, ChannelScalar borderValue = {},
                           StreamRef stream = {});

/// Applies a perspective transform. `M` is 3x3; all else is as for warpAffine().
CV_EXPORTS void warpPerspective(const InputImages& src, const OutputImages& dst, InputArray M, Size dsize,
                                int flags = INTER_LINEAR, int borderMode = BORDER_CONSTANT,
                                ChannelScalar borderValue = {}, StreamRef stream = {});

/// Sets `dst(x, y)` to `src(xmap(x, y), ymap(x, y))`.
/// @param src, dst, stream The source, the result and the stream, if any.
/// @param xmap, ymap Two CV_32FC1 images of one size, or one CV_32FC2 image of (x, y) and noArray(). A batch
/// takes the same for all, or batches of them.
/// @param interpolation As the `flags` of warpAffine(). With WARP_RELATIVE_MAP the maps hold displacements.
/// @param borderMode, borderValue As for warpAffine().
CV_EXPORTS void remap(const InputImages& src, const OutputImages& dst, const InputImages& xmap, const InputImages& ymap,
                      int interpolation, int borderMode = BORDER_CONSTANT, ChannelScalar borderValue = {},
                      StreamRef stream = {});

/// Turns an image anticlockwise by `angle` degrees about the centre of its first pixel, then shifts it, as
/// cuda::rotate does. Pixels that `src` does not reach are 0.
CV_EXPORTS void rotate(const InputImages& src, const OutputImages& dst, Size dsize, double angle, double xShift = 0,
                       double yShift = 0, int interpolation = INTER_LINEAR, StreamRef stream = {});

/// Makes the CV_32FC1 maps with which remap() does what warpAffine() does. The work runs where `xmap` and `ymap` are.
/// @param M, dsize, xmap, ymap, stream The matrix, the size of the maps, the two results and the stream, if any.
/// @param inverse Whether `M` takes `dst` to `src`.
CV_EXPORTS void buildWarpAffineMaps(InputArray M, bool inverse, Size dsize, OutputArray xmap, OutputArray ymap,
                                    StreamRef stream = {});

/// As buildWarpAffineMaps(), for the 3x3 matrix of warpPerspective().
CV_EXPORTS void buildWarpPerspectiveMaps(InputArray M, bool inverse, Size dsize, OutputArray xmap, OutputArray ymap,
                                         StreamRef stream = {});

/// Blurs and halves an image, rounding its size up. Integers have the bytes of cv::pyrDown.
CV_EXPORTS void pyrDown(const InputImages& src, const OutputImages& dst, StreamRef stream = {});

/// Doubles and blurs an image. Integers have the bytes of cv::pyrUp.
CV_EXPORTS void pyrUp(const InputImages& src, const OutputImages& dst, StreamRef stream = {});

} // namespace cv::xcuda
