#include "cliffs.hpp"
#include "row.hpp"
#include "timing.hpp"

#include <chrono>

namespace perf {
namespace {

constexpr double mostExtraMicroseconds = 2;

struct SmallCall {
    const char* name;
    std::function<void()> queue;
};

/// The wall time of queuing a call, in runs too short to fill the stream.
double microsecondsToQueue(const std::function<void()>& queue, Stream& stream)
{
    constexpr int calls = 50;
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < calls; ++i)
        queue();
    const std::chrono::duration<double, std::micro> elapsed = std::chrono::steady_clock::now() - start;
    stream.waitForCompletion();
    return elapsed.count() / calls;
}

/// Small inputs of each kind, and the calls that take them.
class SmallCalls {
public:
    explicit SmallCalls(Stream& stream) : stream_(stream) { blobParams_.size = smaller; }

    std::vector<SmallCall> all()
    {
        return {
            {"brighten", [this] { xcuda::brighten(image_, same_, 50, stream_); }},
            {"LUT, device table", [this] { xcuda::LUT(image_, deviceTable_, same_, stream_); }},
            {"LUT, host table", [this] { xcuda::LUT(image_, table_, same_, stream_); }},
            {"gammaCorrect", [this] { xcuda::gammaCorrect(image_, same_, 2.2, -1, stream_); }},
            {"resize, linear", [this] { xcuda::resize(image_, small_, smaller, 0, 0, cv::INTER_LINEAR, stream_); }},
            {"resize, area", [this] { xcuda::resize(image_, small_, smaller, 0, 0, cv::INTER_AREA, stream_); }},
            {"warpAffine",
             [this] { xcuda::warpAffine(image_, same_, cv::Matx23d::eye(), size, cv::INTER_LINEAR, 0, {}, stream_); }},
            {"warpPerspective",
             [this] {
                 xcuda::warpPerspective(image_, same_, cv::Matx33d::eye(), size, cv::INTER_LINEAR, 0, {}, stream_);
             }},
            {"remap", [this] { xcuda::remap(image_, same_, map_, map_, cv::INTER_LINEAR, 0, {}, stream_); }},
            {"blobFromImages", [this] { xcuda::blobFromImages(image_, blob_, blobParams_, stream_); }},
            {"warpAffine3D",
             [this] {
                 xcuda::warpAffine3D(volume_, voxels_, cv::Matx34d::eye(), {}, cv::INTER_LINEAR, 0, {}, stream_);
             }},
            {"resize3D",
             [this] {
                 xcuda::resize3D(volume_, voxels_, {9, 9, 9}, cv::INTER_LINEAR, stream_);
             }},
            {"demodulate", [this] {
                 xcuda::demodulate(map_, iq_, {20e6, 0, 5e6}, 0, 1, stream_);
             }}};
    }

private:
    static inline const cv::Size size{64, 64};
    static inline const cv::Size smaller{48, 48};

    Stream& stream_;
    GpuMat image_{size, CV_8UC3, cv::Scalar()};
    GpuMat map_{size, CV_32F, cv::Scalar()};
    cv::Mat table_{1, 256, CV_8U, cv::Scalar()};
    GpuMat deviceTable_{table_};
    cv::cuda::GpuMatND volume_ = tensorOf(map_, {8, 8, 64});
    xcuda::Image2BlobParams blobParams_;
    GpuMat same_, small_, iq_;
    cv::cuda::GpuMatND blob_, voxels_;
};

} // namespace

bool timeHost(std::ostream& out)
{
    constexpr int runs = 101;
    Stream stream;
    SmallCalls calls(stream);
    bool holds = true;
    for (const SmallCall& call : calls.all()) {
        std::vector<double> empty;
        std::vector<double> extra;
        for (int run = 0; run < runs; ++run) {
            empty.push_back(microsecondsToQueue([&] { launchNothing(stream); }, stream));
            extra.push_back(microsecondsToQueue(call.queue, stream) - empty.back());
        }
        out << cv::format("%-20s %5.2f us more than an empty launch's %.2f\n", call.name, medianOf(extra),
                          medianOf(empty));
        holds &= medianOf(extra) <= mostExtraMicroseconds;
    }
    return holds;
}

} // namespace perf
