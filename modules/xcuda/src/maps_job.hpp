#pragma once

#include "opencv2/xcudev/mapping.hpp"

namespace cv::xcuda {

/// Writes a matrix's positions out as maps.
struct MapsJob {
    xcudev::Homography<double> matrix;
    xcudev::ImageView<float> xs, ys;

    XCUDEV_INLINE void operator()(int x, int y, int /*z*/) const
    {
        const double w = matrix.w(x, y);
        const double scale = w == 1 ? 1 : 1 / w;
        xs(x, y) = static_cast<float>(matrix.x(x, y) * scale);
        ys(x, y) = static_cast<float>(matrix.y(x, y) * scale);
    }
};

void runOnCpu(const MapsJob& job);
void runOnGpu(const MapsJob& job, cudaStream_t stream);

} // namespace cv::xcuda
