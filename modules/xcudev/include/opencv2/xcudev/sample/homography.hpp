#pragma once

#include "opencv2/xcudev/sample/snap.hpp"

namespace cv::xcudev {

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

XCUDEV_INLINE bool isAffine(const Homography<double>& matrix)
{
    return matrix.w.perX == 0 && matrix.w.perY == 0 && matrix.w.constant == 1;
}

/// The matrix for a result of the given size, with each row `snapped` if it is affine but for rounding.
XCUDEV_INLINE Homography<double> snapped(const Homography<double>& matrix, int width, int height)
{
    const auto row = [&](const LinearForm<double>& form) {
        return bitCast<LinearForm<double>>(snapped<2>(bitCast<Array<double, 3>>(form), {{width, height}}));
    };
    if (isAffine(matrix))
        return {row(matrix.x), row(matrix.y), matrix.w};

    const LinearForm<double>& w = matrix.w;
    const auto reach = [&](const LinearForm<double>& form, double constant) {
        return (fabs(form.perX) * width + fabs(form.perY) * height + fabs(constant)) / fabs(w.constant);
    };
    const double farthest = reach(matrix.x, matrix.x.constant) + reach(matrix.y, matrix.y.constant);
    if (!(reach(w, 0) * (farthest + 1) <= matrixRounding / 8))
        return matrix;
    const auto divided = [&](const LinearForm<double>& form) {
        return LinearForm<double>{form.perX / w.constant, form.perY / w.constant, form.constant / w.constant};
    };
    return {row(divided(matrix.x)), row(divided(matrix.y)), {0, 0, 1}};
}

/// By cofactors. It is not finite if there is none.
XCUDEV_INLINE Homography<double> inverted(const Homography<double>& matrix)
{
    if (isAffine(matrix)) {
        const LinearForm<double>& x = matrix.x;
        const LinearForm<double>& y = matrix.y;
        const double scale = 1 / (x.perX * y.perY - x.perY * y.perX);
        return {{y.perY * scale, -x.perY * scale, (x.perY * y.constant - x.constant * y.perY) * scale},
                {-y.perX * scale, x.perX * scale, (x.constant * y.perX - x.perX * y.constant) * scale},
                matrix.w};
    }
    const auto m = bitCast<Array<Array<double, 3>, 3>>(matrix);
    const auto cofactor = [&](int row, int column) {
        const auto at = [&](int down, int across) { return m[(row + down) % 3][(column + across) % 3]; };
        return at(1, 1) * at(2, 2) - at(1, 2) * at(2, 1);
    };
    const double determinant = m[0][0] * cofactor(0, 0) + m[0][1] * cofactor(0, 1) + m[0][2] * cofactor(0, 2);
    Array<double, 9> inverse;
    XCUDEV_UNROLL
    for (int i = 0; i < 9; ++i)
        inverse[i] = cofactor(i % 3, i / 3) / determinant;
    return bitCast<Homography<double>>(inverse);
}

} // namespace cv::xcudev
