#pragma once

#include <opencv2/core.hpp>

// Depths and alpha.

namespace sample {

/// The depth of unsigned 32-bit integers. OpenCV 4 has none for them, and doubles hold them exactly.
constexpr int unsigned32 = CV_64F;

/// Whether xcuda computes in a depth. Its nearest filters take any.
bool isArithmetic(int depth);

/// The same picture, in floats if xcuda does not compute in its depth.
cv::Mat arithmetic(const cv::Mat& picture);

/// The value of white in a depth.
double whiteOf(int depth);

/// The values of a depth that are nearest to `values` times `scale`.
cv::Mat saturated(const cv::Mat& values, int depth, double scale = 1);

/// The same picture in another depth.
cv::Mat withDepth(const cv::Mat& picture, int depth);

/// A picture with alpha as it looks over white. Any other is returned as it is.
cv::Mat opaque(const cv::Mat& picture);

/// Any picture as it looks on a screen: three channels of 8 bits.
cv::Mat asBgr(const cv::Mat& picture);

/// Multiplies the colours of a CV_32FC4 picture by their alpha.
void premultiply(cv::Mat& pixels);
void unpremultiply(cv::Mat& pixels);

} // namespace sample
