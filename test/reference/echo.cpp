#include "echo.hpp"

#include "reference.hpp"

#include <complex>

namespace reference {
namespace {

using Complex = std::complex<double>;

Complex carrier(const Acquisition& acquisition, double time)
{
    return std::polar(1.0, 2 * CV_PI * acquisition.frequency * time);
}

double apertureWeight(const Acquisition& acquisition, size_t element, const cv::Vec3d& point)
{
    if (acquisition.fNumber == 0)
        return 1;
    const cv::Vec3d way = point - acquisition.elements[element];
    const cv::Vec3d normal =
        acquisition.normals.empty() ? cv::Vec3d(0, 0, 1) : cv::normalize(acquisition.normals[element]);
    const double out = cv::norm(way.cross(normal)) * 2 * acquisition.fNumber / way.dot(normal);
    if (way.dot(normal) <= 0 || out > 1)
        return 0;
    return out <= 1 - acquisition.taper ? 1 : std::pow(std::sin(CV_PI / 2 * (1 - out) / acquisition.taper), 2);
}

/// Calls `visit(row, element, time)` for each transmit and element, with the time of an echo from the point.
template <class Visitor>
void forEachPath(const Acquisition& acquisition, const cv::Vec3d& point, const Visitor& visit)
{
    int row = 0;
    for (const Arrival& arrival : acquisition.transmits)
        for (size_t element = 0; element < acquisition.elements.size(); ++element)
            visit(row++, element,
                  arrival(point) + cv::norm(point - acquisition.elements[element]) / acquisition.soundSpeed);
}

} // namespace

Arrival planeWave(double angle, double soundSpeed, double delay)
{
    return [=](const cv::Vec3d& p) { return delay + (p[0] * std::sin(angle) + p[2] * std::cos(angle)) / soundSpeed; };
}

Arrival pointSource(const cv::Vec3d& position, double soundSpeed, double delay)
{
    return [=](const cv::Vec3d& point) { return delay + cv::norm(point - position) / soundSpeed; };
}

std::vector<cv::Vec3d> linearArray(int count, double pitch)
{
    std::vector<cv::Vec3d> elements(count);
    for (int i = 0; i < count; ++i)
        elements[i][0] = (i - (count - 1) / 2.0) * pitch;
    return elements;
}

cv::Mat delayAndSum(const cv::Mat& frame, const Acquisition& acquisition, const cv::Mat& points)
{
    const cv::Mat lines = toDoubles(frame);
    const bool iq = frame.channels() == 2;
    const auto valueAt = [&](int row, int sample) {
        return iq ? lines.at<Complex>(row, sample) : lines.at<double>(row, sample);
    };

    cv::Mat image(points.size(), CV_64FC(frame.channels()));
    toDoubles(points).forEach<cv::Vec3d>([&](const cv::Vec3d& point, const int* at) {
        Complex sum;
        forEachPath(acquisition, point, [&](int row, size_t element, double time) {
            const double sample = (time - acquisition.startTime) * acquisition.samplingRate;
            if (sample < 0 || sample > frame.cols - 2)
                return;
            const int first = cvFloor(sample);
            const Complex value =
                valueAt(row, first) * (first + 1 - sample) + valueAt(row, first + 1) * (sample - first);
            sum += value * apertureWeight(acquisition, element, point) * (iq ? carrier(acquisition, time) : 1);
        });
        if (iq)
            image.at<Complex>(at) = sum;
        else
            image.at<double>(at) = sum.real();
    });
    return image;
}

cv::Mat echoes(const Acquisition& acquisition, const std::vector<cv::Vec3d>& scatterers, int samples)
{
    constexpr double periods = 2; // The envelope's standard deviation.
    cv::Mat iq = cv::Mat::zeros(int(acquisition.transmits.size() * acquisition.elements.size()), samples, CV_64FC2);
    for (const cv::Vec3d& scatterer : scatterers) {
        forEachPath(acquisition, scatterer, [&](int row, size_t /*element*/, double time) {
            for (int i = 0; i < samples; ++i) {
                const double late =
                    (acquisition.startTime + i / acquisition.samplingRate - time) * acquisition.frequency / periods;
                iq.at<Complex>(row, i) += std::exp(-late * late / 2) * carrier(acquisition, -time);
            }
        });
    }
    return iq;
}

cv::Mat modulate(const cv::Mat& iq, const Acquisition& acquisition)
{
    cv::Mat rf(iq.size(), CV_64F);
    rf.forEach<double>([&](double& value, const int* at) {
        value = (iq.at<Complex>(at) * carrier(acquisition, acquisition.startTime + at[1] / acquisition.samplingRate))
                    .real();
    });
    return rf;
}

double decibelsFrom(const cv::Mat& actual, const cv::Mat& expected)
{
    return 20 * std::log10(cv::norm(toDoubles(expected)) / cv::norm(toDoubles(actual), toDoubles(expected)));
}

} // namespace reference
