#pragma once

#include "separable/scaled_sum.hpp"

// An arithmetic's `across` sums along a source row, and its `down` sums such sums, with weights that `forDown` has
// prepared. `round` makes an element of the result, and on the GPU `roundFour` makes four bytes at once.

namespace cv::xcuda::core {

#ifdef __CUDACC__
/// Three instructions for four bytes, where the compiler would shift and mask.
__device__ __forceinline__ uint32_t packLowBytes(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    return __byte_perm(__byte_perm(a, b, 0x40), __byte_perm(c, d, 0x40), 0x5410);
}

/// Two numbers, saturated to bytes, below the lower half of `above`.
__device__ __forceinline__ uint32_t packSaturated(int low, int high, uint32_t above = 0)
{
    uint32_t bytes = 0;
    asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, %3;" : "=r"(bytes) : "r"(high), "r"(low), "r"(above));
    return bytes;
}
#endif

template <class T>
struct CopyArithmetic {
    using Element = T;
    using Sum = T;

    XCUDEV_INLINE static T across(const Array<T, 1>& values, const Array<int, 1>& /*weights*/) { return values[0]; }
    XCUDEV_INLINE static int forDown(int weight) { return weight; }
    XCUDEV_INLINE static T down(const Array<T, 1>& sums, const Array<int, 1>& /*weights*/) { return sums[0]; }
    XCUDEV_INLINE static T round(T sum) { return sum; }

#ifdef __CUDACC__
    __device__ static uint32_t roundFour(const Sum* sums)
    {
        return packLowBytes(sums[0], sums[1], sums[2], sums[3]);
    }
#endif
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
        for (int k = 0; k < Count; ++k)
            sum = ScaledSum<T>::addTap(k, sum, ScaledSum<T>::weight(weights[k]), values[k]);
        return sum;
    }

    XCUDEV_INLINE static float forDown(float weight) { return weight * ScaledSum<T>::unit; }

    template <int Count>
    XCUDEV_INLINE static float down(const Array<float, Count>& sums, const Array<float, Count>& weights)
    {
        float sum = 0;
        XCUDEV_UNROLL
        for (int k = 0; k < Count; ++k)
            sum = addTap<T>(k, sum, weights[k], sums[k]);
        return sum;
    }

    XCUDEV_INLINE static T round(float sum) { return roundTo<T>(sum); }

#ifdef __CUDACC__
    __device__ static uint32_t roundFour(const Sum* sums)
    {
        const auto whole = [&](int i) { return __float2int_rn(sums[i]); };
        return packSaturated(whole(0), whole(1), packSaturated(whole(2), whole(3)));
    }
#endif
};

/// Exact sums, with weights that add up to 2^Bits along each axis, and one rounding with ties up.
template <class T, int Bits>
struct FixedArithmetic {
    using Element = T;
    using Sum = std::conditional_t<(8 * sizeof(T) + 2 * Bits < 32), int32_t, int64_t>;

    template <class Value, int Count>
    XCUDEV_INLINE static Sum across(const Array<Value, Count>& values, const Array<int, Count>& weights)
    {
        Sum sum = 0;
        XCUDEV_UNROLL
        for (int k = 0; k < Count; ++k)
            sum += Sum{values[k]} * weights[k];
        return sum;
    }

    XCUDEV_INLINE static int forDown(int weight) { return weight; }

    template <int Count>
    XCUDEV_INLINE static Sum down(const Array<Sum, Count>& sums, const Array<int, Count>& weights)
    {
        return across(sums, weights);
    }

    XCUDEV_INLINE static T round(Sum sum) { return static_cast<T>((sum + (Sum{1} << (2 * Bits - 1))) >> (2 * Bits)); }

#ifdef __CUDACC__
    __device__ static uint32_t roundFour(const Sum* sums)
    {
        return packLowBytes(round(sums[0]), round(sums[1]), round(sums[2]), round(sums[3]));
    }
#endif
};

/// Shifts a sum to which `half` was added, which rounds it with ties up.
template <int Bits>
struct RoundingShift {
    static constexpr int half = 1 << (Bits - 1);

    XCUDEV_INLINE int operator()(int sum) const { return sum >> Bits; }
};

XCUDEV_INLINE uint8_t saturateToByte(int value)
{
    return static_cast<uint8_t>(clampTo<int>(value, 0, UINT8_MAX));
}

/// Filters of four or more taps on 8U. Weights and filtered rows each fit in 16 bits, so that matrix instructions give
/// the same sums.
struct ByteFilterArithmetic {
    using Element = uint8_t;
    using Sum = int;
    static constexpr int weightBits = 14;
    static constexpr int fractionBits = 6;
    using RoundAcross = RoundingShift<weightBits - fractionBits>;
    using RoundDown = RoundingShift<weightBits + fractionBits>;

    template <int Count>
    XCUDEV_INLINE static int across(const Array<uint8_t, Count>& values, const Array<int, Count>& weights)
    {
        return rounded<RoundAcross>(values, weights);
    }

    XCUDEV_INLINE static int forDown(int weight) { return weight; }

    template <int Count>
    XCUDEV_INLINE static int down(const Array<int, Count>& sums, const Array<int, Count>& weights)
    {
        return rounded<RoundDown>(sums, weights);
    }

    XCUDEV_INLINE static uint8_t round(int sum) { return saturateToByte(sum); }

#ifdef __CUDACC__
    __device__ static uint32_t roundFour(const Sum* sums)
    {
        return packSaturated(sums[0], sums[1], packSaturated(sums[2], sums[3]));
    }
#endif

private:
    template <class Round, class Value, int Count>
    XCUDEV_INLINE static int rounded(const Array<Value, Count>& values, const Array<int, Count>& weights)
    {
        int sum = Round::half;
        XCUDEV_UNROLL
        for (int k = 0; k < Count; ++k)
            sum += values[k] * weights[k];
        return Round()(sum);
    }
};

/// The CPU's INTER_LINEAR on 8U, which drops bits three times to stay within 16.
struct ByteLinearArithmetic {
    using Element = uint8_t;
    using Sum = uint32_t;

    struct RoundAcross {
        static constexpr int half = 0;

        XCUDEV_INLINE Sum operator()(Sum exactSum) const { return exactSum >> 4; }
    };

    XCUDEV_INLINE static Sum across(const Array<uint8_t, 2>& values, const Array<uint32_t, 2>& weights)
    {
        return RoundAcross()(values[0] * weights[0] + values[1] * weights[1]);
    }

    XCUDEV_INLINE static float forDown(uint32_t weight) { return static_cast<float>(weight) * 0x1p-16F; }

    /// (w0 s0 >> 16) + (w1 s1 >> 16) + 2.
    XCUDEV_INLINE static Sum down(const Array<Sum, 2>& sums, const Array<float, 2>& weights)
    {
        Sum sum = 2;
        XCUDEV_UNROLL
        for (int k = 0; k < 2; ++k) {
#ifdef __CUDA_ARCH__
            // As subnormal floats, integers round down to integers: an FMA multiplies, shifts and adds at once.
            asm("fma.rm.f32 %0, %1, %2, %0;" : "+r"(sum) : "r"(sums[k]), "f"(weights[k]));
#else
            sum += static_cast<uint32_t>(weights[k] * 0x1p16F) * sums[k] >> 16;
#endif
        }
        return sum;
    }

    XCUDEV_INLINE static uint8_t round(Sum sum)
    {
#ifdef __CUDA_ARCH__
        __builtin_assume(sum >> 2 <= UINT8_MAX);
#endif
        return static_cast<uint8_t>(sum >> 2);
    }

#ifdef __CUDACC__
    /// Two at a time are shifted up into the odd bytes.
    __device__ static uint32_t roundFour(const Sum* sums)
    {
        const auto pair = [&](int i) { return __byte_perm(sums[i], sums[i + 1], 0x5410) << 6; };
        return __byte_perm(pair(0), pair(2), 0x7531);
    }
#endif
};

} // namespace cv::xcuda::core
