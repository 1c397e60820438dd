#include "reference.hpp"

#include <array>

namespace reference {
namespace {

/// The taps along one axis. An index of -1 stands for the constant.
struct AxisTaps {
    int count = 0;
    std::array<int, 8> index{};
    std::array<double, 8> weight{};
};

/// Brings a position to within a few image lengths, where the border looks the same.
double brought(double position, int size, int mode)
{
    const double limit = 4.0 * size + 16;
    if (std::abs(position) < limit)
        return position;
    if (mode == cv::BORDER_CONSTANT || mode == cv::BORDER_REPLICATE)
        return std::copysign(limit, position);
    return std::fmod(position, mode == cv::BORDER_REFLECT_101 && size > 1 ? 2 * size - 2 : 2 * size);
}

AxisTaps axisTaps(double far, int size, Filter filter, int mode)
{
    const double position = brought(far, size, mode);
    if (filter == Filter::Nearest)
        return {1, {cv::borderInterpolate(int(std::floor(position + 0.5)), size, mode)}, {1}};

    AxisTaps taps{2 * kernelRadius(filter)};
    double total = 0;
    for (int k = 0; k < taps.count; ++k) {
        const int index = int(std::floor(position)) - kernelRadius(filter) + 1 + k;
        taps.index.at(k) = cv::borderInterpolate(index, size, mode);
        taps.weight.at(k) = kernelWeight(filter, index - position);
        total += taps.weight.at(k);
    }
    for (double& weight : taps.weight)
        weight /= total;
    return taps;
}

/// Widens the bounds of pixel `at` of the result to take in the value at `position`.
void admit(Truth& truth, cv::Point at, const cv::Mat& src, cv::Point2d position, Filter filter, const Border& border)
{
    const bool constant = isCutOff(position.x, src.cols, border.mode) || isCutOff(position.y, src.rows, border.mode);
    const int mode = modeOfTaps(border.mode);
    const AxisTaps across = constant ? AxisTaps{1, {-1}, {1}} : axisTaps(position.x, src.cols, filter, mode);
    const AxisTaps down = constant ? across : axisTaps(position.y, src.rows, filter, mode);

    for (int c = 0; c < src.channels(); ++c) {
        double sum = 0;
        double& magnitude = truth.magnitude.ptr<double>(at.y, at.x)[c];
        for (int j = 0; j < down.count; ++j) {
            for (int i = 0; i < across.count; ++i) {
                const bool outside = across.index[i] < 0 || down.index[j] < 0;
                const double tap = outside ? border.value[c % 4] : src.ptr<double>(down.index[j], across.index[i])[c];
                sum += tap * across.weight[i] * down.weight[j];
                magnitude = std::max(magnitude, std::abs(tap));
            }
        }
        double& low = truth.low.ptr<double>(at.y, at.x)[c];
        double& high = truth.high.ptr<double>(at.y, at.x)[c];
        low = std::min(low, sum);
        high = std::max(high, sum);
    }
}

} // namespace

bool isCutOff(double position, int size, int mode)
{
    const double beyond = std::max(-position, position - (size - 1));
    return !std::isfinite(position) || (mode == cv::BORDER_TRANSPARENT && beyond > 0) ||
           (mode == borderFill && beyond > 0.5);
}

int modeOfTaps(int mode)
{
    return mode == cv::BORDER_TRANSPARENT ? cv::BORDER_REFLECT_101 : mode == borderFill ? cv::BORDER_REPLICATE : mode;
}

Truth sample(const cv::Mat& src, const cv::Mat& positions, Filter filter, const Border& border, double slack)
{
    const cv::Mat values = toDoubles(src);
    const auto filled = [&](double value) {
        return cv::Mat(positions.rows, positions.cols * src.channels(), CV_64F, value).reshape(src.channels());
    };
    Truth truth{filled(HUGE_VAL), filled(-HUGE_VAL), filled(0)};
    positions.forEach<cv::Point2d>([&](const cv::Point2d& position, const int* place) {
        const cv::Point at(place[1], place[0]);
        admit(truth, at, values, position, filter, border);
        if (slack > 0)
            for (const cv::Point2d corner : {cv::Point2d(-1, -1), {-1, 1}, {1, -1}, {1, 1}})
                admit(truth, at, values, position + corner * slack, filter, border);
    });
    return truth;
}

cv::Mat positionsOf(const cv::Matx33d& matrix, cv::Size size)
{
    cv::Mat_<cv::Point2d> positions(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const cv::Vec3d projected = matrix * cv::Vec3d(x, y, 1);
            positions(y, x) = {projected[0] / projected[2], projected[1] / projected[2]};
        }
    }
    return std::move(positions);
}

} // namespace reference
