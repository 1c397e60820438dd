#pragma once

#include "data/filter_table.hpp"
#include "data/resize_axis.hpp"
#include "opencv2/xcudev/sample/spline_border.hpp"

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

/// Any row of the filter table that has so many fixed taps, so that they share their kernels.
template <int Count>
struct TablePlacement : ReplicatingPlacement {
    static constexpr int taps = Count;
    Filter filter;

    XCUDEV_INLINE Taps<taps> at(const ResizeAxis& axis, int i) const
    {
        Taps<taps> placed{};
        filter.visit<use::resize, Rule::Taps>([&](auto weights) {
            static_assert(decltype(weights)::radius >= 2 && decltype(weights)::radius <= 4, "see visitScheme");
            if constexpr (decltype(weights)::taps == Count)
                placed = FilterPlacement<decltype(weights)>::at(axis, i);
        });
        return placed;
    }
};

/// The cubic B-spline's, on the coefficients of a replicating border. Those beyond the edge follow from the outer two,
/// which take their weights.
struct SplinePlacement : ReplicatingPlacement {
    static constexpr int taps = SplineFilter::taps;

    template <class Real>
    XCUDEV_INLINE static Taps<taps, Real> at(const ResizeAxis& axis, int i)
    {
        const Taps<taps, Real> plain = SplineFilter::at(splitCoordinate<Real>(axis.centre(i)));
        Taps<taps, Real> folded{clampTo(plain.first, 0, greater(axis.srcSize - taps, 0)), {}};
        if (folded.first == plain.first && axis.srcSize >= taps)
            return plain;
        XCUDEV_UNROLL
        for (int k = 0; k < taps; ++k) {
            const auto tap = SplineTap<Real>::of(plain.first + k, axis.srcSize, border::replicate);
            XCUDEV_UNROLL
            for (int j = 0; j < taps; ++j) {
                const int pixel = folded.first + j;
                folded.weights[j] += plain.weights[k] * (pixel == tap.edge    ? 1 + tap.slope
                                                         : pixel == tap.inner ? -tap.slope
                                                                              : 0);
            }
        }
        return folded;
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

/// Weights that add up to exactly 2^Bits, as it is their running sum that is rounded.
template <int Bits, int Count>
XCUDEV_INLINE Taps<Count, int> inFixedPoint(const Taps<Count>& real)
{
    Taps<Count, int> whole{real.first, {}};
    float sum = 0;
    int given = 0;
    XCUDEV_UNROLL
    for (int k = 0; k < Count; ++k) {
        sum += real.weights[k];
        const int due = k + 1 < Count ? static_cast<int>(rintf(sum * (1 << Bits))) : 1 << Bits;
        whole.weights[k] = due - given;
        given = due;
    }
    return whole;
}

/// A placement with float weights, for integer sums.
template <class Placement, int Bits>
struct InFixedPoint : Placement {
    XCUDEV_INLINE Taps<Placement::taps, int> at(const ResizeAxis& axis, int i) const
    {
        return inFixedPoint<Bits>(Placement::at(axis, i));
    }
};

} // namespace cv::xcuda::core
