#include "row.hpp"

#include <opencv2/cudaarithm.hpp>
#include <opencv2/cudawarping.hpp>

namespace perf {
namespace {

using Params = xcuda::Image2BlobParams;

const cv::Scalar padding = cv::Scalar::all(114);
constexpr int pillowCubic = cv::INTER_CUBIC | xcuda::INTER_ANTIALIAS;

/// An item's source in the stacked frames, and where it lands when it is resized.
struct Item {
    cv::Rect from, to;
};

struct Scratch {
    GpuMat padded, floats, planes;
};

Params networkInput(cv::Size size, int depth, xcuda::ImagePaddingMode mode, int interpolation = cv::INTER_LINEAR)
{
    return {cv::Scalar(1 / 58.395, 1 / 57.12, 1 / 57.375),
            size,
            {123.675, 116.28, 103.53},
            true,
            depth,
            xcuda::DNN_LAYOUT_NCHW,
            mode,
            padding,
            interpolation};
}

double errorOfItem(const cv::Mat& frames, const cv::Mat& planes, const Item& item, const Params& params)
{
    cv::Mat padded(params.size, CV_8UC3, padding);
    const cv::Rect shown = item.to & cv::Rect({}, params.size);
    resizedOnCpu(frames(item.from), item.to.size(), params.interpolation)(shown - item.to.tl()).copyTo(padded(shown));
    double error = 0;
    for (int c = 0; c < 3; ++c) {
        cv::Mat plane;
        cv::extractChannel(padded, plane, 2 - c);
        // Back in levels, where half floats are good to a tenth of one.
        cv::Mat levels;
        planes.rowRange(c * params.size.height, (c + 1) * params.size.height)
            .convertTo(levels, CV_8U, 1 / params.scalefactor[c], params.mean[c]);
        error = std::max(error, cv::norm(levels, plane, cv::NORM_INF));
    }
    return error;
}

double errorFromCpuSteps(const cv::Mat& frames, const cv::Mat& blob, const std::vector<Item>& items,
                         const Params& params)
{
    const int rows = 3 * params.size.height;
    std::vector<double> errors(items.size());
    cv::parallel_for_({0, int(items.size())}, [&](const cv::Range& own) {
        for (int i = own.start; i < own.end; ++i)
            errors[i] = errorOfItem(frames, blob.rowRange(i * rows, (i + 1) * rows), items[i], params);
    });
    return cv::norm(errors, cv::NORM_INF);
}

/// Three calls an item, which is generous to cv::cuda: its padding is ready, all channels share a mean, and it writes
/// floats.
void stepsOnGpu(Frame& f, const std::vector<Item>& items, const Params& params, Stream& stream)
{
    auto& scratch = std::any_cast<Scratch&>(f.prepared);
    int row = 0;
    for (const Item& item : items) {
        GpuMat resized = scratch.padded(item.to);
        cv::cuda::resize(f.src(item.from), resized, item.to.size(), 0, 0, params.interpolation, stream);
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

Row blobRow(const std::string& name, cv::Size frames, const std::vector<Item>& items, const Params& params)
{
    Row row = rowOf(name, frames, CV_8UC3);
    row.resultSize = {params.size.width, int(items.size()) * 3 * params.size.height};
    row.resultType = params.ddepth;
    row.error = [=](const cv::Mat& src, const cv::Mat& blob) { return errorFromCpuSteps(src, blob, items, params); };
    row.tolerance = params.interpolation == cv::INTER_CUBIC || (params.interpolation & xcuda::INTER_TORCH) != 0 ? 1 : 0;
    if ((params.interpolation & xcuda::INTER_ANTIALIAS) != 0)
        return row;
    row.prepare = [=, size = row.resultSize](Frame& f) {
        f.prepared =
            Scratch{GpuMat(params.size, CV_8UC3, padding), GpuMat(params.size, CV_32FC3), GpuMat(size, CV_32F)};
    };
    row.peers = {{"cv::cuda", [=](Frame& f, Stream& s) { stepsOnGpu(f, items, params, s); }}};
    return row;
}

/// A vector of images, which all land in one place.
Row imagesRow(const std::string& name, const std::vector<cv::Size>& sizes, const cv::Rect& to, const Params& params)
{
    std::vector<Item> items;
    cv::Size stacked;
    double pixels = 0;
    for (const cv::Size size : sizes) {
        items.push_back({{{0, stacked.height}, size}, to});
        stacked = {std::max(stacked.width, size.width), stacked.height + size.height};
        pixels += size.area();
    }

    Row row = blobRow(name, stacked, items, params);
    row.shareRead = pixels / stacked.area();
    row.ours = [=](Frame& f, Stream& s) {
        std::vector<GpuMat> frames(items.size());
        std::transform(items.begin(), items.end(), frames.begin(), [&](const Item& item) { return f.src(item.from); });
        xcuda::blobFromImages(frames, tensorOf(f.dst, {int(items.size()), 3, params.size.height, params.size.width}),
                              params, s);
    };
    return row;
}

Row letterboxRow(const std::string& name, int interpolation)
{
    Row row = imagesRow(name, std::vector(32, size1080p), {0, 140, 640, 360},
                        networkInput({640, 640}, CV_16F, xcuda::DNN_PMODE_LETTERBOX, interpolation));
    if (interpolation == cv::INTER_LINEAR)
        row.shareRead = 1.0 / 3; // At this ratio, two rows of three have no weight.
    return row;
}

Row stretchRow(const std::string& name, const std::vector<cv::Size>& sizes, int side, int interpolation)
{
    return imagesRow(name, sizes, {0, 0, side, side},
                     networkInput({side, side}, CV_16F, xcuda::DNN_PMODE_NULL, interpolation));
}

/// As perf/peers has them.
std::vector<cv::Size> mixedSizes(int count)
{
    std::vector<cv::Size> sizes(count);
    for (int i = 0; i < count; ++i)
        sizes[i] = {200 + i * 379 % 801, 200 + i * 577 % 801};
    return sizes;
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

    Row row = blobRow("blob-boxes", size1080p, items, params);
    row.ours = [=](Frame& f, Stream& s) {
        xcuda::blobFromBoxes(f.src, boxes, tensorOf(f.dst, {count, 3, 128, 64}), params,
                             xcuda::BoxFormat::CornerAndSize, s);
    };
    return row;
}

} // namespace

std::vector<Row> blobRows()
{
    const std::vector photographs(256, cv::Size(500, 375));
    return {letterboxRow("blob-letterbox", cv::INTER_LINEAR),
            letterboxRow("blob-area", cv::INTER_AREA),
            boxesRow(),
            stretchRow("blob-same-size", std::vector(32, cv::Size(640, 640)), 640, cv::INTER_LINEAR),
            stretchRow("blob-cubic", photographs, 224, cv::INTER_CUBIC),
            stretchRow("blob-clip", photographs, 224, pillowCubic),
            stretchRow("blob-clip-mixed", mixedSizes(256), 224, pillowCubic),
            imagesRow("blob-clip-photo", {size12MP}, {-37, 0, 298, 224}, Params::clip(224))};
}

} // namespace perf
