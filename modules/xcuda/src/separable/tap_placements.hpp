#pragma once

#include "data/resize_axis.hpp"
#include "opencv2/xcudev/sample/filter.hpp"

// A placement's `at` gives the taps of a row or column of a resize, and its `inside` moves a tap into the image.

namespace cv::xcuda::core {

struct ReplicatingPlacement {
    XCUDEV_INLINE static int inside(int index, int size) { return clampTo(index, 0, size - 1); }
};

struct NearestPlacement : ReplicatingPlacement {
    static constexpr int taps = 1;
    bool exact; ///< By pixel centres, as against by leading edges.

    XCUDEV_INLINE Taps<taps, int> at(const ResizeAxis& axis, int i) const { return {axis.nearestPixel(i, exact), {}}; }
};

template <class Filter>
struct FilterPlacement : ReplicatingPlacement {
    static constexpr int taps = Filter::taps;

    XCUDEV_INLINE static Taps<taps> at(const ResizeAxis& axis, int i)
    {
        return Filter::at(splitCoordinate(axis.centre(i)));
    }
};

/// Two taps, with the position held as a Real.
template <class Real>
struct LinearPlacement : ReplicatingPlacement {
    static constexpr int taps = 2;
    bool byOverlap; ///< INTER_AREA when no axis shrinks: weigh by how far a pixel reaches into the next one.

    XCUDEV_INLINE Taps<taps> at(const ResizeAxis& axis, int i) const
    {
        if (!byOverlap)
            return LinearFilter::at(splitCoordinate(static_cast<Real>(axis.centre(i))));
        const int cell = static_cast<int>(axis.exactEdge(i));
        const auto reach = static_cast<float>((i + 1) - (cell + 1) * axis.factor);
        return LinearFilter::at(Coordinate::carrying(cell, reach < leastFraction ? 0 : reach));
    }
};

/// INTER_LINEAR's weights on 8U: each is rounded to 11 bits on its own.
struct ByteLinearPlacement : LinearPlacement<float> {
    XCUDEV_INLINE Taps<taps, uint32_t> at(const ResizeAxis& axis, int i) const
    {
        const Taps<taps> real = LinearPlacement::at(axis, i);
        constexpr uint32_t one = 1 << 11;
        // The two need not add up to one, so it shows that the CPU drops the fraction past the last column only.
        if (axis.horizontal && real.first >= axis.srcSize - 1)
            return {real.first, {{one, 0}}};
        const auto round = [](float weight) { return static_cast<uint32_t>(rintf(weight * one)); };
        return {real.first, {{round(real.weights[0]), round(real.weights[1])}}};
    }
};

/// INTER_LINEAR_EXACT's weights: integers that sum to 2^Bits.
template <int Bits>
struct ExactLinearPlacement : ReplicatingPlacement {
    static constexpr int taps = 2;
    static constexpr int bits = Bits;

    XCUDEV_INLINE static Taps<taps, int> at(const ResizeAxis& axis, int i)
    {
        const double centre = axis.centre(i);
        const double cell = floor(centre);
        const int second = static_cast<int>(rint((centre - cell) * (1 << bits)));
        return {static_cast<int>(cell), {{(1 << bits) - second, second}}};
    }
};

struct PyramidDownPlacement {
    static constexpr int taps = 5;
    static constexpr int bits = 4;

    XCUDEV_INLINE static Taps<taps, int> at(const ResizeAxis& /*axis*/, int i)
    {
        return {2 * i - 2, {{1, 4, 6, 4, 1}}};
    }

    /// BORDER_REFLECT_101, for taps at most two pixels out.
    XCUDEV_INLINE static int inside(int index, int size)
    {
        const int reflected = abs(index);
        return size == 1 ? 0 : lesser(reflected, abs(2 * size - 2 - reflected));
    }
};

/// The same five weights, on an image with a zero after each pixel.
struct PyramidUpPlacement {
    static constexpr int taps = 3;
    static constexpr int bits = 3;

    XCUDEV_INLINE static Taps<taps, int> at(const ResizeAxis& /*axis*/, int i)
    {
        return i % 2 == 0 ? Taps<taps, int>{i / 2 - 1, {{1, 6, 1}}} : Taps<taps, int>{i / 2 - 1, {{0, 4, 4}}};
    }

    /// Reflecting about the last zero repeats the last pixel.
    XCUDEV_INLINE static int inside(int index, int size) { return lesser(abs(index), size - 1); }
};

/// A placement with integer weights, for float data.
template <class Placement>
struct InFloats : Placement {
    XCUDEV_INLINE static Taps<Placement::taps> at(const ResizeAxis& axis, int i)
    {
        const auto whole = Placement::at(axis, i);
        Taps<Placement::taps> real{whole.first, {}};
        XCUDEV_UNROLL
        for (int k = 0; k < Placement::taps; ++k)
            real.weights[k] = static_cast<float>(whole.weights[k]) / (1 << Placement::bits);
        return real;
    }
};

} // namespace cv::xcuda::core
