#include "recording.hpp"

#include <opencv2/imgproc.hpp>

namespace sample {
namespace {

constexpr int margin = 60;
constexpr int tickLength = 6;
constexpr double fontScale = 0.5;
const cv::Scalar paper = cv::Scalar::all(245);
const cv::Scalar ink = cv::Scalar::all(30);

void putCentred(cv::Mat& sheet, const std::string& text, cv::Point centre)
{
    const cv::Size size = cv::getTextSize(text, cv::FONT_HERSHEY_SIMPLEX, fontScale, 1, nullptr);
    cv::putText(sheet, text, centre + cv::Point(-size.width, size.height) / 2, cv::FONT_HERSHEY_SIMPLEX, fontScale, ink,
                1, cv::LINE_AA);
}

/// 1, 2 or 5 times a power of ten.
double roundStep(double least)
{
    const double power = std::pow(10, std::floor(std::log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

/// Ticks from the pixel `start` on, along `way`, and pointing `outwards`.
void drawAxis(cv::Mat& sheet, double firstMm, double lastMm, double mmPerPixel, cv::Point start, cv::Point way,
              cv::Point outwards)
{
    constexpr double leastPixelsApart = 60;
    constexpr double rounding = 1e-6;
    const double step = roundStep(leastPixelsApart * mmPerPixel);
    const double first = std::ceil(firstMm / step - rounding);
    for (int i = 0; i <= (lastMm / step - first) + rounding; ++i) {
        const double mm = (first + i) * step;
        const cv::Point at = start + way * cvRound((mm - firstMm) / mmPerPixel);
        cv::line(sheet, at + outwards, at + outwards * tickLength, ink);
        putCentred(sheet, cv::format("%g", mm + 0.0), at + outwards * 22);
    }
}

} // namespace

cv::Mat withAxes(const cv::Mat& picture, const cv::xcuda::ImageGrid& grid)
{
    cv::Mat sheet;
    cv::copyMakeBorder(picture, sheet, margin, margin, margin, margin / 2, cv::BORDER_CONSTANT, paper);
    const double mmPerPixel =
        1e3 * std::max(grid.right - grid.left, grid.bottom - grid.top) / (std::max(picture.cols, picture.rows) - 1);
    const int bottom = margin + picture.rows - 1;
    drawAxis(sheet, grid.left * 1e3, grid.right * 1e3, mmPerPixel, {margin, bottom}, {1, 0}, {0, 1});
    drawAxis(sheet, grid.top * 1e3, grid.bottom * 1e3, mmPerPixel, {margin, margin}, {0, 1}, {-1, 0});
    putCentred(sheet, "x (mm)", {margin + picture.cols / 2, bottom + 44});
    putCentred(sheet, "z (mm)", {margin - 22, margin / 2});
    return sheet;
}

} // namespace sample
