#pragma once

#include <opencv2/core/cuda.hpp>
#include <opencv2/xcuda.hpp>

#include <any>
#include <functional>
#include <string>
#include <vector>

namespace perf {

namespace xcuda = cv::xcuda;
using cv::cuda::GpuMat;
using cv::cuda::Stream;

const cv::Size size1080p(1920, 1080);
const cv::Size size4K(3840, 2160);
const cv::Size size8K(7680, 4320);
const cv::Size size12MP(4032, 3024);

/// The images of one call.
struct Frame {
    GpuMat src, dst;
    std::vector<GpuMat> maps;
    std::any prepared; ///< What Row::prepare has made, before the timing.
};

using FrameCall = std::function<void(Frame&, Stream&)>;

struct Contender {
    std::string name;
    FrameCall call;
};

/// One piece of work on the scoreboard.
struct Row {
    std::string name;
    cv::Size size;
    int type = 0;
    cv::Size resultSize;
    int resultType = 0;
    cv::Rect roi;                               ///< The part of the source to take; all of it if empty.
    std::function<std::vector<cv::Mat>()> maps; ///< Optional.

    std::function<cv::Mat(const cv::Mat& src)> onCpu; ///< OpenCV's result, which ours is checked against.
    double tolerance = 0;

    // For work that OpenCV lacks, in place of `onCpu`. A tensor is held as one image of all its rows.
    std::function<double(const cv::Mat& src, const cv::Mat& result)> error;

    std::function<void(Frame&)> prepare; ///< Optional.
    double shareRead = 1;                ///< How much of the source the work must read.
    size_t copies = 0;                   ///< Of the images. By default, enough to fill the cache several times.

    FrameCall ours;
    std::vector<Contender> peers;
};

inline Row rowOf(const std::string& name, cv::Size size, int type)
{
    Row row;
    row.name = name;
    row.size = row.resultSize = size;
    row.type = row.resultType = type;
    return row;
}

/// An image of stacked rows as the tensor that they belong to.
inline cv::cuda::GpuMatND tensorOf(const GpuMat& rows, const std::vector<int>& shape)
{
    std::vector<size_t> steps(shape.size() - 1, rows.step);
    for (size_t i = steps.size() - 1; i > 0; --i)
        steps[i - 1] = steps[i] * shape[i];
    return {cv::cuda::GpuMatND::SizeArray(shape.data(), shape.data() + shape.size()), rows.type(), rows.data, steps};
}

/// Whether cv::cuda resamples a type.
inline bool cudaTakes(int type)
{
    return CV_MAT_CN(type) != 2 && CV_MAT_DEPTH(type) != CV_16F;
}

/// By OpenCV; an antialiased cubic or Lanczos3 of bytes by the reference's model of Pillow.
cv::Mat resizedOnCpu(const cv::Mat& src, cv::Size size, int interpolation);

// Kinds of work, which the scoreboard and the sweep share.
Row gainRow(const std::string& name, int type, cv::Size size);
Row resizeRow(const std::string& name, int type, cv::Size from, cv::Size to, int interpolation);
/// Turns and scales about the centres.
Row affineRow(const std::string& name, int type, cv::Size from, cv::Size to, double degrees, double scale, int flags);
Row perspectiveRow(const std::string& name, int type, cv::Size size);
Row remapRow(const std::string& name, int type, cv::Size size);

// The scoreboard.
std::vector<Row> toneRows();
std::vector<Row> resizeRows();
std::vector<Row> warpRows();
std::vector<Row> batchRows();
std::vector<Row> blobRows();
std::vector<Row> volumeRows();
std::vector<Row> echoRows();

} // namespace perf
