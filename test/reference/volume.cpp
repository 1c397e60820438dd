#include "volume.hpp"

#include <array>
#include <map>

namespace reference {
namespace {

/// The weight of each voxel along an axis. An index of -1 stands for the constant.
using AxisWeights = std::map<int, double>;

double basisSpline(double distance)
{
    const double x = std::abs(distance);
    return x < 1 ? (4 - 6 * x * x + 3 * x * x * x) / 6 : x < 2 ? std::pow(2 - x, 3) / 6 : 0;
}

/// The cubic spline that is 1 at 0 and 0 at every other integer (Unser, "Splines: a perfect fit", 1999).
double cardinalSpline(double x)
{
    double sum = 0;
    for (int k = cvFloor(x) - 1; k <= cvFloor(x) + 2; ++k)
        sum += std::sqrt(3.0) * std::pow(std::sqrt(3.0) - 2, std::abs(k)) * basisSpline(x - k);
    return sum;
}

AxisWeights weightsAt(double position, int size, VolumeFilter filter, int mode)
{
    if (filter == VolumeFilter::Nearest)
        return {{cv::borderInterpolate(cvFloor(position + 0.5), size, mode), 1}};
    const bool spline = filter == VolumeFilter::Spline;
    const int radius = spline ? 24 : 1;
    AxisWeights weights;
    for (int k = cvFloor(position) - radius + 1; k <= cvFloor(position) + radius; ++k)
        weights[cv::borderInterpolate(k, size, mode)] +=
            spline ? cardinalSpline(k - position) : 1 - std::abs(k - position);
    return weights;
}

struct Bounds {
    double low, high, magnitude;
};

/// Calls `visit(value, weight)` for each tap, and returns the largest magnitude.
template <class Visitor>
double forEachTap(const cv::Mat& values, const std::array<AxisWeights, 3>& axes, double constant, const Visitor& visit)
{
    double magnitude = 0;
    for (const auto& [z, deep] : axes[2]) {
        for (const auto& [y, down] : axes[1]) {
            for (const auto& [x, across] : axes[0]) {
                const double value = x < 0 || y < 0 || z < 0 ? constant : values.at<double>(z, y, x);
                visit(value, across * down * deep);
                magnitude = std::max(magnitude, std::abs(value));
            }
        }
    }
    return magnitude;
}

Bounds weightedSum(const cv::Mat& values, const std::array<AxisWeights, 3>& axes, double constant)
{
    double sum = 0;
    const double magnitude =
        forEachTap(values, axes, constant, [&](double value, double weight) { sum += value * weight; });
    return {sum, sum, magnitude};
}

/// The lowest and the highest of the labels that tie for the most votes.
Bounds winners(const cv::Mat& values, const std::array<AxisWeights, 3>& axes, double constant)
{
    std::map<double, double> votes;
    double most = 0;
    forEachTap(values, axes, constant,
               [&](double label, double weight) { most = std::max(most, votes[label] += weight); });
    Bounds bounds{HUGE_VAL, -HUGE_VAL, 0};
    for (const auto& [label, weight] : votes)
        if (weight > most - 1e-6)
            bounds = {std::min(bounds.low, label), label, 0};
    return bounds;
}

template <class BoundsAt>
Truth truthOf(const cv::Mat& positions, const BoundsAt& boundsAt)
{
    Truth truth{{positions.size(), CV_64F}, {positions.size(), CV_64F}, {positions.size(), CV_64F}};
    positions.forEach<cv::Vec3d>([&](const cv::Vec3d& position, const int* at) {
        const Bounds bounds = boundsAt(position);
        truth.low.at<double>(at) = bounds.low;
        truth.high.at<double>(at) = bounds.high;
        truth.magnitude.at<double>(at) = bounds.magnitude;
    });
    return truth;
}

AxisWeights shrinkingWeights(double centre, int from, int to, Filter filter)
{
    if (from == to)
        return {{int(std::lround(centre)), 1}};
    const double step = double(from) / to;
    AxisWeights weights;
    double total = 0;
    for (int k = 0; k < from; ++k) {
        const double overlap = std::min(k + 0.5, centre + step / 2) - std::max(k - 0.5, centre - step / 2);
        const double weight =
            filter == Filter::Area ? std::max(overlap, 0.0) : kernelWeight(filter, (k - centre) / std::max(step, 1.0));
        if (weight != 0)
            total += weights[k] = weight;
    }
    for (auto& tap : weights)
        tap.second /= total;
    return weights;
}

} // namespace

Truth sampleVolume(const cv::Mat& volume, const cv::Mat& positions, VolumeFilter filter, const VolumeBorder& border)
{
    const cv::Mat values = toDoubles(volume);
    return truthOf(positions, [&](const cv::Vec3d& position) {
        std::array<AxisWeights, 3> axes;
        for (int axis = 0; axis < 3; ++axis) {
            const int size = volume.size[2 - axis];
            if (isCutOff(position[axis], size, border.modes[axis]))
                return Bounds{border.value, border.value, 0};
            axes.at(axis) = weightsAt(position[axis], size, filter, modeOfTaps(border.modes[axis]));
        }
        return filter == VolumeFilter::Label ? winners(values, axes, border.value)
                                             : weightedSum(values, axes, border.value);
    });
}

cv::Mat positionsOf(const cv::Matx34d& matrix, cv::Vec3i size)
{
    cv::Mat positions(size[2] * size[1], size[0], CV_64FC3);
    positions.forEach<cv::Vec3d>([&](cv::Vec3d& position, const int* at) {
        const std::div_t row = std::div(at[0], size[1]);
        position = matrix * cv::Vec4d(at[1], row.rem, row.quot, 1);
    });
    return positions;
}

cv::Matx34d resizeMatrix(cv::Vec3i from, cv::Vec3i to)
{
    cv::Matx34d matrix;
    for (int axis = 0; axis < 3; ++axis) {
        matrix(axis, axis) = double(from[axis]) / to[axis];
        matrix(axis, 3) = (matrix(axis, axis) - 1) / 2;
    }
    return matrix;
}

Truth resizeVolume(const cv::Mat& volume, cv::Vec3i size, Filter filter)
{
    const cv::Mat values = toDoubles(volume);
    const cv::Vec3i from(volume.size[2], volume.size[1], volume.size[0]);
    return truthOf(positionsOf(resizeMatrix(from, size), size), [&](const cv::Vec3d& position) {
        const auto along = [&](int axis) { return shrinkingWeights(position[axis], from[axis], size[axis], filter); };
        return weightedSum(values, {along(0), along(1), along(2)}, 0);
    });
}

} // namespace reference
