#pragma once

#include "opencv2/xcudev/core/pixel.hpp"
#include "opencv2/xcudev/sample/position.hpp"

// Keeps a position that is meant to be a pixel's centre on that centre. Otherwise a neighbour would get a weight of
// 1e-16, which passes on NaN and shows beside 1e38. A `row` of an affine matrix has a factor for each axis of the
// result, and then a constant.

namespace cv::xcudev {

constexpr double floatRounding = 0x1p-21;

struct Ratio {
    int numerator = 1, denominator = 1;
};

/// The scale of a row that only scales one axis by a simple ratio, as an upscale by 3 does. For any other it is 1/1.
template <int Axes>
XCUDEV_INLINE Ratio simpleScale(const Array<double, Axes + 1>& row)
{
    constexpr int maxNumerator = 15, maxDenominator = 4096;
    double scale = 0, sum = 0;
    XCUDEV_UNROLL
    for (int i = 0; i < Axes; ++i) {
        scale = greater(scale, fabs(row[i]));
        sum += fabs(row[i]);
    }
    if (!(sum - scale <= floatRounding && scale * maxDenominator >= 1 && scale < maxNumerator))
        return {};
    const double zoom = 1 / scale;
    for (int numerator = 1; numerator <= maxNumerator; ++numerator)
        if (const double multiple = zoom * numerator; fabs(multiple - rint(multiple)) <= floatRounding * multiple)
            return {numerator, static_cast<int>(rint(multiple))};
    return {};
}

/// Undoes the rounding in a row that is meant to be exact, as in a quarter turn or a grid onto itself. It changes only
/// if every number is within a float's rounding of a multiple of 1/16, or of that over the denominator of its
/// simpleScale, and no position in a result of the given size moves by more than matrixRounding.
template <int Axes>
XCUDEV_INLINE Array<double, Axes + 1> snapped(const Array<double, Axes + 1>& row, const Array<int, Axes>& size)
{
    const double denominator = 16 * simpleScale<Axes>(row).denominator;
    Array<double, Axes + 1> exact;
    double moved = 0;
    XCUDEV_UNROLL
    for (int i = 0; i <= Axes; ++i) {
        const double numerator = rint(row[i] * denominator);
        exact[i] = denominator == 16 ? numerator / 16 : numerator / denominator; // Division is slow on a GPU.
        const double error = fabs(row[i] - exact[i]);
        // A constant is often made from the factors, as for a turn about the centre, and inherits their errors.
        if (!(error <= floatRounding * (1 + fabs(exact[i])) + (i == Axes ? 2 * moved : 0)))
            return row;
        moved += i == Axes ? error : error * size[i];
    }
    return moved <= matrixRounding ? exact : row;
}

/// Floats hold no third or fifth. With this added, a row's float offsets in a patch of the given side all have one
/// exponent, and are spaced more widely than their errors add up. So those that should be whole are rounded to whole.
template <int Axes>
XCUDEV_INLINE int offsetBias(const Array<double, Axes + 1>& row, int side)
{
    const Ratio scale = simpleScale<Axes>(row);
    if ((scale.denominator & (scale.denominator - 1)) == 0)
        return 0;
    int bias = side + side / 2;
    for (int reach = 1; reach < scale.numerator; reach *= 2)
        bias *= 2;
    return bias;
}

/// The same for a position that was worked out in doubles.
XCUDEV_INLINE double wholeIfClose(double position)
{
    return fabs(position - rint(position)) <= 0x1p-30 ? rint(position) : position;
}

} // namespace cv::xcudev
