#pragma once

#include "data/results.hpp"
#include "gather/gather_job.hpp"

// The checks that all warps share, whatever their source.

namespace cv::xcuda::core {

[[noreturn]] void rejectSingular(const char* name, const double* numbers, int rows, int columns);

/// A call's matrices, as they were given.
struct MatrixArguments {
    Numbers numbers;
    int rows; ///< 2 for affine matrices, and 3 for a perspective.
    bool inverse;
};

/// The matrices of a warp: checked before its results are allocated, and made a mapping after.
class Matrices {
public:
    /// `results` need no memory yet.
    Matrices(const MatrixArguments& given, const Images& results);

    /// For matrices on the host.
    const Homography<double>& first() const { return toSource_.front(); }
    Positions positions(Execution& on, Size source, const Batch& results) const;

private:
    MatrixArguments given_;
    NumberRows rows_;
    std::vector<Homography<double>> toSource_;
};

/// The maps of remap: images of (x, y), or of each. They are one for all items, or one for each.
class Maps {
public:
    /// `ys` has no items if it was not given.
    Maps(const Images& xs, const Images& ys, int items);

    /// Of the results, with no memory yet.
    Images shapes(PixelType type) const;
    Positions positions(Execution& on, const Images& results, MapKind kind) const;

private:
    Images xs_, ys_;
    int items_;
};

inline MapKind mapKindOf(int flags)
{
    return hasFlag(flags, flag::relativeMap) ? MapKind::Relative : MapKind::Absolute;
}

/// The results of a warp, with no memory yet: of `dsize`, or of their sources' sizes if that is empty.
Images warpShapes(const Images& src, Size dsize);

} // namespace cv::xcuda::core
