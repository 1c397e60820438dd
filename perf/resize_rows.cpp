#include "npp.hpp"
#include "support/images.hpp"

#include <opencv2/cudawarping.hpp>

namespace perf {

Row resizeRow(const std::string& name, int type, cv::Size from, cv::Size to, int interpolation)
{
    Row row = rowOf(name, from, type);
    row.resultSize = to;
    row.onCpu = [=](const cv::Mat& src) { return test::portableResize(src, to, interpolation); };
    const bool sameBytes = interpolation == cv::INTER_NEAREST || interpolation == cv::INTER_LINEAR;
    row.tolerance = CV_MAT_DEPTH(type) == CV_32F ? 1e-5 : sameBytes ? 0 : 1;
    row.ours = [=](Frame& f, Stream& s) { xcuda::resize(f.src, f.dst, to, 0, 0, interpolation, s); };
    if (cudaTakes(type) && (interpolation != cv::INTER_LANCZOS4 || CV_VERSION_MAJOR >= 5))
        row.peers.push_back(
            {"cv::cuda", [=](Frame& f, Stream& s) { cv::cuda::resize(f.src, f.dst, to, 0, 0, interpolation, s); }});
    if (npp::takes(type))
        row.peers.push_back({"NPP", [=](Frame& f, Stream& s) { npp::resize(f, interpolation, s); }});
    return row;
}

std::vector<Row> resizeRows()
{
    const cv::Size size1440p(2560, 1440);
    return {resizeRow("nearest-up-8UC3", CV_8UC3, size1080p, size4K, cv::INTER_NEAREST),
            resizeRow("linear-up-8UC3", CV_8UC3, size1080p, size4K, cv::INTER_LINEAR),
            resizeRow("linear-up-8UC1", CV_8UC1, size4K, size8K, cv::INTER_LINEAR),
            resizeRow("linear-down-8UC3", CV_8UC3, size4K, size1440p, cv::INTER_LINEAR),
            resizeRow("linear-down-32FC1", CV_32FC1, size4K, size1440p, cv::INTER_LINEAR),
            resizeRow("cubic-up-8UC3", CV_8UC3, size1080p, size4K, cv::INTER_CUBIC),
            resizeRow("lanczos-up-8UC3", CV_8UC3, size1080p, size4K, cv::INTER_LANCZOS4),
            resizeRow("area-down-8UC3", CV_8UC3, size4K, {1366, 768}, cv::INTER_AREA)};
}

} // namespace perf
