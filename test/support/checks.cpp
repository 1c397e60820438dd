#include "checks.hpp"

#include <opencv2/core/check.hpp>

#include <cstring>

namespace test {
namespace {

using Bounds = std::pair<double, double>;

testing::AssertionResult sameShape(const cv::Mat& actual, cv::Size size, int type)
{
    if (actual.size() == size && actual.type() == type)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << actual.size() << " " << cv::typeToString(actual.type()) << " instead of "
                                       << size << " " << cv::typeToString(type);
}

/// `boundsAt` takes a row and the index of a value in it.
template <class BoundsAt>
testing::AssertionResult allBetween(const cv::Mat& actual, const BoundsAt& boundsAt)
{
    const cv::Mat values = reference::toDoubles(actual);
    const int channels = actual.channels();
    for (int y = 0; y < actual.rows; ++y) {
        for (int i = 0; i < actual.cols * channels; ++i) {
            const double value = values.ptr<double>(y)[i];
            const auto [low, high] = boundsAt(y, i);
            if (!(value >= low && value <= high))
                return testing::AssertionFailure() << cv::format(
                           "%dx%d %s has %.9g at (%d, %d) channel %d, outside [%.9g, %.9g]", actual.cols, actual.rows,
                           cv::typeToString(actual.type()).c_str(), value, i / channels, y, i % channels, low, high);
        }
    }
    return testing::AssertionSuccess();
}

Bounds tolerated(Bounds truth, double magnitude, int depth, double levels)
{
    const auto widened = [&](double by) { return Bounds(truth.first - by, truth.second + by); };
    const auto saturated = [&](double low, double high) {
        truth = {std::clamp(truth.first, low, high), std::clamp(truth.second, low, high)};
        return widened(levels);
    };
    switch (depth) {
    case CV_8U: return saturated(0, 255);
    case CV_16U: return saturated(0, 65535);
    case CV_16S: return saturated(-32768, 32767);
    case CV_32S: return saturated(INT32_MIN, INT32_MAX);
    case CV_16F: {
        const auto [low, high] = widened(1e-5 * magnitude);
        return {float(cv::hfloat(float(low))), float(cv::hfloat(float(high)))};
    }
    default: return widened(1e-5 * magnitude);
    }
}

} // namespace

testing::AssertionResult matches(const cv::Mat& actual, const reference::Truth& truth, double levels)
{
    if (auto shape = sameShape(actual, truth.low.size(), CV_MAKETYPE(actual.depth(), truth.low.channels())); !shape)
        return shape;
    return allBetween(actual, [&](int y, int i) {
        return tolerated({truth.low.ptr<double>(y)[i], truth.high.ptr<double>(y)[i]}, truth.magnitude.ptr<double>(y)[i],
                         actual.depth(), levels);
    });
}

testing::AssertionResult within(const cv::Mat& actual, const cv::Mat& expected, double distance)
{
    if (auto shape = sameShape(actual, expected.size(), expected.type()); !shape)
        return shape;
    const cv::Mat values = reference::toDoubles(expected);
    return allBetween(actual, [&](int y, int i) {
        return Bounds(values.ptr<double>(y)[i] - distance, values.ptr<double>(y)[i] + distance);
    });
}

testing::AssertionResult sameBytes(const cv::Mat& actual, const cv::Mat& expected)
{
    if (auto shape = sameShape(actual, expected.size(), expected.type()); !shape)
        return shape;
    for (int y = 0; y < actual.rows; ++y)
        if (std::memcmp(actual.ptr(y), expected.ptr(y), actual.cols * actual.elemSize()) != 0)
            return testing::AssertionFailure() << "row " << y << " differs. " << within(actual, expected, 0).message();
    return testing::AssertionSuccess();
}

testing::AssertionResult rejects(const std::function<void()>& call, const std::string& words)
{
    try {
        call();
    } catch (const cv::Exception& error) {
        if (error.err.find(words) != std::string::npos)
            return testing::AssertionSuccess();
        return testing::AssertionFailure() << "the message is: " << error.err;
    }
    return testing::AssertionFailure() << "nothing was thrown";
}

} // namespace test
