#pragma once

#include "row.hpp"

namespace perf {

/// A row's images on the GPU, in enough copies that none is still in the L2 cache when its turn comes again.
class Workload {
public:
    explicit Workload(const Row& row);

    /// The seconds that one call takes, from events around many calls on one stream.
    double time(const FrameCall& call);

    /// The same for a device-to-device copy that moves as many bytes as the work must read and write.
    double timeCopy();

    /// How far our result is from OpenCV's on the CPU, or from the row's own reference.
    double error(const Row& row);

private:
    double timeCalls(const std::function<void(size_t copy)>& call);

    cv::Mat source_, expected_;
    std::vector<Frame> frames_;
    std::vector<std::pair<GpuMat, GpuMat>> plainCopies_;
    size_t next_ = 0;
    Stream stream_;
};

} // namespace perf
