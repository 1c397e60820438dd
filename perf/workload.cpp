#include "workload.hpp"

#include "timing.hpp"

#include <opencv2/core/cuda_stream_accessor.hpp>
#include <opencv2/xcudev/gpu_mat.hpp>

namespace perf {
namespace {

constexpr int timedCalls = 40;
constexpr size_t pageBytes = 4096;
constexpr size_t cachesToRotateThrough = 8;

size_t bytesOf(const cv::Mat& image)
{
    return image.total() * image.elemSize();
}

cv::Mat noise(cv::Size size, int type)
{
    cv::Mat image(size, type);
    cv::parallel_for_(
        {0, size.height},
        [&](const cv::Range& rows) {
            const int depth = image.depth();
            cv::RNG(cv::RNG(rows.start + 1).next())
                .fill(image.rowRange(rows).reshape(1), cv::RNG::UNIFORM, depth == CV_16S ? -2048 : 0,
                      depth == CV_8U    ? 256
                      : depth == CV_16U ? 65536
                      : depth == CV_16S ? 2048
                                        : 1);
        },
        16);
    return image;
}

} // namespace

Workload::Workload(const Row& row)
{
    const cv::Mat whole = noise(row.size, row.type);
    const cv::Rect roi = row.roi.empty() ? cv::Rect({}, row.size) : row.roi;
    const std::vector<cv::Mat> maps = row.maps ? row.maps() : std::vector<cv::Mat>();
    source_ = whole(roi);
    expected_ = row.onCpu ? row.onCpu(source_) : cv::Mat(row.resultSize, row.resultType);

    auto bytes = size_t(double(bytesOf(source_)) * row.shareRead) + bytesOf(expected_);
    for (const cv::Mat& map : maps)
        bytes += bytesOf(map);
    // Rounded down to whole pages: the driver copies other lengths more slowly, which would flatter us.
    const cv::Size half(int(bytes / 2 / pageBytes * pageBytes), 1);

    const GpuMat uploaded(whole);
    const size_t copies =
        row.copies != 0 ? row.copies : cachesToRotateThrough * cv::cuda::DeviceInfo().l2CacheSize() / bytes + 2;
    for (size_t i = 0; i < copies; ++i) {
        // Tensors have no padding, as those of PyTorch and TensorRT have none.
        const GpuMat result = row.onCpu ? GpuMat(expected_.size(), expected_.type())
                                        : cv::cuda::createContinuous(expected_.size(), expected_.type());
        frames_.push_back({uploaded.clone()(roi), result, std::vector<GpuMat>(maps.begin(), maps.end()), {}});
        if (row.prepare)
            row.prepare(frames_.back());
        plainCopies_.emplace_back(GpuMat(half, CV_8U, cv::Scalar(1)), GpuMat(half, CV_8U));
    }
}

double Workload::timeCalls(const std::function<void(size_t)>& call)
{
    return secondsPerCall(stream_, timedCalls, [&] { call(next_++ % frames_.size()); });
}

double Workload::time(const FrameCall& call)
{
    return timeCalls([&](size_t copy) { call(frames_[copy], stream_); });
}

double Workload::timeCopy()
{
    return timeCalls([&](size_t copy) {
        const auto& [from, to] = plainCopies_[copy];
        cv::xcudev::checkCuda(cudaMemcpyAsync(to.data, from.data, from.cols, cudaMemcpyDeviceToDevice,
                                              cv::cuda::StreamAccessor::getStream(stream_)));
    });
}

double Workload::error(const Row& row)
{
    Frame& frame = frames_.front();
    cv::xcudev::checkCuda(
        cudaMemset2D(frame.dst.data, frame.dst.step, 0x55, frame.dst.cols * frame.dst.elemSize(), frame.dst.rows));
    cv::xcudev::checkCuda(cudaDeviceSynchronize());
    row.ours(frame, stream_);
    stream_.waitForCompletion();
    const cv::Mat result(frame.dst);
    if (row.error)
        return row.error(source_, result);
    return cv::checkRange(result) ? cv::norm(result, expected_, cv::NORM_INF) : HUGE_VAL;
}

} // namespace perf
