#pragma once

#include "opencv2/xcudev/core/pixel.hpp"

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

/// A place in an image or a volume: x, y and perhaps z.
template <int Dims, class Real = float>
using PositionIn = Array<BasicCoordinate<Real>, Dims>;

using Position = PositionIn<2>;

template <int Dims, class Real>
XCUDEV_INLINE bool isNowhere(const PositionIn<Dims, Real>& at)
{
    bool nowhere = false;
    XCUDEV_UNROLL
    for (int axis = 0; axis < Dims; ++axis)
        nowhere |= at[axis].cell == Coordinate::nowhere;
    return nowhere;
}

XCUDEV_INLINE Position nowhereUnless(bool valid, const Position& at)
{
    return {{{valid ? at[0].cell : Coordinate::nowhere, at[0].fraction}, at[1]}};
}

/// The most that rounding moves a position that comes from a matrix.
constexpr float matrixRounding = 0x1p-11F;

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
    const int whole = static_cast<int>(floorf(offset));
    const float nearest = offset - static_cast<float>(whole);
    return {origin + whole, nearest + static_cast<float>(whole) > offset ? nearest - 0x1p-24F : nearest};
#endif
}

/// The coordinate `origin + offset` for any offset. One that is too large for an int moves to where the border looks
/// the same, by its borderPeriod.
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

/// What the numbers in a map count from.
enum class MapKind {
    Absolute,
    Relative,  ///< The pixel's own place.
    Normalized ///< The source's outer edge, with 1 at the other.
};

/// The coordinate that a map's number stands for, at pixel `own` of the result.
template <class Real = float>
XCUDEV_INLINE BasicCoordinate<Real> locateMapped(MapKind kind, int own, float given, int size, int period)
{
    const int origin = kind == MapKind::Relative ? own : 0;
    const bool normalized = kind == MapKind::Normalized;
    if constexpr (std::is_same_v<Real, float>)
        return normalized ? locateNormalized(given, size, period) : locate(origin, given, period);
    else
        return locateFar<Real>(origin, normalized ? double(given) * size - 0.5 : given, period);
}

} // namespace cv::xcudev
