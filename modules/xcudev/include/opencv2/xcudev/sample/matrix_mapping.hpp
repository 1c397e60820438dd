#pragma once

#include "opencv2/xcudev/core/items.hpp"
#include "opencv2/xcudev/sample/homography.hpp"
#include "opencv2/xcudev/sample/mapping.hpp"

namespace cv::xcudev {

/// `1 / value`. The GPU gets the same bits without the division's branch for extreme values.
XCUDEV_INLINE float reciprocalNearOne(float value)
{
#ifdef __CUDA_ARCH__
    float guess = 0;
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(guess) : "f"(value));
    return fmaf(guess, fmaf(-value, guess, 1), guess);
#else
    return 1 / value;
#endif
}

/// A homography within one patch. Floats cannot hold a position in a large image finely enough, and most GPUs are
/// slow at doubles. So doubles find a source pixel for the patch's corner, and floats the way from there.
struct MatrixPatch {
    int left, top;           ///< The patch's corner in the result.
    int originX, originY;    ///< The source pixel that offsets count from.
    Homography<float> local; ///< From a pixel of the patch to its offset.
    bool affine;             ///< Whether local.w is 1 throughout.
    bool accurate;           ///< Whether the offsets are good to 1/1000 pixel. They are not near a horizon.

    /// The position of a pixel of the result, if the patch is accurate.
    XCUDEV_INLINE Position at(int x, int y) const
    {
        const float2 away = offset(float(x - left), float(y - top));
        return {{locateNear(originX, away.x), locateNear(originY, away.y)}};
    }

    /// The offset of the pixel that lies (dx, dy) from the corner.
    XCUDEV_INLINE float2 offset(float dx, float dy) const
    {
        return affine ? affineOffset(dx, dy) : projectiveOffset(dx, dy);
    }

    XCUDEV_INLINE float2 affineOffset(float dx, float dy) const { return {local.x(dx, dy), local.y(dx, dy)}; }

    XCUDEV_INLINE float2 projectiveOffset(float dx, float dy) const
    {
        const float scale = reciprocalNearOne(local.w(dx, dy));
        return {local.x(dx, dy) * scale, local.y(dx, dy) * scale};
    }
};

/// A matrix that takes the result's pixels to the source, ready for its patches.
struct SourceMatrix {
    Homography<double> forms;
    Array<int, 2> bias; ///< See offsetBias.

    XCUDEV_INLINE static SourceMatrix of(const Homography<double>& matrix)
    {
        const auto biasOf = [&](const LinearForm<double>& form) {
            return isAffine(matrix) ? offsetBias<2>(bitCast<Array<double, 3>>(form), patchSide) : 0;
        };
        return {matrix, {{biasOf(matrix.x), biasOf(matrix.y)}}};
    }

    XCUDEV_INLINE MatrixPatch patchAt(int x, int y) const
    {
        const int left = x & -patchSide;
        const int top = y & -patchSide;
        const LinearForm<double>& w = forms.w;
        MatrixPatch patch{left, top, 0, 0, {}, isAffine(forms), false};
        const double scale = patch.affine ? 1 : 1 / w(left, top);
        const double cornerX = forms.x(left, top) * scale;
        const double cornerY = forms.y(left, top) * scale;
        if (!(fabs(cornerX) < maxOrigin && fabs(cornerY) < maxOrigin))
            return patch;

        const double originX = floor(cornerX) - bias[0];
        const double originY = floor(cornerY) - bias[1];
        patch.originX = static_cast<int>(originX);
        patch.originY = static_cast<int>(originY);
        if (patch.affine) {
            patch.local = {{float(forms.x.perX), float(forms.x.perY), 0},
                           {float(forms.y.perX), float(forms.y.perY), 0},
                           {0, 0, 1}};
        } else {
            // How the numerator of `form / w - origin` grows from the patch's corner.
            const auto steps = [&](const LinearForm<double>& form, double origin) {
                return LinearForm<float>{float(std::fma(-origin, w.perX, form.perX) * scale),
                                         float(std::fma(-origin, w.perY, form.perY) * scale), 0};
            };
            patch.local = {
                steps(forms.x, originX), steps(forms.y, originY), {float(w.perX * scale), float(w.perY * scale), 1}};
        }
        patch.local.x.constant = float(cornerX - originX);
        patch.local.y.constant = float(cornerY - originY);
        const float most = patch.affine ? maxAffineOffset : maxOffset;
        patch.accurate =
            fmaxf(change(patch.local.x), change(patch.local.y)) <= most && change(patch.local.w) <= maxChangeOfW;
        return patch;
    }

    XCUDEV_INLINE Position inDoubles(int x, int y, const Array<int, 2>& periods) const
    {
        const double w = forms.w(x, y);
        return {{locateFar(0, wholeIfClose(forms.x(x, y) / w), periods[0]),
                 locateFar(0, wholeIfClose(forms.y(x, y) / w), periods[1])}};
    }

private:
    static constexpr double maxOrigin = 1 << 30;
    // An offset is then under 2^10, and its eight or so roundings come to less than matrixRounding.
    static constexpr float maxOffset = 512;
    static constexpr float maxChangeOfW = 0.4F;
    static constexpr float maxAffineOffset = 1024; ///< With no division there are only three roundings.

    XCUDEV_INLINE static float change(const LinearForm<float>& form)
    {
        return (fabsf(form.perX) + fabsf(form.perY)) * patchSide;
    }
};

/// Its positions in one patch.
struct MatrixInPatch {
    MatrixPatch local;
    SourceMatrix matrix;
    Array<int, 2> periods;

    XCUDEV_INLINE static MatrixInPatch of(const SourceMatrix& matrix, const Patch& patch)
    {
        return {matrix.patchAt(patch.left, patch.top), matrix, patch.periods};
    }

    XCUDEV_INLINE Position operator()(int x, int y) const
    {
        return local.accurate ? local.at(x, y) : matrix.inDoubles(x, y, periods);
    }
    XCUDEV_INLINE Position quick(int x, int y) const { return nowhereUnless(local.accurate, local.at(x, y)); }
};

/// Positions from a matrix for all items, or one for each.
struct MatrixMapping {
    PerItem<SourceMatrix> matrices;

    XCUDEV_INLINE MatrixInPatch forPatch(const Patch& patch) const
    {
        return MatrixInPatch::of(matrices.forItem(patch.item), patch);
    }
};

} // namespace cv::xcudev
