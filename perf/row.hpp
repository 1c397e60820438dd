#pragma once

#include <opencv2/core/cuda.hpp>
#include <opencv2/xcuda.hpp>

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

/// The images of one call.
struct Frame {
    GpuMat src, dst;
    std::vector<GpuMat> maps;
};

struct Contender {
    std::string name;
    std::function<void(Frame&, Stream&)> call;
};

/// One piece of work on the scoreboard.
struct Row {
    std::string name;
    cv::Size size;
    int type = 0;
    cv::Rect roi;                               ///< The part of the source to take; all of it if empty.
    std::function<std::vector<cv::Mat>()> maps; ///< Optional.

    std::function<cv::Mat(const cv::Mat& src)> onCpu; ///< OpenCV's result, which ours is checked against.
    double tolerance = 0;

    std::function<void(Frame&, Stream&)> ours;
    std::vector<Contender> peers;
};

inline Row rowOf(const std::string& name, cv::Size size, int type)
{
    Row row;
    row.name = name;
    row.size = size;
    row.type = type;
    return row;
}

std::vector<Row> toneRows();
std::vector<Row> resizeRows();
std::vector<Row> warpRows();

} // namespace perf
