// Batches, which are held as one image of all their rows.

#include "row.hpp"
#include "support/images.hpp"

#include <opencv2/cudawarping.hpp>

namespace perf {
namespace {

constexpr int items = 256;
const cv::Size networkSize(224, 224);

template <class Matrix>
Matrix itemOf(const Matrix& rows, int item)
{
    return rows.rowRange(item * (rows.rows / items), (item + 1) * (rows.rows / items));
}

/// A batch as users hold it: a vector, with a list of its items to send for each call.
struct Lists {
    std::vector<GpuMat> src, dst;
};

Row batchRow(const std::string& name, cv::Size from,
             const std::function<void(const cv::Mat&, cv::Mat, int item)>& onCpu)
{
    Row row = rowOf(name, {from.width, items * from.height}, CV_8UC3);
    row.resultSize = {networkSize.width, items * networkSize.height};
    row.onCpu = [onCpu, size = row.resultSize](const cv::Mat& src) {
        cv::Mat dst(size, src.type());
        for (int item = 0; item < items; ++item)
            onCpu(itemOf(src, item), itemOf(dst, item), item);
        return dst;
    };
    row.prepare = [](Frame& frame) {
        Lists lists;
        for (int item = 0; item < items; ++item) {
            lists.src.push_back(itemOf(frame.src, item));
            lists.dst.push_back(itemOf(frame.dst, item));
        }
        frame.prepared = lists;
    };
    return row;
}

using BatchCall = std::function<void(const xcuda::InputImages&, const xcuda::OutputImages&, Stream&)>;
using ItemCall = std::function<void(const GpuMat&, GpuMat&, int item, Stream&)>;

/// The row with tensors, as its peers take them, and the same with vectors.
std::vector<Row> bothForms(Row row, const BatchCall& ours, const ItemCall& byCuda)
{
    row.peers = {{"cv::cuda", [=](Frame& f, Stream& s) {
                      auto& lists = std::any_cast<Lists&>(f.prepared);
                      for (int item = 0; item < items; ++item)
                          byCuda(lists.src[item], lists.dst[item], item, s);
                  }}};
    row.ours = [=](Frame& f, Stream& s) {
        const auto asTensor = [](const GpuMat& rows) { return tensorOf(rows, {items, rows.rows / items, rows.cols}); };
        ours(asTensor(f.src), asTensor(f.dst), s);
    };
    Row withVectors = row;
    withVectors.name += "-vector";
    withVectors.ours = [=](Frame& f, Stream& s) {
        auto& lists = std::any_cast<Lists&>(f.prepared);
        ours(lists.src, lists.dst, s);
    };
    return {row, withVectors};
}

/// Each item is turned by up to 30 degrees either way, and scaled by up to a tenth.
std::vector<Row> affineRows()
{
    std::vector<cv::Matx23d> matrices(items);
    cv::RNG random(1);
    for (cv::Matx23d& matrix : matrices) {
        const double degrees = random.uniform(-30.0, 30.0);
        matrix = test::affinePart(test::turn(networkSize, degrees, random.uniform(0.9, 1.1)));
    }
    constexpr int border = cv::BORDER_REFLECT;
    Row row = batchRow("batch-affine", networkSize, [=](const cv::Mat& src, cv::Mat dst, int item) {
        cv::warpAffine(src.clone(), dst, matrices[item], networkSize, cv::INTER_LINEAR, border);
    });
    row.tolerance = CV_VERSION_MAJOR >= 5 ? 1 : 11;
    return bothForms(
        row,
        [=](auto& src, auto& dst, Stream& s) {
            xcuda::warpAffine(src, dst, matrices, networkSize, cv::INTER_LINEAR, border, {}, s);
        },
        [=](auto& src, auto& dst, int item, Stream& s) {
            cv::cuda::warpAffine(src, dst, matrices[item], networkSize, cv::INTER_LINEAR, border, {}, s);
        });
}

std::vector<Row> resizedRows()
{
    const Row row = batchRow("batch-resize", {500, 375}, [](const cv::Mat& src, cv::Mat dst, int /*item*/) {
        test::portableResize(src, networkSize).copyTo(dst);
    });
    return bothForms(
        row, [](auto& src, auto& dst, Stream& s) { xcuda::resize(src, dst, networkSize, 0, 0, cv::INTER_LINEAR, s); },
        [](auto& src, auto& dst, int /*item*/, Stream& s) {
            cv::cuda::resize(src, dst, networkSize, 0, 0, cv::INTER_LINEAR, s);
        });
}

} // namespace

std::vector<Row> batchRows()
{
    std::vector<Row> rows = affineRows();
    for (const Row& row : resizedRows())
        rows.push_back(row);
    return rows;
}

} // namespace perf
