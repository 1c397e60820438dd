#include "reference.hpp"

namespace reference {
namespace {

double sinc(double x)
{
    return x == 0 ? 1 : std::sin(CV_PI * x) / (CV_PI * x);
}

double keys(double x, double a)
{
    if (x <= 1)
        return (a + 2) * x * x * x - (a + 3) * x * x + 1;
    return x < 2 ? a * x * x * x - 5 * a * x * x + 8 * a * x - 4 * a : 0;
}

} // namespace

cv::Mat toDoubles(const cv::Mat& image)
{
    cv::Mat doubles;
    image.convertTo(doubles, CV_64F);
    return doubles;
}

double kernelWeight(Filter filter, double distance)
{
    const double x = std::abs(distance);
    switch (filter) {
    case Filter::Cubic: return keys(x, -0.75);
    case Filter::AntialiasedCubic: return keys(x, -0.5);
    case Filter::Lanczos: return x < 4 ? sinc(x) * sinc(x / 4) : 0;
    default: return std::max(1 - x, 0.0);
    }
}

int kernelRadius(Filter filter)
{
    return filter == Filter::Lanczos ? 4 : filter == Filter::Cubic || filter == Filter::AntialiasedCubic ? 2 : 1;
}

} // namespace reference
