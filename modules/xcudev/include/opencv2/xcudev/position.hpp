#pragma once

#include "opencv2/xcudev/common.hpp"

#include <climits>
#include <cmath>

namespace cv::xcudev {

/// A place along one axis, where integers are pixel centres. Split in two, it is as fine at pixel 2^24 as at 0.
struct Coordinate {
    int cell;       ///< The pixel at or before it.
    float fraction; ///< From 0 to 1.

    /// The cell of a coordinate that was NaN or infinite.
    static constexpr int nowhere = INT_MIN / 4 * 3;

    XCUDEV_INLINE bool liesIn(int size) const { return cell >= 0 && cell + (fraction > 0 ? 1 : 0) < size; }
};

/// The same place for the texture unit, which has pixel centres at halves.
XCUDEV_INLINE float textureCoordinate(Coordinate c)
{
    return static_cast<float>(c.cell) + (c.fraction + 0.5F);
}

struct Position {
    Coordinate x, y;

    XCUDEV_INLINE bool isNowhere() const { return x.cell == Coordinate::nowhere || y.cell == Coordinate::nowhere; }

    /// Whether it lies between the first and the last pixel centre of an image.
    XCUDEV_INLINE bool liesIn(int width, int height) const { return x.liesIn(width) && y.liesIn(height); }

    XCUDEV_INLINE Position onlyIf(bool valid) const { return {{valid ? x.cell : Coordinate::nowhere, x.fraction}, y}; }
};

/// The borderPeriod of each axis. With it, a coordinate too large for an int keeps its phase.
struct Periods {
    int x, y;
};

/// The largest offset that locateNear takes.
constexpr float nearLimit = 1 << 22;

/// The coordinate `origin + offset`.
XCUDEV_INLINE Coordinate locateNear(int origin, float offset)
{
#ifdef __CUDA_ARCH__
    // Adding 1.5 * 2^23 and rounding down leaves the floor in the mantissa, faster than a conversion would.
    constexpr float bias = 3 << 22;
    const float biased = __fadd_rd(offset, bias);
    return {origin + (__float_as_int(biased) - __float_as_int(bias)), offset - (biased - bias)};
#else
    const int whole = cvFloor(offset);
    return {origin + whole, offset - static_cast<float>(whole)};
#endif
}

/// The coordinate `origin + offset` for any offset. One that is out of range moves to where the border looks the same.
XCUDEV_RARE inline Coordinate locateFar(int origin, double offset, int period)
{
    constexpr double farLimit = 1 << 30;
    if (!(fabs(offset) < HUGE_VAL))
        return {Coordinate::nowhere, 0};
    if (fabs(offset) > farLimit)
        offset = period > 0 ? fmod(offset, double(period)) : copysign(farLimit, offset);
    const double whole = floor(offset);
    return {origin + static_cast<int>(whole), static_cast<float>(offset - whole)};
}

XCUDEV_INLINE Coordinate locate(int origin, float offset, int period)
{
    return fabsf(offset) < nearLimit ? locateNear(origin, offset) : locateFar(origin, offset, period);
}

} // namespace cv::xcudev
