#pragma once

// Volumes, in float64. Results have all slices stacked as one image.

#include "reference.hpp"

namespace reference {

enum class VolumeFilter { Nearest, Linear, Spline, Label };

struct VolumeBorder {
    cv::Vec3i modes = cv::Vec3i::all(cv::BORDER_CONSTANT);
    double value = 0; ///< With BORDER_TRANSPARENT, what the result held before.
};

/// Reads a volume at a CV_64FC3 image of positions.
Truth sampleVolume(const cv::Mat& volume, const cv::Mat& positions, VolumeFilter filter, const VolumeBorder& border);

/// Where a matrix takes each voxel of a volume of the given size.
cv::Mat positionsOf(const cv::Matx34d& matrix, cv::Vec3i size);

/// The matrix from the voxels of a resized volume to those of its source.
cv::Matx34d resizeMatrix(cv::Vec3i from, cv::Vec3i to);

/// Resizes with Filter::Area or an antialiased filter.
Truth resizeVolume(const cv::Mat& volume, cv::Vec3i size, Filter filter);

} // namespace reference
