#pragma once

#include "call.hpp"
#include "volume_job.hpp"

namespace cv::xcuda {

/// The coefficients of the cubic B-spline through a volume's voxels, and through its border. One is stored for each
/// voxel.
class Spline {
public:
    /// It has no memory yet. `borderValue` is one that the volume's depth holds.
    Spline(const Tensor& volume, const VolumeSampling& sampling, double borderValue);

    size_t bytes() const { return coefficients_.steps[0] * coefficients_.shape[0]; }
    void placeAt(uint8_t* memory) { coefficients_.data = memory; }

    /// Queues the prefilter.
    void compute(Call& call, const Tensor& volume) const;

    bool serves(const VolumeSampling& sampling, double borderValue) const;
    /// `borderValue` is for a position that is nowhere, too.
    VolumeSource source(const VolumeSampling& sampling, double borderValue) const;

private:
    Index3 borderModes_;
    double borderValue_;
    Tensor coefficients_;
};

} // namespace cv::xcuda
