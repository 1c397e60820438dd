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
    double origin = 0;

    bool isKept() const { return from == to && factor == 1 && origin == 0; }
};

std::vector<Tap> overlapTaps(const Axis& axis, int i)
{
    const double step = 1 / axis.factor;
    std::vector<Tap> taps;
    const double low = axis.origin + i * step;
    const double high = axis.origin + (i + 1) * step;
    for (int k = int(low); k < axis.from && k < high; ++k)
        taps.push_back({k, std::min(k + 1.0, high) - std::max<double>(k, low)});
    return taps;
}

/// Pillow's and OpenCV 5's pixels: a running sum, from half a step.
std::vector<int> nearestPixels(const Axis& axis)
{
    const double step = axis.origin == 0 ? double(axis.from) / axis.to : 1 / axis.factor;
    std::vector<int> pixels(axis.to);
    double centre = axis.origin + step / 2;
    for (int& pixel : pixels) {
        pixel = std::min(int(centre), axis.from - 1);
        centre += step;
    }
    return pixels;
}

std::vector<Tap> kernelTaps(const Axis& axis, int i, Filter filter)
{
    const bool antialiased = isAntialiased(filter);
    if (antialiased && axis.isKept())
        return {{i, 1}};
    const double widening = antialiased ? std::max(1 / axis.factor, 1.0) : 1;
    const double centre = axis.origin + (i + 0.5) / axis.factor - 0.5;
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
        case Filter::Nearest: return {{std::min(int(axis.origin + i * (1 / axis.factor)), axis.from - 1), 1}};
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

/// As mixRows, with weights of 22 bits and a result of bytes.
cv::Mat mixByteRows(const cv::Mat& src, int rows, const TapsOf& tapsOf)
{
    constexpr double one = 1 << 22;
    cv::Mat mixed(rows, src.cols, src.type());
    for (int y = 0; y < rows; ++y) {
        const std::vector<Tap> taps = tapsOf(y);
        double total = 0;
        for (const Tap& tap : taps)
            total += tap.weight;
        std::vector<double> sums(size_t(src.cols) * src.channels());
        for (const Tap& tap : taps) {
            const double weight = std::round(tap.weight / total * one);
            for (size_t i = 0; i < sums.size(); ++i)
                sums[i] += weight * src.ptr(tap.index)[i];
        }
        for (size_t i = 0; i < sums.size(); ++i)
            mixed.ptr(y)[i] = uint8_t(std::clamp(std::floor(sums[i] / one + 0.5), 0.0, 255.0));
    }
    return mixed;
}

cv::Mat transposed(const cv::Mat& image)
{
    cv::Mat turned(image.cols, image.rows, image.type());
    for (int y = 0; y < image.rows; ++y)
        for (int x = 0; x < image.cols; ++x)
            std::copy_n(image.ptr(y, x), image.elemSize(), turned.ptr(x, y));
    return turned;
}

Truth resizeAlong(const cv::Mat& src, const Axis& x, const Axis& y, Filter filter)
{
    if (x.isKept() && y.isKept())
        filter = Filter::Nearest;
    if (src.depth() != CV_8U || !isAntialiased(filter))
        return separable(src, {x.to, y.to}, resizeTaps(x, filter), resizeTaps(y, filter));
    const auto down = [&](const cv::Mat& image) { return mixByteRows(image, y.to, resizeTaps(y, filter)); };
    const auto across = [&](const cv::Mat& image) {
        return transposed(mixByteRows(transposed(image), x.to, resizeTaps(x, filter)));
    };
    const bool downFirst = y.from > y.to && y.from - y.to > 2 * (x.from - x.to);
    const cv::Mat values = toDoubles(downFirst ? across(down(src)) : down(across(src)));
    return {values, values, values};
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
    return resizeAlong(src, x, y, filter);
}

Truth resizeBox(const cv::Mat& src, cv::Size size, Filter filter, const cv::Rect2d& box)
{
    return resizeAlong(src, {src.cols, size.width, size.width / box.width, box.x},
                       {src.rows, size.height, size.height / box.height, box.y}, filter);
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
