#include "npp.hpp"
#include "reference/reference.hpp"
#include "support/images.hpp"

#include <opencv2/cudawarping.hpp>

namespace perf {
namespace {

Row pillowRow(const std::string& name, cv::Size from, cv::Size to, int interpolation)
{
    Row row = rowOf(name, from, CV_8UC3);
    row.resultSize = to;
    row.onCpu = [=](const cv::Mat& src) { return resizedOnCpu(src, to, interpolation); };
    row.ours = [=](Frame& f, Stream& s) { xcuda::resize(f.src, f.dst, to, 0, 0, interpolation, s); };
    return row;
}

/// The peers give a thread to each result, and take too long to be timed.
Row tinyAreaRow()
{
    Row row = resizeRow("area-tiny", CV_8UC3, size12MP, {8, 8}, cv::INTER_AREA);
    row.peers.clear();
    return row;
}

Row pyramidRow()
{
    Row row = rowOf("pyrdown-8UC3", size4K, CV_8UC3);
    row.resultSize = size1080p;
    row.onCpu = [](const cv::Mat& src) {
        cv::Mat dst;
        cv::pyrDown(src, dst);
        return dst;
    };
    row.ours = [](Frame& f, Stream& s) { xcuda::pyrDown(f.src, f.dst, s); };
    row.peers = {{"cv::cuda", [](Frame& f, Stream& s) { cv::cuda::pyrDown(f.src, f.dst, s); }}};
    return row;
}

} // namespace

cv::Mat resizedOnCpu(const cv::Mat& src, cv::Size size, int interpolation)
{
    if ((interpolation & xcuda::INTER_ANTIALIAS) == 0)
        return test::portableResize(src, size, interpolation);
    const auto filter = (interpolation & xcuda::INTER_LANCZOS3) != 0 ? reference::Filter::AntialiasedLanczos3
                                                                     : reference::Filter::AntialiasedCubic;
    cv::Mat bytes;
    reference::resize(src, size, filter).low.convertTo(bytes, CV_8U);
    return bytes;
}

Row resizeRow(const std::string& name, int type, cv::Size from, cv::Size to, int interpolation)
{
    Row row = rowOf(name, from, type);
    row.resultSize = to;
    row.onCpu = [=](const cv::Mat& src) { return resizedOnCpu(src, to, interpolation); };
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
            resizeRow("area-down-8UC3", CV_8UC3, size4K, {1366, 768}, cv::INTER_AREA),
            tinyAreaRow(),
            pyramidRow(),
            pillowRow("pillow-thumbnail", size12MP, {299, 224}, cv::INTER_CUBIC | xcuda::INTER_ANTIALIAS),
            pillowRow("pillow-half", size4K, size1080p, cv::INTER_CUBIC | xcuda::INTER_ANTIALIAS),
            pillowRow("pillow-up", size1080p, size4K, xcuda::INTER_LANCZOS3 | xcuda::INTER_ANTIALIAS)};
}

} // namespace perf
