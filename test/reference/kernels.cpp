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

/// Mitchell and Netravali's family.
double bcSpline(double x, double b, double c)
{
    if (x < 1)
        return ((12 - 9 * b - 6 * c) * x * x * x + (-18 + 12 * b + 6 * c) * x * x + 6 - 2 * b) / 6;
    if (x >= 2)
        return 0;
    return ((-b - 6 * c) * x * x * x + (6 * b + 30 * c) * x * x + (-12 * b - 48 * c) * x + 8 * b + 24 * c) / 6;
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
    case Filter::Lanczos3:
    case Filter::AntialiasedLanczos3: return x < 3 ? sinc(x) * sinc(x / 3) : 0;
    case Filter::Mitchell:
    case Filter::AntialiasedMitchell: return bcSpline(x, 1.0 / 3, 1.0 / 3);
    default: return std::max(1 - x, 0.0);
    }
}

int kernelRadius(Filter filter)
{
    int radius = 4;
    while (kernelWeight(filter, radius - 0.5) == 0)
        --radius;
    return radius;
}

} // namespace reference
