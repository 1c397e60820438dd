#pragma once

#include "opencv2/xcudev/image_view.hpp"
#include "opencv2/xcudev/snap.hpp"

// A mapping gives the Position in the source for a pixel of the result. `mapping.around(x, y)` prepares it for the
// patch that holds that pixel; what it returns is called with each pixel of the patch. Its `quick`, which only batches
// of pixels need, gives the same position without a branch, or one that is nowhere if the position takes more work.

namespace cv::xcudev {

/// Patches are squares of this side, on a grid that starts at the result's corner.
constexpr int patchSide = 64;

/// `perX * x + perY * y + constant`.
template <class T>
struct LinearForm {
    T perX, perY, constant;

    XCUDEV_INLINE T operator()(T x, T y) const { return std::fma(perX, x, std::fma(perY, y, constant)); }
};

/// A 3x3 matrix, a row a form.
template <class T>
struct Homography {
    LinearForm<T> x, y, w;
};

/// The matrix for a result of the given size, with each row `snapped` if it is affine but for rounding.
XCUDEV_INLINE Homography<double> snapped(const Homography<double>& matrix, int width, int height)
{
    const LinearForm<double>& w = matrix.w;
    const auto reach = [&](const LinearForm<double>& form, double constant) {
        return (fabs(form.perX) * width + fabs(form.perY) * height + fabs(constant)) / fabs(w.constant);
    };
    const double farthest = reach(matrix.x, matrix.x.constant) + reach(matrix.y, matrix.y.constant);
    if (!(reach(w, 0) * (farthest + 1) <= matrixRounding / 8))
        return matrix;

    const auto affine = [&](const LinearForm<double>& form) {
        const Array<double, 3> row{{form.perX / w.constant, form.perY / w.constant, form.constant / w.constant}};
        return bitCast<LinearForm<double>>(snapped<2>(row, {{width, height}}));
    };
    return {affine(matrix.x), affine(matrix.y), {0, 0, 1}};
}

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

/// Positions from a matrix that takes the result's pixels to the source.
class MatrixMapping {
public:
    MatrixMapping() = default;

    XCUDEV_INLINE MatrixMapping(const Homography<double>& matrix, Periods periods = {})
        : matrix_(matrix), periods_(periods),
          affine_(matrix.w.perX == 0 && matrix.w.perY == 0 && matrix.w.constant == 1), steps_{{float(matrix.x.perX),
                                                                                               float(matrix.x.perY), 0},
                                                                                              {float(matrix.y.perX),
                                                                                               float(matrix.y.perY), 0},
                                                                                              {0, 0, 1}},
          shortSteps_(change(steps_.x) <= maxAffineOffset && change(steps_.y) <= maxAffineOffset),
          biasX_(biasOf(matrix.x)), biasY_(biasOf(matrix.y))
    {
    }

    XCUDEV_INLINE const Homography<double>& matrix() const { return matrix_; }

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
        MatrixPatch patch{x & -patchSide, y & -patchSide, 0, 0, steps_, affine_, shortSteps_};
        const double scale = affine_ ? 1 : 1 / matrix_.w(patch.left, patch.top);
        const double cornerX = matrix_.x(patch.left, patch.top) * scale;
        const double cornerY = matrix_.y(patch.left, patch.top) * scale;
        if (!(fabs(cornerX) < maxOrigin && fabs(cornerY) < maxOrigin))
            return {patch.left, patch.top, 0, 0, steps_, affine_, false};

        const double originX = floor(cornerX) - biasX_;
        const double originY = floor(cornerY) - biasY_;
        patch.originX = static_cast<int>(originX);
        patch.originY = static_cast<int>(originY);
        if (!affine_) {
            patch.local = {localSteps(matrix_.x, originX, scale),
                           localSteps(matrix_.y, originY, scale),
                           {float(matrix_.w.perX * scale), float(matrix_.w.perY * scale), 1}};
            patch.accurate = change(patch.local.x) <= maxOffset && change(patch.local.y) <= maxOffset &&
                             change(patch.local.w) <= maxChangeOfW;
        }
        patch.local.x.constant = float(cornerX - originX);
        patch.local.y.constant = float(cornerY - originY);
        return patch;
    }

    XCUDEV_RARE Position inDoubles(int x, int y) const
    {
        const double w = matrix_.w(x, y);
        return {locateFar(0, wholeIfClose(matrix_.x(x, y) / w), periods_.x),
                locateFar(0, wholeIfClose(matrix_.y(x, y) / w), periods_.y)};
    }

private:
    static constexpr double maxOrigin = 1 << 30;
    // An offset is then under 2^10, and its eight or so roundings come to less than matrixRounding.
    static constexpr float maxOffset = 512;
    static constexpr float maxChangeOfW = 0.4F;
    static constexpr float maxAffineOffset = 1024; ///< With no division there are only three roundings.

    /// How the numerator of `form / w - origin` grows from the patch's corner.
    XCUDEV_INLINE LinearForm<float> localSteps(const LinearForm<double>& form, double origin, double scale) const
    {
        return {float(std::fma(-origin, matrix_.w.perX, form.perX) * scale),
                float(std::fma(-origin, matrix_.w.perY, form.perY) * scale), 0};
    }

    XCUDEV_INLINE static float change(const LinearForm<float>& form)
    {
        return (fabsf(form.perX) + fabsf(form.perY)) * patchSide;
    }

    XCUDEV_INLINE int biasOf(const LinearForm<double>& form) const
    {
        return affine_ ? offsetBias<2>(bitCast<Array<double, 3>>(form), patchSide) : 0;
    }

    Homography<double> matrix_;
    Periods periods_;
    // What all patches of an affine matrix have in common.
    bool affine_;
    Homography<float> steps_;
    bool shortSteps_;
    int biasX_, biasY_;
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
