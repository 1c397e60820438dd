#include "images.hpp"

#include <opencv2/imgcodecs.hpp>

#include <cstdlib>

namespace test {

std::vector<int> arithmeticTypes()
{
    std::vector<int> types;
    for (const int depth : arithmeticDepths)
        for (int channels = 1; channels <= 5; ++channels)
            types.push_back(CV_MAKETYPE(depth, channels));
    return types;
}

bool isInteger(int depth)
{
    return depth != CV_16F && depth != CV_32F && depth != CV_64F;
}

cv::Mat noise(cv::Size size, int type, int seed)
{
    cv::RNG random(cv::RNG(uint64_t(size.width) * 7919 + size.height + uint64_t(seed) * 104729).next());
    cv::Mat image(size, type);
    if (isInteger(image.depth())) {
        random.fill(cv::Mat(size.height, int(image.step), CV_8U, image.data), cv::RNG::UNIFORM, 0, 256);
    } else {
        cv::Mat values(size.height, size.width * image.channels(), CV_32F);
        random.fill(values, cv::RNG::UNIFORM, -2, 2);
        values.reshape(image.channels()).convertTo(image, image.depth());
    }
    return image;
}

cv::Mat imageOf(int type, const std::vector<double>& values, int rows)
{
    cv::Mat doubles(rows, int(values.size()) / rows, CV_64F);
    std::copy(values.begin(), values.end(), doubles.begin<double>());
    cv::Mat image;
    doubles.reshape(CV_MAT_CN(type)).convertTo(image, CV_MAT_DEPTH(type));
    return image;
}

cv::Mat filled(cv::Size size, int type, double value)
{
    return imageOf(type, std::vector<double>(size_t(size.area()) * CV_MAT_CN(type), value), size.height);
}

cv::Mat photograph()
{
    const char* moved = std::getenv("XCUDA_SAMPLE_DATA");
    cv::Mat image = cv::imread(std::string(moved != nullptr ? moved : XCUDA_SAMPLE_DATA) + "/coffee.png");
    CV_Assert(!image.empty());
    return image;
}

cv::Mat portableResize(const cv::Mat& src, cv::Size size, int interpolation, cv::Point2d factors)
{
    const auto resized = [&](const cv::Mat& image) {
        cv::Mat result;
        cv::resize(image, result, size, factors.x, factors.y, interpolation);
        return result;
    };
    if (src.depth() != CV_8U || src.channels() > 4 ||
        (interpolation != cv::INTER_LINEAR && interpolation != cv::INTER_AREA))
        return resized(src);

    // Means of boxes are rounded by the count of channels, and alike in 8 and 16 bits. Halving is such a mean too.
    const bool halves = size.empty() ? factors == cv::Point2d(0.5, 0.5) : size * 2 == src.size();
    cv::Mat wide;
    if (halves || interpolation == cv::INTER_AREA) {
        src.convertTo(wide, CV_16U);
        resized(wide).convertTo(wide, CV_8U);
        return wide;
    }
    cv::merge(std::vector<cv::Mat>(5, src), wide);
    wide = resized(wide);
    return wide.reshape(1, int(wide.total())).colRange(0, src.channels()).clone().reshape(src.channels(), wide.rows);
}

cv::Matx33d turn(cv::Size size, double degrees, double scale)
{
    const double c = scale * std::cos(degrees * CV_PI / 180);
    const double s = scale * std::sin(degrees * CV_PI / 180);
    const double x = (size.width - 1) / 2.0;
    const double y = (size.height - 1) / 2.0;
    return {c, s, x - c * x - s * y, -s, c, y + s * x - c * y, 0, 0, 1};
}

} // namespace test
