#include "npp.hpp"

#include <opencv2/cudaarithm.hpp>

namespace perf {
namespace {

Row brightenRow()
{
    constexpr int amount = 50;
    Row row = rowOf("brighten-8UC3", size4K, CV_8UC3);
    row.onCpu = [](const cv::Mat& src) -> cv::Mat { return src + cv::Scalar::all(amount); };
    row.ours = [](Frame& f, Stream& s) { xcuda::brighten(f.src, f.dst, amount, s); };
    row.peers = {
        {"cv::cuda",
         [](Frame& f, Stream& s) { cv::cuda::add(f.src, cv::Scalar::all(amount), f.dst, cv::noArray(), -1, s); }},
        {"NPP", [](Frame& f, Stream& s) { npp::add(f, amount, s); }}};
    return row;
}

Row lutRow()
{
    cv::Mat_<uchar> table(1, 256);
    for (int i = 0; i < table.cols; ++i)
        table(i) = cv::saturate_cast<uchar>(255 * std::pow(i / 255.0, 1 / 2.2));

    // Both contenders have their table on the GPU already.
    Row row = rowOf("lut-8UC3", size4K, CV_8UC3);
    row.onCpu = [=](const cv::Mat& src) {
        cv::Mat dst;
        cv::LUT(src, table, dst);
        return dst;
    };
    row.ours = [onGpu = GpuMat(table)](Frame& f, Stream& s) { xcuda::LUT(f.src, onGpu, f.dst, s); };
    row.peers = {{"cv::cuda", [lookUp = cv::cuda::createLookUpTable(table)](Frame& f, Stream& s) {
                      lookUp->transform(f.src, f.dst, s);
                  }}};
    return row;
}

} // namespace

Row gainRow(const std::string& name, int type, cv::Size size)
{
    constexpr double gain = 1.2;
    constexpr double offset = 10;
    Row row = rowOf(name, size, type);
    row.onCpu = [=](const cv::Mat& src) {
        cv::Mat dst;
        src.convertTo(dst, -1, gain, offset);
        return dst;
    };
    row.ours = [=](Frame& f, Stream& s) { xcuda::brightnessContrast(f.src, f.dst, gain, offset, -1, s); };
    if (CV_MAT_DEPTH(type) != CV_16F)
        row.peers = {{"cv::cuda", [=](Frame& f, Stream& s) { f.src.convertTo(f.dst, -1, gain, offset, s); }}};
    return row;
}

std::vector<Row> toneRows()
{
    Row ofRoi = gainRow("gain-8UC3-roi", CV_8UC3, size4K);
    ofRoi.roi = {1, 1, 3837, 2157};
    return {brightenRow(), gainRow("gain-8UC3", CV_8UC3, size4K), ofRoi, gainRow("gain-16UC1", CV_16UC1, size8K),
            lutRow()};
}

} // namespace perf
