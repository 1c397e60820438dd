#include "npp.hpp"
#include "support/images.hpp"

#include <opencv2/cudawarping.hpp>

namespace perf {
namespace {

/// How far OpenCV's own warps are from the truth on noise: 5 holds positions in floats, and 4 in 1/32 pixels.
double cpuWarpError(int type)
{
    if (CV_MAT_DEPTH(type) == CV_32F)
        return CV_VERSION_MAJOR >= 5 ? 1e-3 : 0.04;
    return CV_VERSION_MAJOR >= 5 ? 1 : 11;
}

cv::Point2d centreOf(cv::Size size)
{
    return {(size.width - 1) / 2.0, (size.height - 1) / 2.0};
}

Row affineRow(const std::string& name, int type, int flags)
{
    const cv::Matx33d turn = test::turn(size4K, 30);
    const cv::Mat matrix(test::affinePart(turn));
    const int filter = flags & cv::INTER_MAX;

    Row row = rowOf(name, size4K, type);
    row.onCpu = [=](const cv::Mat& src) {
        cv::Mat dst;
        cv::warpAffine(src, dst, matrix, size4K, filter);
        return dst;
    };
    row.tolerance = cpuWarpError(type) + (flags == filter ? 0 : 2);
    row.ours = [=](Frame& f, Stream& stream) {
        xcuda::warpAffine(f.src, f.dst, matrix, size4K, flags, cv::BORDER_CONSTANT, {}, stream);
    };
    row.peers = {{"cv::cuda",
                  [=](Frame& f, Stream& stream) {
                      cv::cuda::warpAffine(f.src, f.dst, matrix, size4K, filter, cv::BORDER_CONSTANT, {}, stream);
                  }},
                 {"NPP", [=](Frame& f, Stream& stream) { npp::warpAffine(f, turn, filter, stream); }}};
    return row;
}

Row perspectiveRow()
{
    const cv::Matx33d matrix(1.05, 0.08, -120, 0.02, 1.1, -90, 1e-5, 2e-5, 1);
    Row row = rowOf("perspective-8UC3", size4K, CV_8UC3);
    row.onCpu = [=](const cv::Mat& src) {
        cv::Mat dst;
        cv::warpPerspective(src, dst, matrix, size4K);
        return dst;
    };
    row.tolerance = cpuWarpError(row.type);
    row.ours = [=](Frame& f, Stream& s) {
        xcuda::warpPerspective(f.src, f.dst, matrix, size4K, cv::INTER_LINEAR, cv::BORDER_CONSTANT, {}, s);
    };
    row.peers = {{"cv::cuda",
                  [=](Frame& f, Stream& s) {
                      cv::cuda::warpPerspective(f.src, f.dst, matrix, size4K, cv::INTER_LINEAR, cv::BORDER_CONSTANT, {},
                                                s);
                  }},
                 {"NPP", [=](Frame& f, Stream& s) { npp::warpPerspective(f, matrix, s); }}};
    return row;
}

std::vector<cv::Mat> lensMaps()
{
    cv::Mat_<float> xs(size4K);
    cv::Mat_<float> ys(size4K);
    for (int y = 0; y < size4K.height; ++y) {
        for (int x = 0; x < size4K.width; ++x) {
            const cv::Point2d radius = cv::Point2d(x, y) - centreOf(size4K);
            const cv::Point2f position = centreOf(size4K) + radius * (1 - 0.15 * radius.dot(radius) / (2200 * 2200));
            xs(y, x) = position.x;
            ys(y, x) = position.y;
        }
    }
    return {xs, ys};
}

Row remapRow()
{
    Row row = rowOf("remap-8UC3", size4K, CV_8UC3);
    row.maps = lensMaps;
    row.onCpu = [](const cv::Mat& src) {
        const std::vector<cv::Mat> maps = lensMaps();
        cv::Mat dst;
        cv::remap(src, dst, maps[0], maps[1], cv::INTER_LINEAR);
        return dst;
    };
    row.tolerance = cpuWarpError(row.type);
    row.ours = [](Frame& f, Stream& s) {
        xcuda::remap(f.src, f.dst, f.maps[0], f.maps[1], cv::INTER_LINEAR, cv::BORDER_CONSTANT, {}, s);
    };
    row.peers = {{"cv::cuda",
                  [](Frame& f, Stream& s) {
                      cv::cuda::remap(f.src, f.dst, f.maps[0], f.maps[1], cv::INTER_LINEAR, cv::BORDER_CONSTANT, {}, s);
                  }},
                 {"NPP", npp::remap}};
    return row;
}

} // namespace

std::vector<Row> warpRows()
{
    return {affineRow("affine-8UC1", CV_8UC1, cv::INTER_LINEAR),
            affineRow("affine-8UC1-hardware", CV_8UC1, cv::INTER_LINEAR | xcuda::INTER_HARDWARE),
            affineRow("affine-8UC3", CV_8UC3, cv::INTER_LINEAR),
            affineRow("affine-8UC4", CV_8UC4, cv::INTER_LINEAR),
            affineRow("affine-32FC1", CV_32FC1, cv::INTER_LINEAR),
            affineRow("affine-cubic-8UC3", CV_8UC3, cv::INTER_CUBIC),
            perspectiveRow(),
            remapRow()};
}

} // namespace perf
