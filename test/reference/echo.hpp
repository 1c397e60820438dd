#pragma once

// Ultrasound, in float64.

#include <opencv2/core.hpp>

#include <functional>
#include <vector>

namespace reference {

/// When a transmitted wave reaches a point, in seconds.
using Arrival = std::function<double(const cv::Vec3d& point)>;

Arrival planeWave(double angle, double soundSpeed, double delay = 0);
Arrival pointSource(const cv::Vec3d& position, double soundSpeed, double delay = 0);

struct Acquisition {
    std::vector<cv::Vec3d> elements, normals;
    std::vector<Arrival> transmits;
    double samplingRate, startTime, frequency, soundSpeed;
    double fNumber, taper;
};

/// Elements along x, centred on the origin.
std::vector<cv::Vec3d> linearArray(int count, double pitch);

/// One frame has a row of samples for each element of each transmit. The result has its channels, as doubles.
cv::Mat delayAndSum(const cv::Mat& frame, const Acquisition& acquisition, const cv::Mat& points);

/// The CV_64FC2 IQ of echoes with a Gaussian envelope from point scatterers.
cv::Mat echoes(const Acquisition& acquisition, const std::vector<cv::Vec3d>& scatterers, int samples);

/// The CV_64FC1 RF that mixes down to that IQ.
cv::Mat modulate(const cv::Mat& iq, const Acquisition& acquisition);

/// How far a signal is above its difference from another.
double decibelsFrom(const cv::Mat& actual, const cv::Mat& expected);

} // namespace reference
