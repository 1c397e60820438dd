#include "pixels.hpp"

#include <opencv2/imgproc.hpp>

#include <algorithm>

namespace sample {
namespace {

void scaleColours(cv::Mat& pixels, float (*factorFor)(float alpha))
{
    pixels.forEach<cv::Vec4f>([&](cv::Vec4f& pixel, const int* /*at*/) {
        const float factor = factorFor(pixel[3]);
        pixel = pixel.mul({factor, factor, factor, 1});
    });
}

} // namespace

bool isArithmetic(int depth)
{
    return depth != CV_8S && depth != CV_32S && depth != unsigned32;
}

cv::Mat arithmetic(const cv::Mat& picture)
{
    return isArithmetic(picture.depth()) ? picture : withDepth(picture, CV_32F);
}

double whiteOf(int depth)
{
    switch (depth) {
    case CV_8U: return UINT8_MAX;
    case CV_8S: return INT8_MAX;
    case CV_16U: return UINT16_MAX;
    case CV_16S: return INT16_MAX;
    case CV_32S: return INT32_MAX;
    case unsigned32: return UINT32_MAX;
    default: return 1;
    }
}

cv::Mat saturated(const cv::Mat& values, int depth, double scale)
{
    cv::Mat converted;
    values.convertTo(converted, CV_ELEM_SIZE1(depth) < 4 || depth == CV_32F ? depth : CV_64F, scale);
    if (converted.depth() != CV_64F)
        return converted;
    // OpenCV does not saturate to 32 bits.
    for (double& value : cv::Mat_<double>(converted.reshape(1)))
        value = std::clamp(std::round(value), depth == CV_32S ? double(INT32_MIN) : 0, whiteOf(depth));
    converted.convertTo(converted, depth);
    return converted;
}

cv::Mat withDepth(const cv::Mat& picture, int depth)
{
    return saturated(picture, depth, whiteOf(depth) / whiteOf(picture.depth()));
}

cv::Mat opaque(const cv::Mat& picture)
{
    if (picture.channels() != 4)
        return picture;
    cv::Mat_<cv::Vec4f> pixels = withDepth(picture, CV_32F);
    for (cv::Vec4f& pixel : pixels)
        pixel = pixel * pixel[3] + cv::Vec4f::all(1 - pixel[3]);
    cv::Mat colour;
    cv::cvtColor(pixels, colour, cv::COLOR_BGRA2BGR);
    return withDepth(colour, picture.depth());
}

cv::Mat asBgr(const cv::Mat& picture)
{
    cv::Mat shown = withDepth(opaque(picture), CV_8U);
    if (shown.channels() == 1)
        cv::cvtColor(shown, shown, cv::COLOR_GRAY2BGR);
    return shown;
}

void premultiply(cv::Mat& pixels)
{
    scaleColours(pixels, [](float alpha) { return alpha; });
}

void unpremultiply(cv::Mat& pixels)
{
    scaleColours(pixels, [](float alpha) { return alpha > 1e-6F ? 1 / alpha : 0; });
}

} // namespace sample
