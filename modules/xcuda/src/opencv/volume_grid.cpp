#include "opencv/call.hpp"
#include "opencv2/xcuda/volume.hpp"

namespace cv::xcuda {
namespace {

void requireAffine(const Matx44d& matrix, const char* name)
{
    if (!checkRange(matrix) || matrix.row(3) != Matx14d(0, 0, 0, 1) || determinant(matrix.get_minor<3, 3>(0, 0)) == 0)
        core::reject(name, "not an affine transform with an inverse",
                     "finite, invertible and end in the row 0, 0, 0, 1");
}

} // namespace

Vec3d VolumeGrid::spacing() const
{
    const auto along = [&](int axis) { return norm(indexToWorld.get_minor<3, 1>(0, axis)); };
    return {along(0), along(1), along(2)};
}

VolumeGrid VolumeGrid::withSpacing(Vec3d wanted) const
{
    return Call::checking("xcuda::VolumeGrid::withSpacing", [&] {
        requireAffine(indexToWorld, "indexToWorld");
        core::requireShape({size[2], size[1], size[0]}, {}, "size");

        VolumeGrid grid;
        Matx44d newToOld = Matx44d::eye();
        for (int axis = 0; axis < 3; ++axis) {
            core::requirePositive(wanted[axis], "the spacing");
            const double step = wanted[axis] / spacing()[axis];
            const double count = std::max(std::round(size[axis] / step), 1.0);
            if (count > core::maxSide)
                core::reject("the spacing", core::toText(wanted[axis]),
                             format("one that gives at most %d voxels a side", core::maxSide));
            grid.size[axis] = static_cast<int>(count);
            newToOld(axis, axis) = step;
            newToOld(axis, 3) = (size[axis] - 1 - (count - 1) * step) / 2;
        }
        grid.indexToWorld = indexToWorld * newToOld;
        return grid;
    });
}

Matx34d voxelMatrix(const Matx44d& srcIndexToWorld, const Matx44d& dstIndexToWorld, const Matx44d& transform)
{
    return Call::checking("xcuda::voxelMatrix", [&]() -> Matx34d {
        requireAffine(srcIndexToWorld, "srcIndexToWorld");
        requireAffine(dstIndexToWorld, "dstIndexToWorld");
        requireAffine(transform, "transform");

        Matx34d toWorld = (transform * srcIndexToWorld).get_minor<3, 4>(0, 0);
        for (int axis = 0; axis < 3; ++axis)
            toWorld(axis, 3) -= dstIndexToWorld(axis, 3);
        return dstIndexToWorld.get_minor<3, 3>(0, 0).inv() * toWorld;
    });
}

} // namespace cv::xcuda
