#include "reference.hpp"

#include <functional>
#include <vector>

namespace reference {
namespace {

struct Tap {
    int index;
    double weight;
};
using TapsOf = std::function<std::vector<Tap>(int)>;

struct Axis {
    int from, to;
    double factor;
};

std::vector<Tap> overlapTaps(const Axis& axis, int i)
{
    const double step = 1 / axis.factor;
    std::vector<Tap> taps;
    for (int k = int(i * step); k < axis.from && k < (i + 1) * step; ++k)
        taps.push_back({k, std::min(k + 1.0, (i + 1) * step) - std::max<double>(k, i * step)});
    return taps;
}

/// Pillow's and OpenCV 5's pixels: a running sum, from half a step.
std::vector<int> nearestPixels(const Axis& axis)
{
    const double step = double(axis.from) / axis.to;
    std::vector<int> pixels(axis.to);
    double centre = step / 2;
    for (int& pixel : pixels) {
        pixel = std::min(int(centre), axis.from - 1);
        centre += step;
    }
    return pixels;
}

std::vector<Tap> kernelTaps(const Axis& axis, int i, Filter filter)
{
    const bool antialiased = filter == Filter::AntialiasedLinear || filter == Filter::AntialiasedCubic;
    const double widening = antialiased ? std::max(1 / axis.factor, 1.0) : 1;
    const double centre = (i + 0.5) / axis.factor - 0.5;
    const double reach = kernelRadius(filter) * widening;
    std::vector<Tap> taps;
    for (int k = int(std::ceil(centre - reach)); k <= centre + reach; ++k) {
        const int inside = std::clamp(k, 0, axis.from - 1);
        if (!antialiased || k == inside)
            taps.push_back({inside, kernelWeight(filter, (k - centre) / widening)});
    }
    return taps;
}

TapsOf resizeTaps(const Axis& axis, Filter filter)
{
    return [=, nearest = nearestPixels(axis)](int i) -> std::vector<Tap> {
        switch (filter) {
        case Filter::Nearest: return {{std::min(int(i * (1 / axis.factor)), axis.from - 1), 1}};
        case Filter::NearestExact: return {{nearest[i], 1}};
        case Filter::Area: return overlapTaps(axis, i);
        default: return kernelTaps(axis, i, filter);
        }
    };
}

/// Makes each row of the result from rows of the source, then transposes.
Truth mixRows(const Truth& src, int rows, const TapsOf& tapsOf)
{
    const int channels = src.low.channels();
    cv::Mat values(src.low.cols, rows, src.low.type(), cv::Scalar());
    cv::Mat magnitude = values.clone();
    for (int y = 0; y < rows; ++y) {
        const std::vector<Tap> taps = tapsOf(y);
        double total = 0;
        for (const Tap& tap : taps)
            total += tap.weight;
        for (const Tap& tap : taps) {
            for (int i = 0; i < src.low.cols * channels; ++i) {
                values.ptr<double>(i / channels, y)[i % channels] +=
                    src.low.ptr<double>(tap.index)[i] * tap.weight / total;
                double& largest = magnitude.ptr<double>(i / channels, y)[i % channels];
                largest = std::max(largest, std::abs(src.magnitude.ptr<double>(tap.index)[i]));
            }
        }
    }
    return {values, values, magnitude};
}

Truth separable(const cv::Mat& src, cv::Size size, const TapsOf& across, const TapsOf& down)
{
    const cv::Mat values = toDoubles(src);
    return mixRows(mixRows({values, values, values}, size.height, down), size.width, across);
}

/// The binomial weights around pixel `centre` of an image with `spacing - 1` zeros after each of its `size` pixels.
std::vector<Tap> binomialTaps(int centre, int size, int spacing)
{
    std::vector<Tap> taps;
    for (const Tap& tap : {Tap{-2, 1}, Tap{-1, 4}, Tap{0, 6}, Tap{1, 4}, Tap{2, 1}}) {
        const int index = cv::borderInterpolate(centre + tap.index, size * spacing, cv::BORDER_REFLECT_101);
        if (index % spacing == 0)
            taps.push_back({index / spacing, tap.weight});
    }
    return taps;
}

} // namespace

Truth resize(const cv::Mat& src, cv::Size size, Filter filter, cv::Point2d factors)
{
    const bool bySizes = factors.x == 0 || size == src.size();
    const Axis x{src.cols, size.width, bySizes ? double(size.width) / src.cols : factors.x};
    const Axis y{src.rows, size.height, bySizes ? double(size.height) / src.rows : factors.y};
    return separable(src, size, resizeTaps(x, filter), resizeTaps(y, filter));
}

Truth pyrDown(const cv::Mat& src)
{
    return separable(
        src, {(src.cols + 1) / 2, (src.rows + 1) / 2}, [&](int i) { return binomialTaps(2 * i, src.cols, 1); },
        [&](int i) { return binomialTaps(2 * i, src.rows, 1); });
}

Truth pyrUp(const cv::Mat& src)
{
    return separable(
        src, src.size() * 2, [&](int i) { return binomialTaps(i, src.cols, 2); },
        [&](int i) { return binomialTaps(i, src.rows, 2); });
}

} // namespace reference
