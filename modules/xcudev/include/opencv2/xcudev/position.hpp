#pragma once

#include "opencv2/xcudev/common.hpp"

#include <climits>
#include <cmath>

namespace cv::xcudev {

/// A place along one axis, where integers are pixel centres. Split in two, it is as fine at pixel 2^24 as at 0.
template <class Real>
struct BasicCoordinate {
    int cell;      ///< The pixel at or before it.
    Real fraction; ///< From 0 to under 1, so that the pixel at `cell` always has some weight.

    /// The cell of a coordinate that was NaN or infinite.
    static constexpr int nowhere = INT_MIN / 4 * 3;

    /// For a fraction that may have been rounded up to 1.
    XCUDEV_INLINE static BasicCoordinate carrying(int cell, Real fraction)
    {
        return fraction < 1 ? BasicCoordinate{cell, fraction} : BasicCoordinate{cell + 1, 0};
    }

    /// Whether it lies between the first and the last pixel centre, or within `slack` of them.
    XCUDEV_INLINE bool liesIn(int size, float slack) const
    {
        return cell + (fraction >= 1 - slack ? 1 : 0) >= 0 && cell + (fraction > slack ? 1 : 0) < size;
    }
};

using Coordinate = BasicCoordinate<float>;

/// The same place for the texture unit, which has pixel centres at halves.
XCUDEV_INLINE float textureCoordinate(Coordinate c)
{
    return static_cast<float>(c.cell) + (c.fraction + 0.5F);
}

struct Position {
    Coordinate x, y;

    XCUDEV_INLINE bool isNowhere() const { return x.cell == Coordinate::nowhere || y.cell == Coordinate::nowhere; }

    XCUDEV_INLINE bool liesIn(int width, int height, float slack) const
    {
        return x.liesIn(width, slack) && y.liesIn(height, slack);
    }

    XCUDEV_INLINE Position onlyIf(bool valid) const { return {{valid ? x.cell : Coordinate::nowhere, x.fraction}, y}; }
};

/// The most that rounding moves a position that comes from a matrix.
constexpr float matrixRounding = 0x1p-11F;

/// BORDER_TRANSPARENT, which stores only at positions that the source covers.
struct Transparency {
    bool applies;
    float slack; ///< A position this little outside still counts, or rounding would cost a whole edge.
};

/// xcuda::BORDER_FILL along an axis, which gives the border value past the outer edges of the outer pixels.
struct FillBorder {
    bool applies;
    float slack; ///< As in Transparency.

    template <class Real>
    XCUDEV_INLINE bool excludes(BasicCoordinate<Real> c, int size) const
    {
        return applies && !c.liesIn(size, 0.5F + slack);
    }
};

/// The borderPeriod of each axis. With it, a coordinate too large for an int keeps its phase.
struct Periods {
    int x, y;
};

/// The largest offset that locateNear takes.
constexpr float nearLimit = 1 << 22;

/// Adding 1.5 * 2^23 and rounding down leaves the floor in the mantissa, faster than a conversion would.
constexpr float floorBias = 3 << 22;
constexpr int floorBiasBits = 0x4B400000;

/// The coordinate `origin + offset`. The fraction is rounded down, which matters just below an offset of 0.
XCUDEV_INLINE Coordinate locateNear(int origin, float offset)
{
#ifdef __CUDA_ARCH__
    const float biased = __fadd_rd(offset, floorBias);
    return {origin + (__float_as_int(biased) - floorBiasBits), __fadd_rd(offset, floorBias - biased)};
#else
    const int whole = cvFloor(offset);
    const float nearest = offset - static_cast<float>(whole);
    return {origin + whole, nearest + static_cast<float>(whole) > offset ? nearest - 0x1p-24F : nearest};
#endif
}

/// The coordinate `origin + offset` for any offset. One that is out of range moves to where the border looks the same.
template <class Real = float>
XCUDEV_RARE BasicCoordinate<Real> locateFar(int origin, double offset, int period)
{
    constexpr double farLimit = 1 << 30;
    if (!(fabs(offset) < HUGE_VAL))
        return {Coordinate::nowhere, 0};
    if (fabs(offset) > farLimit)
        offset = period > 0 ? fmod(offset, double(period)) : copysign(farLimit, offset);
    const double whole = floor(offset);
    return BasicCoordinate<Real>::carrying(origin + static_cast<int>(whole), static_cast<Real>(offset - whole));
}

XCUDEV_INLINE Coordinate locate(int origin, float offset, int period)
{
    return fabsf(offset) < nearLimit ? locateNear(origin, offset) : locateFar(origin, offset, period);
}

/// As locate, for a coordinate in which 0 and 1 are the outer edges of `size` pixels.
XCUDEV_INLINE Coordinate locateNormalized(float given, int size, int period)
{
    const float pixels = given * float(size);
    if (!(fabsf(pixels) < nearLimit))
        return locateFar(0, double(given) * size - 0.5, period);
    // The FMA recovers what rounding the product lost.
    const Coordinate whole = locateNear(0, pixels);
    return locateNear(whole.cell, (whole.fraction - 0.5F) + fmaf(given, float(size), -pixels));
}

} // namespace cv::xcudev
