#pragma once

#include "opencv2/xcudev/pixel.hpp"
#include "opencv2/xcudev/position.hpp"

namespace cv::xcudev {

/// Undoes the rounding in a row of an affine matrix that is meant to be exact, as in a quarter turn or a grid onto
/// itself. Otherwise a neighbour would get a weight of 1e-16, which passes on NaN and shows beside 1e38.
///
/// `row` has a factor for each axis of a result of the given size, and then a constant. It changes only if every number
/// is within a float's rounding of a multiple of 1/16, and no position moves by more than matrixRounding.
template <int Axes>
XCUDEV_INLINE Array<double, Axes + 1> snapped(const Array<double, Axes + 1>& row, const Array<int, Axes>& size)
{
    constexpr double floatRounding = 0x1p-21;
    Array<double, Axes + 1> exact;
    bool close = true;
    double moved = 0;
    XCUDEV_UNROLL
    for (int i = 0; i <= Axes; ++i) {
        exact[i] = rint(row[i] * 16) / 16;
        const double error = fabs(row[i] - exact[i]);
        // A constant is often made from the factors, as for a turn about the centre, and inherits their errors.
        close &= error <= floatRounding * (1 + fabs(exact[i])) + (i == Axes ? 2 * moved : 0);
        moved += i == Axes ? error : error * size[i];
    }
    return close && moved <= matrixRounding ? exact : row;
}

} // namespace cv::xcudev
