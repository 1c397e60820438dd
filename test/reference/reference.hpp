#pragma once

// The definitions of the library's results, in float64, written for plainness and sharing no code with it.

#include <opencv2/core.hpp>

#include <functional>

namespace reference {

/// CV_64F images that bound each true value, before any rounding. The two bounds differ only where a position is
/// allowed some slack.
struct Truth {
    cv::Mat low, high;
    cv::Mat magnitude; ///< Of the largest tap, which the tolerance for floats scales with.
};

enum class Filter {
    Nearest,
    NearestExact,
    Linear,
    Cubic,
    Lanczos,
    Lanczos3,
    Mitchell,
    Area,
    AntialiasedLinear,
    AntialiasedCubic,
    AntialiasedLanczos3,
    AntialiasedMitchell
};

inline bool isAntialiased(Filter filter)
{
    return filter >= Filter::AntialiasedLinear;
}

cv::Mat toDoubles(const cv::Mat& image);

/// The weight of a pixel at `distance` from the position, before the weights are scaled to a sum of one.
double kernelWeight(Filter filter, double distance);
int kernelRadius(Filter filter);

Truth gain(const cv::Mat& src, const cv::Scalar& gains, const cv::Scalar& offsets);

double fullScale(int depth);

/// The two ways of IEC 61966-2-1, for fractions of 0 or more.
double srgbToLinear(double x);
double linearToSrgb(double x);

/// Applies a curve to each channel but alpha, which is rescaled to `depth`.
Truth onColours(const cv::Mat& src, int depth, const std::function<double(double)>& curve);

/// Automatic levels, by sorting.
Truth stretch(const cv::Mat& src, int depth, double lowPercent, double highPercent);

/// The table's entries, as CV_64F.
cv::Mat lookUp(const cv::Mat& src, const cv::Mat& table);

/// `factors` of 0 are taken from the sizes. Antialiased bytes are rounded as Pillow 13 rounds them.
Truth resize(const cv::Mat& src, cv::Size size, Filter filter, cv::Point2d factors = {});
Truth resizeBox(const cv::Mat& src, cv::Size size, Filter filter, const cv::Rect2d& box);

Truth pyrDown(const cv::Mat& src);
Truth pyrUp(const cv::Mat& src);

/// The number of xcuda::BORDER_FILL.
constexpr int borderFill = 8;

/// Whether a border leaves a position along a side of `size` pixels to its constant, or to what the result held.
bool isCutOff(double position, int size, int mode);

/// The border that the taps of any other position follow.
int modeOfTaps(int mode);

struct Border {
    int mode = cv::BORDER_CONSTANT;
    cv::Scalar value; ///< With BORDER_TRANSPARENT, what the result held before.
};

/// Reads `src` at a CV_64FC2 image of positions, each of which may be off by `slack`.
Truth sample(const cv::Mat& src, const cv::Mat& positions, Filter filter, const Border& border, double slack = 0);

/// Where a matrix takes each pixel of an image of the given size.
cv::Mat positionsOf(const cv::Matx33d& matrix, cv::Size size);

} // namespace reference
