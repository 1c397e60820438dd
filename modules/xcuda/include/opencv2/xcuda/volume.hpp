#pragma once

/// @file
/// Resampling of volumes. A volume is a Mat or a cuda::GpuMatND of three dimensions, stored z, y, x, with one channel
/// of 8U, 16U, 16S, 32S, 16F or 32F; the nearest filters take every depth. Points and sizes are x, y, z, and integer
/// coordinates are voxel centres. A result has the type of its source.

#include "opencv2/xcuda/texture3d.hpp"
#include "opencv2/xcuda/tone.hpp"

#include <optional>

namespace cv::xcuda {

/// A volume or a Texture3D, by reference. FROM_TEXTURE stands for a texture's own options, and for a volume it means
/// INTER_LINEAR and BORDER_FILL. INTER_HARDWARE needs a texture's CUDA array; without one the exact filter runs.
class InputVolume {
public:
    using Source = std::variant<InputTensor, const Texture3D*>;

    InputVolume(const Mat& volume) : source_(volume) {}
    InputVolume(const cuda::GpuMatND& volume) : source_(volume) {}
    InputVolume(const InputTensor& volume) : source_(volume) {}
    InputVolume(const Texture3D& texture) : source_(&texture) {}

    const Source& source() const { return source_; }

private:
    Source source_;
};

/// Resizes so that the outer edges of the two volumes meet, and repeats the voxels at the edge.
/// @param src, dst, stream The source, the result and the stream, if any.
/// @param dsize Width, height and depth.
/// @param interpolation Any filter of warpAffine3D(), INTER_NEAREST_EXACT, INTER_AREA, or a filter with
/// INTER_ANTIALIAS. The two nearest filters pick as resize() does.
CV_EXPORTS void resize3D(const InputVolume& src, const OutputTensor& dst, Vec3i dsize, int interpolation = FROM_TEXTURE,
                         StreamRef stream = {});

/// Applies an affine transform.
/// @param src, dst, stream The source, the result and the stream, if any.
/// @param M Takes voxels of `src` to those of `dst`, and must have an inverse, unless `flags` has WARP_INVERSE_MAP.
/// @param dsize Width, height and depth. If all are 0, those of `src`.
/// @param flags INTER_NEAREST, INTER_LINEAR, INTER_LINEAR | INTER_HARDWARE, INTER_BSPLINE or INTER_LABEL, perhaps with
/// WARP_INVERSE_MAP.
/// @param borderMode One of the five borders or BORDER_FILL for each axis, or BORDER_TRANSPARENT for all.
/// @param borderValue The value of BORDER_CONSTANT and BORDER_FILL, and the result at a position that is NaN or
/// infinite. For a texture it counts only if `borderMode` is given.
CV_EXPORTS void warpAffine3D(const InputVolume& src, const OutputTensor& dst, const Matx34d& M, Vec3i dsize,
                             int flags = FROM_TEXTURE, BorderModes borderMode = FROM_TEXTURE,
                             Scalar borderValue = Scalar(), StreamRef stream = {});

/// Sets each voxel of `dst` to `src` at the position in `map`, a CV_32FC3 volume of (x, y, z). With WARP_RELATIVE_MAP
/// in `interpolation` it holds displacements. All else is as for warpAffine3D().
CV_EXPORTS void remap3D(const InputVolume& src, const OutputTensor& dst, const InputTensor& map,
                        int interpolation = FROM_TEXTURE, BorderModes borderMode = FROM_TEXTURE,
                        Scalar borderValue = Scalar(), StreamRef stream = {});

/// A plane or a slab of a volume, in its voxel coordinates.
struct Slice {
    Size size;              ///< Of the image.
    Vec3d origin;           ///< Where its first pixel lies.
    Vec3d right{1, 0, 0};   ///< From a pixel to the next in its row.
    Vec3d down{0, 1, 0};    ///< From a row to the next.
    int samples = 1;        ///< Through the slab, which is centred on the plane: from 1 to 65536.
    Vec3d through{0, 0, 1}; ///< From one of those to the next.
    Projection projection = Projection::Maximum;
    std::optional<Window> window; ///< With one, the image is CV_8U.
};

/// Reads a slice into an image. The other arguments are as for warpAffine3D(). With BORDER_TRANSPARENT, samples outside
/// the volume do not count towards a projection.
CV_EXPORTS void reslice(const InputVolume& src, OutputArray dst, const Slice& slice, int interpolation = FROM_TEXTURE,
                        BorderModes borderMode = FROM_TEXTURE, Scalar borderValue = Scalar(), StreamRef stream = {});

/// Where a volume's voxels lie in the world.
struct CV_EXPORTS VolumeGrid {
    Vec3i size;
    Matx44d indexToWorld = Matx44d::eye(); ///< Takes (x, y, z, 1) to the centre of that voxel.

    /// The distance between neighbours along each axis.
    Vec3d spacing() const;

    /// A grid with the same axes and centre, which covers the same extent to the nearest voxel.
    VolumeGrid withSpacing(Vec3d wanted) const;
};

/// The matrix with which warpAffine3D() puts a volume onto another grid, after `transform` has moved it in the world.
CV_EXPORTS Matx34d voxelMatrix(const Matx44d& srcIndexToWorld, const Matx44d& dstIndexToWorld,
                               const Matx44d& transform = Matx44d::eye());

} // namespace cv::xcuda
