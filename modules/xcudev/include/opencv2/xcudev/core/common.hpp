#pragma once

#include <cuda_runtime.h>

#include <cstdint>
#include <cstring>
#include <type_traits>

/// Marks arithmetic that the CPU loops and the kernels share.
#define XCUDEV_INLINE __host__ __device__ __forceinline__

#ifdef __CUDA_ARCH__
#define XCUDEV_UNROLL _Pragma("unroll")
#define XCUDEV_UNROLL_TWICE _Pragma("unroll 2")
#define XCUDEV_NO_UNROLL _Pragma("unroll 1")
#define XCUDEV_ASSUME(condition) __builtin_assume(condition)
#else
#define XCUDEV_UNROLL
#define XCUDEV_UNROLL_TWICE
#define XCUDEV_NO_UNROLL
#define XCUDEV_ASSUME(condition) static_cast<void>(condition)
#endif

/// Goes before a shared template that calls what it is given, which may be host code alone or device code alone.
#ifdef __NVCC__
#define XCUDEV_CALLS_EITHER _Pragma("nv_exec_check_disable")
#else
#define XCUDEV_CALLS_EITHER
#endif

/// Marks a rare path, kept out of line so that it does not crowd the loop that calls it.
#define XCUDEV_RARE __host__ __device__ __attribute__((noinline))

namespace cv::xcudev {

constexpr int lanes = 32; ///< Of a warp.
constexpr double pi = 3.14159265358979323846;

// Kernels may call std::min and its kin only under an experimental compiler flag.

template <class T>
XCUDEV_INLINE constexpr T lesser(T a, T b)
{
    return b < a ? b : a;
}

template <class T>
XCUDEV_INLINE constexpr T greater(T a, T b)
{
    return a < b ? b : a;
}

template <class T>
XCUDEV_INLINE constexpr T clampTo(T value, T low, T high)
{
    return lesser(greater(value, low), high);
}

XCUDEV_INLINE constexpr int ceilDiv(int total, int grain)
{
    return (total + grain - 1) / grain;
}

/// Divides numbers from 0 to INT_MAX by one divisor, with a multiplication. A division takes the GPU 20 instructions.
class Divisor {
public:
    Divisor() = default;

    explicit Divisor(int divisor) : divisor_(divisor), shift_(31)
    {
        while ((int64_t{1} << (shift_ - 31)) < divisor)
            ++shift_;
        factor_ = static_cast<uint32_t>((uint64_t{1} << shift_) / divisor + 1);
    }

    XCUDEV_INLINE friend int operator/(int number, const Divisor& by)
    {
        return static_cast<int>(uint64_t{unsigned(number)} * by.factor_ >> by.shift_);
    }

    XCUDEV_INLINE friend int operator%(int number, const Divisor& by) { return number - number / by * by.divisor_; }

    XCUDEV_INLINE int value() const { return divisor_; }

private:
    int divisor_;
    int shift_;
    uint32_t factor_;
};

/// Tells the GPU's compiler where a pointer leads, which it loses sight of when the pointer passes through memory.
template <class T>
XCUDEV_INLINE T* inGlobalMemory(T* pointer)
{
#ifdef __CUDA_ARCH__
    __builtin_assume(__isGlobal(pointer) != 0);
#endif
    return pointer;
}

/// Keeps a value as it is. The GPU's compiler would otherwise save a register by working it out again in each round of
/// a loop.
template <class T>
XCUDEV_INLINE void pin([[maybe_unused]] T& value)
{
#ifdef __CUDA_ARCH__
    if constexpr (std::is_same_v<T, float>)
        asm("" : "+f"(value));
    else if constexpr (std::is_same_v<T, double>)
        asm("" : "+d"(value));
    else if constexpr (sizeof(T) == sizeof(uint64_t))
        asm("" : "+l"(value));
    else
        asm("" : "+r"(value));
#endif
}

/// The leading bytes of `from`, as another type.
template <class To, class From>
XCUDEV_INLINE To bitCast(const From& from)
{
    static_assert(sizeof(To) <= sizeof(From));
    To to;
    memcpy(static_cast<void*>(&to), &from, sizeof(To));
    return to;
}

} // namespace cv::xcudev
