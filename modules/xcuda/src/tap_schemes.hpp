#pragma once

#include "opencv2/xcudev/border.hpp"
#include "opencv2/xcudev/filter.hpp"
#include "resize_axis.hpp"

// Separable filters with a fixed number of taps. A scheme joins two parts:
// - a placement, whose `at` gives the taps of a row or column, and whose `inside` moves a tap into the image;
// - an arithmetic, whose `across` sums along a source row, and whose `down` makes an element of those sums.

namespace cv::xcuda {

using xcudev::Array;
using xcudev::Taps;

struct ReplicatingPlacement {
    XCUDEV_INLINE static int inside(int index, int size) { return xcudev::clampTo(index, 0, size - 1); }
};

struct NearestPlacement : ReplicatingPlacement {
    static constexpr int taps = 1;
    bool exact; ///< By pixel centres, in integers, as against by leading edges.

    XCUDEV_INLINE Taps<taps, int> at(const ResizeAxis& axis, int i) const
    {
        if (exact)
            return {static_cast<int>((2 * int64_t{i} + 1) * axis.srcSize / (2 * int64_t{axis.dstSize})), {}};
        return {static_cast<int>(axis.leadingEdge(i)), {}};
    }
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
    bool byOverlap; ///< INTER_AREA's rule when an axis grows: weigh by how far a pixel reaches into the next one.

    XCUDEV_INLINE Taps<taps> at(const ResizeAxis& axis, int i) const
    {
        if (!byOverlap)
            return xcudev::LinearFilter::at(splitCoordinate(static_cast<Real>(axis.centre(i))));
        const int cell = static_cast<int>(axis.leadingEdge(i));
        const auto reach = static_cast<float>((i + 1) - (cell + 1) * axis.factor);
        return xcudev::LinearFilter::at({cell, reach <= 0 ? 0 : reach - floorf(reach)});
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
        return size == 1 ? 0 : xcudev::lesser(reflected, abs(2 * size - 2 - reflected));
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
    XCUDEV_INLINE static int inside(int index, int size) { return xcudev::lesser(abs(index), size - 1); }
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

template <class T>
struct CopyArithmetic {
    using Element = T;
    using Sum = T;

    XCUDEV_INLINE static T across(const Array<T, 1>& values, const Array<int, 1>& /*weights*/) { return values[0]; }
    XCUDEV_INLINE static T down(const Array<T, 1>& sums, const Array<int, 1>& /*weights*/) { return sums[0]; }
};

template <class T>
struct FloatArithmetic {
    using Element = T;
    using Sum = float;

    template <int Count>
    XCUDEV_INLINE static float across(const Array<T, Count>& values, const Array<float, Count>& weights)
    {
        float sum = 0;
        XCUDEV_UNROLL
        for (int k = 0; k < Count; ++k) {
#ifdef __CUDA_ARCH__
            if constexpr (sizeof(T) == 1) // Spelled out, as --use_fast_math would flush the subnormal.
                asm("fma.rn.f32 %0, %1, %2, %0;"
                    : "+f"(sum)
                    : "f"(weights[k] * 0x1p126F), "f"(__int_as_float(values[k])));
            else
#endif
                sum = xcudev::addTap(k, sum, weights[k], xcudev::toFloat(values[k]));
        }
        return sum;
    }

    template <int Count>
    XCUDEV_INLINE static T down(const Array<float, Count>& sums, const Array<float, Count>& weights)
    {
        float sum = 0;
        XCUDEV_UNROLL
        for (int k = 0; k < Count; ++k)
            sum = xcudev::addTap(k, sum, weights[k] * sumUnit, sums[k]);
        return xcudev::roundTo<T>(sum);
    }

private:
    // The bits of a byte are a subnormal float, 2^-149 times its value, which the GPU multiplies at full speed. The
    // weights of the two passes make up for that, so no byte is converted and no rounding changes.
#ifdef __CUDA_ARCH__
    static constexpr float sumUnit = sizeof(T) == 1 ? 0x1p23F : 1;
#else
    static constexpr float sumUnit = 1;
#endif
};

/// Exact sums, with weights that add up to 2^Bits along each axis, and one rounding with ties up.
template <class T, int Bits>
struct FixedArithmetic {
    using Element = T;
    using Sum = std::conditional_t < 8 * sizeof(T) + 2 * Bits<32, int32_t, int64_t>;

    template <class Value, int Count>
    XCUDEV_INLINE static Sum across(const Array<Value, Count>& values, const Array<int, Count>& weights)
    {
        Sum sum = 0;
        XCUDEV_UNROLL
        for (int k = 0; k < Count; ++k)
            sum += Sum{values[k]} * weights[k];
        return sum;
    }

    template <int Count>
    XCUDEV_INLINE static T down(const Array<Sum, Count>& sums, const Array<int, Count>& weights)
    {
        return static_cast<T>((across(sums, weights) + (Sum{1} << (2 * Bits - 1))) >> (2 * Bits));
    }
};

/// The CPU's INTER_LINEAR on 8U, which drops bits three times to stay within 16.
struct ByteLinearArithmetic {
    using Element = uint8_t;
    using Sum = uint32_t;

    XCUDEV_INLINE static Sum across(const Array<uint8_t, 2>& values, const Array<uint32_t, 2>& weights)
    {
        return shortened(values[0] * weights[0] + values[1] * weights[1]);
    }

    XCUDEV_INLINE static Sum shortened(uint32_t exactSum) { return exactSum >> 4; }

    /// ((w0 s0 >> 16) + (w1 s1 >> 16) + 2) >> 2.
    XCUDEV_INLINE static uint8_t down(const Array<Sum, 2>& sums, const Array<uint32_t, 2>& weights)
    {
#ifdef __CUDA_ARCH__
        // As subnormal floats, integers round down to integers: an FMA multiplies, shifts and adds at once.
        const auto addShifted = [](uint32_t value, float factor, uint32_t sum) {
            asm("fma.rm.f32 %0, %1, %2, %0;" : "+r"(sum) : "r"(value), "f"(factor));
            return sum;
        };
        // The last place of 128.0F is 2^-16.
        const auto factor = [&](int k) { return __int_as_float(weights[k] + 0x43000000) - 128; };
        const uint32_t level = addShifted(addShifted(sums[1], factor(1), addShifted(sums[0], factor(0), 2)), 0.25F, 0);
        __builtin_assume(level <= UINT8_MAX);
        return static_cast<uint8_t>(level);
#else
        return static_cast<uint8_t>(((weights[0] * sums[0] >> 16) + (weights[1] * sums[1] >> 16) + 2) >> 2);
#endif
    }
};

template <class Placement, class Arithmetic>
struct TapScheme : Placement, Arithmetic {
    using Placed = decltype(std::declval<Placement>().at(std::declval<ResizeAxis>(), 0));
    using typename Arithmetic::Element;
    using typename Arithmetic::Sum;

    XCUDEV_INLINE explicit TapScheme(const Placement& placement = {}) : Placement(placement) {}

    /// A column's taps, as elements of a source row.
    struct Column {
        Array<int, Placement::taps> elements;
        decltype(Placed::weights) weights;
    };

    XCUDEV_INLINE Column column(const Resizing<Element>& job, int element) const
    {
        const Placed placed = this->at(job.x, job.pixelOf(element));
        Column result{{}, placed.weights};
        XCUDEV_UNROLL
        for (int k = 0; k < Placement::taps; ++k)
            result.elements[k] = this->inside(placed.first + k, job.x.srcSize) * job.channels + job.channelOf(element);
        return result;
    }

    XCUDEV_INLINE static Sum filterRow(const Element* row, const Column& column)
    {
        Array<Element, Placement::taps> values;
        XCUDEV_UNROLL
        for (int k = 0; k < Placement::taps; ++k)
            values[k] = row[column.elements[k]];
        return Arithmetic::across(values, column.weights);
    }

    /// A whole pixel of the result, from the rows of its taps.
    template <class P>
    XCUDEV_INLINE static P filterPixels(const Array<Array<P, Placement::taps>, Placement::taps>& pixels,
                                        const decltype(Placed::weights)& across, const decltype(Placed::weights)& down)
    {
        P result;
        XCUDEV_UNROLL
        for (int c = 0; c < P::channels; ++c) {
            Array<Sum, Placement::taps> sums;
            XCUDEV_UNROLL
            for (int j = 0; j < Placement::taps; ++j) {
                Array<Element, Placement::taps> values;
                XCUDEV_UNROLL
                for (int i = 0; i < Placement::taps; ++i)
                    values[i] = pixels[j][i][c];
                sums[j] = Arithmetic::across(values, across);
            }
            result[c] = Arithmetic::down(sums, down);
        }
        return result;
    }
};

} // namespace cv::xcuda
