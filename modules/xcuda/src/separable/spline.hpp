#pragma once

#include "runtime/execution.hpp"

namespace cv::xcuda::core {

/// The coefficients of the cubic B-spline through a volume's voxels, and through its border. One is stored for each
/// voxel.
class Spline {
public:
    /// It has no memory yet. `borderValue` is one that the volume's depth holds.
    Spline(const Tensor& volume, const Index3& borderModes, double borderValue);

    size_t bytes() const { return coefficients_.steps[0] * coefficients_.shape[0]; }
    void placeAt(uint8_t* memory) { coefficients_.data = memory; }

    /// Queues the prefilter.
    void compute(Execution& on, const Tensor& volume) const;

    bool serves(const Index3& borderModes, double borderValue) const;
    const Tensor& coefficients() const { return coefficients_; }

private:
    Index3 borderModes_;
    double borderValue_;
    Tensor coefficients_;
};

} // namespace cv::xcuda::core
