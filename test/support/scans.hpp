#pragma once

#include "reference/echo.hpp"
#include "tensors.hpp"

namespace test {

/// What floats leave of a phase that has turned some hundred times.
constexpr double floatDecibels = 70;
/// The texture unit's weights are off by up to 1/512, and white noise changes by more than itself in a sample.
constexpr double halfDecibelsOnNoise = 50;

/// One acquisition, as the library and as the reference take it.
struct Scan {
    xcuda::DelayAndSum::Params params;
    std::vector<reference::Arrival> arrivals;

    Scan(int elements, double rate, const xcuda::ImageGrid& grid)
    {
        params.elements = reference::linearArray(elements, 0.298e-3);
        params.transmits.clear();
        params.points = grid.points();
        params.timing = {rate, 9.95e-6, 5e6};
        params.soundSpeed = 1480;
    }

    Scan& plane(double angle, double delay = 0)
    {
        params.transmits.push_back(xcuda::Transmit::planeWave(angle, delay));
        arrivals.push_back(reference::planeWave(angle, params.soundSpeed, delay));
        return *this;
    }

    Scan& source(const cv::Vec3d& position, double delay = 0)
    {
        params.transmits.push_back(xcuda::Transmit::pointSource(position, delay));
        arrivals.push_back(reference::pointSource(position, params.soundSpeed, delay));
        return *this;
    }

    reference::Acquisition acquisition() const
    {
        return {params.elements,
                params.normals,
                arrivals,
                params.timing.samplingRate,
                params.timing.startTime,
                params.timing.mixingFrequency,
                params.soundSpeed,
                params.fNumber,
                params.taper};
    }

    /// Frames of stacked rows, each by the reference.
    cv::Mat expected(const cv::Mat& recording) const
    {
        const cv::Mat rows = stacked(recording);
        const int perFrame = int(arrivals.size() * params.elements.size());
        cv::Mat images;
        for (int first = 0; first < rows.rows; first += perFrame)
            images.push_back(
                reference::delayAndSum(rows.rowRange(first, first + perFrame), acquisition(), params.points));
        return images;
    }

    /// With no frames, the result has two dimensions.
    cv::Mat beamformed(Place place, const cv::Mat& recording, int frames = 0) const
    {
        Shape shape{params.points.rows, params.points.cols};
        if (frames > 0)
            shape.insert(shape.begin(), frames);
        return runOnTensors(place, recording, shape, CV_32FC(recording.channels()),
                            [&](const auto& src, const auto& dst) { xcuda::DelayAndSum(params).apply(src, dst); });
    }
};

} // namespace test
