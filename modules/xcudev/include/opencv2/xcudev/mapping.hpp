#pragma once

#include "opencv2/xcudev/image_view.hpp"
#include "opencv2/xcudev/position.hpp"

// A mapping gives the Position in the source for a pixel of the result. `mapping.around(x, y)` prepares it for the
// patch that holds that pixel; what it returns is called with each pixel of the patch. Its `quick` gives the same
// position without a branch, or one that is nowhere if the position takes more work.

namespace cv::xcudev {

/// Patches are squares of this side, on a grid that starts at the result's corner.
constexpr int patchSide = 64;

/// `perX * x + perY * y + constant`.
template <class T>
struct LinearForm {
    T perX, perY, constant;

    XCUDEV_INLINE T operator()(T x, T y) const { return std::fma(perY, y, std::fma(perX, x, constant)); }
};

/// A 3x3 matrix, a row a form.
template <class T>
struct Homography {
    LinearForm<T> x, y, w;
};

/// A homography within one patch. Floats cannot hold a position in a large image finely enough, and most GPUs are
/// slow at doubles. So doubles find a source pixel for the patch's corner, and floats the way from there.
struct MatrixPatch {
    int left, top;           ///< The patch's corner in the result.
    int originX, originY;    ///< The source pixel that offsets count from.
    Homography<float> local; ///< From a pixel of the patch to its offset.
    bool affine;             ///< Whether local.w is 1 throughout.
    bool accurate;           ///< Whether the offsets are good to 1/1000 pixel. They are not near a horizon.

    /// The offset of the pixel that lies (dx, dy) from the corner.
    template <bool KnownAffine = false>
    XCUDEV_INLINE float2 offset(float dx, float dy) const
    {
        if (KnownAffine || affine)
            return {local.x(dx, dy), local.y(dx, dy)};
        const float scale = 1 / local.w(dx, dy);
        return {local.x(dx, dy) * scale, local.y(dx, dy) * scale};
    }
};

/// Positions from a matrix that takes the result's pixels to the source.
struct MatrixMapping {
    Homography<double> matrix;
    Periods periods;

    struct Around {
        const MatrixMapping& mapping;
        MatrixPatch patch;

        XCUDEV_INLINE Position operator()(int x, int y) const
        {
            return patch.accurate ? quick(x, y) : mapping.inDoubles(x, y);
        }

        XCUDEV_INLINE Position quick(int x, int y) const
        {
            const float2 offset = patch.offset(float(x - patch.left), float(y - patch.top));
            return Position{locateNear(patch.originX, offset.x), locateNear(patch.originY, offset.y)}.onlyIf(
                patch.accurate);
        }
    };

    XCUDEV_INLINE Around around(int x, int y) const { return {*this, patchAt(x, y)}; }

    XCUDEV_INLINE MatrixPatch patchAt(int x, int y) const
    {
        MatrixPatch patch{};
        patch.left = x - x % patchSide;
        patch.top = y - y % patchSide;
        const double w = matrix.w(patch.left, patch.top);
        const double scale = w == 1 ? 1 : 1 / w;
        const double cornerX = matrix.x(patch.left, patch.top) * scale;
        const double cornerY = matrix.y(patch.left, patch.top) * scale;
        if (!(fabs(cornerX) < maxOrigin && fabs(cornerY) < maxOrigin))
            return patch;

        patch.originX = static_cast<int>(floor(cornerX));
        patch.originY = static_cast<int>(floor(cornerY));
        patch.local = {localForm(matrix.x, cornerX, scale),
                       localForm(matrix.y, cornerY, scale),
                       {float(matrix.w.perX * scale), float(matrix.w.perY * scale), 1}};
        patch.affine = change(patch.local.w) == 0;
        patch.accurate = change(patch.local.x) <= maxOffset && change(patch.local.y) <= maxOffset &&
                         change(patch.local.w) <= maxChangeOfW;
        return patch;
    }

    XCUDEV_RARE Position inDoubles(int x, int y) const
    {
        const double w = matrix.w(x, y);
        return {locateFar(0, matrix.x(x, y) / w, periods.x), locateFar(0, matrix.y(x, y) / w, periods.y)};
    }

private:
    static constexpr double maxOrigin = 1 << 30;
    // An offset is then under 2^10, and its eight or so roundings come to less than matrixRounding.
    static constexpr float maxOffset = 512;
    static constexpr float maxChangeOfW = 0.4F;

    /// The numerator of `form / w - floor(corner)`, counted from the patch's corner.
    XCUDEV_INLINE LinearForm<float> localForm(const LinearForm<double>& form, double corner, double scale) const
    {
        const double origin = floor(corner);
        return {float(std::fma(-origin, matrix.w.perX, form.perX) * scale),
                float(std::fma(-origin, matrix.w.perY, form.perY) * scale), float(corner - origin)};
    }

    XCUDEV_INLINE static float change(const LinearForm<float>& form)
    {
        return (fabsf(form.perX) + fabsf(form.perY)) * patchSide;
    }
};

/// Positions from an image of x and an image of y.
struct MapMapping {
    ChannelView<const float> xs, ys;
    bool relative; ///< Whether they count from the pixel's own place.
    Periods periods;

    XCUDEV_INLINE const MapMapping& around(int /*x*/, int /*y*/) const { return *this; }

    XCUDEV_INLINE Position operator()(int x, int y) const
    {
        return {locate(relative ? x : 0, xs(x, y)[0], periods.x), locate(relative ? y : 0, ys(x, y)[0], periods.y)};
    }

    XCUDEV_INLINE Position quick(int x, int y) const
    {
        const float2 offset{xs(x, y)[0], ys(x, y)[0]};
        return Position{locateNear(relative ? x : 0, offset.x), locateNear(relative ? y : 0, offset.y)}.onlyIf(
            fabsf(offset.x) < nearLimit && fabsf(offset.y) < nearLimit);
    }
};

} // namespace cv::xcudev
