#include "row.hpp"
#include "support/images.hpp"

#include <opencv2/cudaarithm.hpp>
#include <opencv2/cudawarping.hpp>

namespace perf {
namespace {

using Params = xcuda::Image2BlobParams;

const cv::Scalar padding = cv::Scalar::all(114);

/// An item's source in the stacked frames, and where it lands when it is resized.
struct Item {
    cv::Rect from, to;
};

struct Scratch {
    GpuMat padded, floats, planes;
};

Params networkInput(cv::Size size, int depth, xcuda::ImagePaddingMode mode)
{
    return {cv::Scalar(1 / 58.395, 1 / 57.12, 1 / 57.375),
            size,
            {123.675, 116.28, 103.53},
            true,
            depth,
            xcuda::DNN_LAYOUT_NCHW,
            mode,
            padding};
}

double errorFromCpuSteps(const cv::Mat& frames, const cv::Mat& blob, const std::vector<Item>& items,
                         const Params& params)
{
    double error = 0;
    int row = 0;
    for (const Item& item : items) {
        cv::Mat padded(params.size, CV_8UC3, padding);
        test::portableResize(frames(item.from), item.to.size()).copyTo(padded(item.to));
        for (int c = 0; c < 3; ++c, row += params.size.height) {
            cv::Mat plane;
            cv::extractChannel(padded, plane, 2 - c);
            // Back in levels, where half floats are good to a tenth of one.
            cv::Mat levels;
            blob.rowRange(row, row + params.size.height)
                .convertTo(levels, CV_8U, 1 / params.scalefactor[c], params.mean[c]);
            error = std::max(error, cv::norm(levels, plane, cv::NORM_INF));
        }
    }
    return error;
}

/// Three calls an item, which is generous to cv::cuda: its padding is ready, all channels share a mean, and it writes
/// floats.
void stepsOnGpu(Frame& f, const std::vector<Item>& items, const Params& params, Stream& stream)
{
    auto& scratch = std::any_cast<Scratch&>(f.prepared);
    int row = 0;
    for (const Item& item : items) {
        GpuMat resized = scratch.padded(item.to);
        cv::cuda::resize(f.src(item.from), resized, item.to.size(), 0, 0, cv::INTER_LINEAR, stream);
        scratch.padded.convertTo(scratch.floats, CV_32F, params.scalefactor[0], -params.mean[0] * params.scalefactor[0],
                                 stream);
        std::array<GpuMat, 3> planes;
        for (GpuMat& plane : planes) {
            plane = scratch.planes.rowRange(row, row + params.size.height);
            row += params.size.height;
        }
        cv::cuda::split(scratch.floats, planes.data(), stream);
    }
}

Row blobRow(const std::string& name, int frames, const std::vector<Item>& items, const Params& params)
{
    Row row = rowOf(name, {size1080p.width, size1080p.height * frames}, CV_8UC3);
    row.resultSize = {params.size.width, int(items.size()) * 3 * params.size.height};
    row.resultType = params.ddepth;
    row.error = [=](const cv::Mat& src, const cv::Mat& blob) { return errorFromCpuSteps(src, blob, items, params); };
    row.prepare = [=, size = row.resultSize](Frame& f) {
        f.prepared =
            Scratch{GpuMat(params.size, CV_8UC3, padding), GpuMat(params.size, CV_32FC3), GpuMat(size, CV_32F)};
    };
    row.peers = {{"cv::cuda", [=](Frame& f, Stream& s) { stepsOnGpu(f, items, params, s); }}};
    return row;
}

Row letterboxRow()
{
    constexpr int count = 32;
    const Params params = networkInput({640, 640}, CV_16F, xcuda::DNN_PMODE_LETTERBOX);
    std::vector<Item> items(count);
    for (int i = 0; i < count; ++i)
        items[i] = {{{0, i * size1080p.height}, size1080p}, {0, 140, 640, 360}};

    Row row = blobRow("blob-letterbox", count, items, params);
    row.shareRead = 1.0 / 3; // At this ratio, two rows of three have no weight.
    row.ours = [=](Frame& f, Stream& s) {
        std::vector<GpuMat> frames(count);
        std::transform(items.begin(), items.end(), frames.begin(), [&](const Item& item) { return f.src(item.from); });
        xcuda::blobFromImages(frames, tensorOf(f.dst, {count, 3, 640, 640}), params, s);
    };
    return row;
}

Row boxesRow()
{
    constexpr int count = 100;
    const Params params = networkInput({64, 128}, CV_32F, xcuda::DNN_PMODE_NULL);
    std::vector<cv::Rect> boxes(count);
    std::vector<Item> items(count);
    for (int i = 0; i < count; ++i) {
        const int width = 40 + i * 37 % 120;
        boxes[i] = {i * 173 % 1750, i * 97 % 680, width, width * 5 / 2};
        items[i] = {boxes[i], {{}, params.size}};
    }

    Row row = blobRow("blob-boxes", 1, items, params);
    row.ours = [=](Frame& f, Stream& s) {
        xcuda::blobFromBoxes(f.src, boxes, tensorOf(f.dst, {count, 3, 128, 64}), params,
                             xcuda::BoxFormat::CornerAndSize, s);
    };
    return row;
}

} // namespace

std::vector<Row> blobRows()
{
    return {letterboxRow(), boxesRow()};
}

} // namespace perf
