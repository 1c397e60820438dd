#pragma once

#include <opencv2/core.hpp>

namespace sample {

inline cv::Point2d centreOf(cv::Size size)
{
    return {(size.width - 1) / 2.0, (size.height - 1) / 2.0};
}

/// Turns an image of size `from` anticlockwise, and puts its centre on that of an image of size `to`.
inline cv::Matx23d turnAboutCentre(double degrees, cv::Size from, cv::Size to)
{
    const double c = std::cos(degrees * CV_PI / 180);
    const double s = std::sin(degrees * CV_PI / 180);
    const cv::Point2d centre = centreOf(from);
    return {c, s, centreOf(to).x - c * centre.x - s * centre.y, -s, c, centreOf(to).y + s * centre.x - c * centre.y};
}

} // namespace sample
