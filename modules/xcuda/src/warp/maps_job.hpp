#pragma once

#include "runtime/execution.hpp"

namespace cv::xcuda::core {

/// Writes a matrix's positions out as maps.
struct MapsJob {
    Homography<double> matrix;
    ImageView<float> xs, ys;

    XCUDEV_INLINE void operator()(int x, int y, int /*z*/) const
    {
        const double w = matrix.w(x, y);
        const double scale = w == 1 ? 1 : 1 / w;
        xs(x, y) = static_cast<float>(matrix.x(x, y) * scale);
        ys(x, y) = static_cast<float>(matrix.y(x, y) * scale);
    }
};

void runOnCpu(const MapsJob& job, Execution& on);
void runOnGpu(const MapsJob& job, Execution& on);

} // namespace cv::xcuda::core
