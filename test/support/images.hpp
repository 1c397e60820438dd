#pragma once

#include <opencv2/imgproc.hpp>

#include <array>
#include <vector>

namespace test {

constexpr std::array<int, 5> arithmeticDepths{CV_8U, CV_16U, CV_16S, CV_16F, CV_32F};

/// Every arithmetic depth with one to five channels.
std::vector<int> arithmeticTypes();

bool isInteger(int depth);

/// The same noise for the same arguments: integers over their whole range, and floats from -2 to 2.
cv::Mat noise(cv::Size size, int type, int seed = 0);

/// The distance from the lowest value that noise() gives to the highest.
inline double noiseRange(int depth)
{
    return depth == CV_8U ? 255 : isInteger(depth) ? 65535 : 4;
}

/// An image of one row, or of `rows`, from its values in memory order.
cv::Mat imageOf(int type, const std::vector<double>& values, int rows = 1);

cv::Mat filled(cv::Size size, int type, double value);

/// The photograph that ships with the samples.
cv::Mat photograph();

/// cv::resize by OpenCV's portable code. On Arm, other libraries take over for up to four channels of 8 bits.
cv::Mat portableResize(const cv::Mat& src, cv::Size size, int interpolation = cv::INTER_LINEAR,
                       cv::Point2d factors = {});

/// The matrix that turns an image anticlockwise about its centre, and scales it.
cv::Matx33d turn(cv::Size size, double degrees, double scale = 1);

/// The same, onto the centre of an image of another size.
inline cv::Matx33d centredTurn(cv::Size from, cv::Size to, double degrees, double scale = 1)
{
    return cv::Matx33d(1, 0, (to.width - from.width) / 2.0, 0, 1, (to.height - from.height) / 2.0, 0, 0, 1) *
           turn(from, degrees, scale);
}

inline cv::Matx23d affinePart(const cv::Matx33d& matrix)
{
    return matrix.get_minor<2, 3>(0, 0);
}

inline cv::Matx23d shift(double x, double y = 0)
{
    return {1, 0, x, 0, 1, y};
}

} // namespace test
