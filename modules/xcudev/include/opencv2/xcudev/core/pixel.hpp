#pragma once

#include "opencv2/xcudev/core/common.hpp"

#include <cuda_fp16.h>

#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace cv::xcudev {

/// A fixed array that kernels can pass by value and keep in registers.
template <class T, int N>
struct Array {
    T items[N];

    XCUDEV_INLINE T& operator[](int i) { return items[i]; }
    XCUDEV_INLINE const T& operator[](int i) const { return items[i]; }
};

/// N interleaved channels. Two or four are aligned to their size, so that one instruction moves them.
template <class T, int N>
struct alignas(N == 2 || N == 4 ? N * sizeof(T) : alignof(T)) Pixel {
    using Channel = T;
    static constexpr int channels = N;

    T values[N];

    XCUDEV_INLINE T& operator[](int channel) { return values[channel]; }
    XCUDEV_INLINE const T& operator[](int channel) const { return values[channel]; }
};

template <class T>
constexpr float lowestOf = std::numeric_limits<T>::lowest();

template <class T>
constexpr float highestOf = std::numeric_limits<T>::max();

/// A channel's value, exactly.
template <class T>
XCUDEV_INLINE float toFloat(T value)
{
    if constexpr (std::is_same_v<T, __half>) {
        return __half2float(value);
#ifdef __CUDA_ARCH__
    } else if constexpr (std::is_integral_v<T>) {
        // Left alone, the compiler picks the conversion from 8 or 16 bits, which is four times as slow from sm_86 on.
        float converted = 0;
        asm("cvt.rn.f32.s32 %0, %1;" : "=f"(converted) : "r"(int{value}));
        return converted;
#endif
    } else {
        return static_cast<float>(value);
    }
}

/// The type in which values of type T are filtered. A float does not hold every 32-bit integer.
template <class T>
using RealFor = std::conditional_t<std::is_same_v<T, float> || sizeof(T) < sizeof(float), float, double>;

template <class T>
XCUDEV_INLINE RealFor<T> toReal(T value)
{
    if constexpr (std::is_same_v<RealFor<T>, float>)
        return toFloat(value);
    else
        return static_cast<double>(value);
}

/// Rounds to the nearest T, ties to even. Integers saturate, and take NaN as 0.
template <class T>
XCUDEV_INLINE T roundTo(float value)
{
    if constexpr (std::is_same_v<T, __half>) {
        return __float2half_rn(value);
    } else if constexpr (std::is_same_v<T, float>) {
#ifndef __CUDA_ARCH__
        if (std::isnan(value))
            return bitCast<float>(0x7FFFFFFF); // The one NaN that the GPU's arithmetic yields.
#endif
        return value;
    } else {
        static_assert(sizeof(T) <= 2, "a float does not hold every value of a wider integer");
#ifdef __CUDA_ARCH__
        int rounded = 0;
        if constexpr (std::is_same_v<T, uint8_t>)
            asm("cvt.rni.sat.u8.f32 %0, %1;" : "=r"(rounded) : "f"(value));
        else
            rounded = clampTo(__float2int_rn(value), int(lowestOf<T>), int(highestOf<T>));
        __builtin_assume(rounded >= int(lowestOf<T>));
        __builtin_assume(rounded <= int(highestOf<T>));
        return static_cast<T>(rounded);
#else
        return std::isnan(value) ? T{} : static_cast<T>(std::lrint(clampTo(value, lowestOf<T>, highestOf<T>)));
#endif
    }
}

/// As roundTo, from a float or a double, and also to int32_t and double.
template <class T, class Real>
XCUDEV_INLINE T roundRealTo(Real value)
{
    if constexpr (std::is_same_v<T, int32_t>)
        return value != value ? 0 : static_cast<T>(rint(clampTo<double>(value, INT32_MIN, INT32_MAX)));
    else if constexpr (std::is_same_v<T, double>)
        return value;
    else
        return roundTo<T>(static_cast<float>(value));
}

/// Converts each channel as roundTo does. A pixel that already has the type keeps its bits.
template <class To, class From, int N>
XCUDEV_INLINE Pixel<To, N> convertTo(const Pixel<From, N>& pixel)
{
    if constexpr (std::is_same_v<To, From>) {
        return pixel;
    } else {
        Pixel<To, N> result;
        XCUDEV_UNROLL
        for (int c = 0; c < N; ++c)
            result[c] = roundTo<To>(toFloat(pixel[c]));
        return result;
    }
}

/// Calls a per-pixel functor, with the pixel's position if it takes one.
template <class Functor, class In>
XCUDEV_INLINE auto applyAt(const Functor& functor, const In& pixel, int x, int y)
{
    if constexpr (std::is_invocable_v<const Functor&, const In&, int, int>)
        return functor(pixel, x, y);
    else
        return functor(pixel);
}

} // namespace cv::xcudev
