#pragma once

#include "opencv2/xcudev/core/volume_view.hpp"
#include "opencv2/xcudev/sample/snap.hpp"

#include <algorithm>
#include <array>

// The mappings of three dimensions. `at<Real>(x, y, z)` gives the position in the source for a voxel of the result.

namespace cv::xcudev {

/// Patches are cubes of this side, on a grid that starts at the result's corner.
constexpr int cubeSide = 16;

/// A 3x4 matrix.
template <class T>
struct Affine3 {
    Array<Array<T, 4>, 3> rows;

    XCUDEV_INLINE T operator()(int axis, T x, T y, T z) const
    {
        const Array<T, 4>& row = rows[axis];
        return std::fma(row[2], z, std::fma(row[1], y, std::fma(row[0], x, row[3])));
    }
};

/// A matrix within one patch. As in MatrixPatch, doubles find a source voxel for the corner and floats the way on.
struct CubePatch {
    Index3 origin;        ///< The source voxel that offsets count from.
    Affine3<float> local; ///< From a voxel of the patch to its offset.
    bool accurate;        ///< Whether the offsets are good to 1/1000 voxel.

    /// The position of the voxel that lies (dx, dy, dz) from the corner, if the origin is at `from`.
    XCUDEV_INLINE PositionIn<3, float> at(const Index3& from, float dx, float dy, float dz) const
    {
        return {{locateNear(from[0], local(0, dx, dy, dz)), locateNear(from[1], local(1, dx, dy, dz)),
                 locateNear(from[2], local(2, dx, dy, dz))}};
    }
};

/// Positions from a matrix that takes the result's voxels to the source.
class AffineMapping3 {
public:
    /// For a result of the given size, by which the matrix is `snapped`.
    AffineMapping3(const Affine3<double>& matrix, const Index3& size, const Index3& periods) : periods_(periods)
    {
        constexpr double maxOffset = 512;
        for (int axis = 0; axis < 3; ++axis) {
            matrix_.rows[axis] = snapped(matrix.rows[axis], size);
            for (int i = 0; i < 4; ++i)
                steps_.rows[axis][i] = static_cast<float>(matrix_.rows[axis][i]);
            bias_[axis] = offsetBias<3>(matrix_.rows[axis], cubeSide);
            gentle_ &= extent(axis, {{cubeSide, cubeSide, cubeSide}}) <= maxOffset;
        }
    }

    /// Whether every position is a voxel's centre.
    bool isWhole() const
    {
        const auto numbers = bitCast<std::array<double, 12>>(matrix_);
        return std::all_of(numbers.begin(), numbers.end(), [](double number) { return number == rint(number); });
    }

    /// How far apart along an axis of the source the positions of a box of the result can be.
    double extent(int axis, const Index3& box) const
    {
        const Array<double, 4>& row = matrix_.rows[axis];
        return fabs(row[0]) * (box[0] - 1) + fabs(row[1]) * (box[1] - 1) + fabs(row[2]) * (box[2] - 1);
    }

    XCUDEV_INLINE CubePatch patchAt(int x, int y, int z) const
    {
        constexpr double maxOrigin = 1 << 29;
        CubePatch patch{{}, steps_, gentle_};
        XCUDEV_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            const double corner = matrix_(axis, x & -cubeSide, y & -cubeSide, z & -cubeSide);
            const bool near = fabs(corner) < maxOrigin;
            patch.accurate &= near;
            const double origin = floor(corner) - bias_[axis];
            patch.origin[axis] = near ? static_cast<int>(origin) : 0;
            patch.local.rows[axis][3] = static_cast<float>(corner - origin);
        }
        return patch;
    }

    template <class Real>
    XCUDEV_INLINE PositionIn<3, Real> at(int x, int y, int z) const
    {
        if constexpr (std::is_same_v<Real, float>) {
            const CubePatch patch = patchAt(x, y, z);
            if (patch.accurate)
                return patch.at(patch.origin, float(x % cubeSide), float(y % cubeSide), float(z % cubeSide));
        }
        const auto along = [&](int axis) {
            return locateFar<Real>(0, wholeIfClose(matrix_(axis, x, y, z)), periods_[axis]);
        };
        return {{along(0), along(1), along(2)}};
    }

private:
    Affine3<double> matrix_{};
    Affine3<float> steps_{};
    Index3 bias_{};
    Index3 periods_;
    bool gentle_ = true; ///< Whether the offsets within a patch are small enough for floats.
};

/// Positions from a volume of (x, y, z).
struct MapMapping3 {
    VolumeView<const Array<float, 3>> points;
    MapKind kind;
    Index3 sourceSize, periods;

    template <class Real>
    XCUDEV_INLINE PositionIn<3, Real> at(int x, int y, int z) const
    {
        const Array<float, 3> point = points(x, y, z);
        const auto along = [&](int axis, int own) {
            return locateMapped<Real>(kind, own, point[axis], sourceSize[axis], periods[axis]);
        };
        return {{along(0, x), along(1, y), along(2, z)}};
    }
};

} // namespace cv::xcudev
