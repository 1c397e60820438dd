#pragma once

#include <opencv2/xcuda/echo.hpp>

#include <string>

namespace sample {

/// How plane waves from a linear array were recorded, and what to draw.
struct Description {
    int frames = 1, samples = 0;
    double bandwidth = 0;
    cv::xcuda::ImageGrid grid{};
    cv::xcuda::DelayAndSum::Params plan;

    /// Of one frame, as DelayAndSum takes it.
    std::vector<int> frameShape() const;
};

Description readDescription(const std::string& path);

/// One frame of a file of little-endian int16.
cv::Mat readFrame(const std::string& path, const Description& description, int frame);

/// Three plane waves from 128 elements.
Description simulatedDescription();

/// The echoes of point scatterers, 10 mm apart.
cv::Mat simulate(const Description& description);

/// Frames a picture of a grid with axes in millimetres.
cv::Mat withAxes(const cv::Mat& picture, const cv::xcuda::ImageGrid& grid);

} // namespace sample
