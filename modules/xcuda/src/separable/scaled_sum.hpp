#pragma once

#include "data/pixel_type.hpp"
#include "opencv2/xcudev/sample/filter.hpp"

namespace cv::xcuda::core {

/// Weighted sums of values of type T, in `unit`s.
///
/// The bits of a byte are a subnormal float, 2^-149 times its value, which the GPU multiplies at full speed. Scaled
/// weights make up for most of that, so no byte is converted and no rounding changes.
template <class T>
struct ScaledSum {
#ifdef __CUDA_ARCH__
    static constexpr bool scaled = sizeof(T) == 1;
#else
    static constexpr bool scaled = false;
#endif
    static constexpr float unit = scaled ? 0x1p23F : 1;

    XCUDEV_INLINE static float weight(float plain)
    {
        return scaled ? plain * 0x1p126F : plain;
    }

    /// As xcudev::addTap, with what `weight` gives. The first sum must be 0.
    XCUDEV_INLINE static float addTap(int tap, float sum, float scaledWeight, T value)
    {
#ifdef __CUDA_ARCH__
        if constexpr (scaled) { // Spelled out, as --use_fast_math would flush the subnormal.
            asm("fma.rn.f32 %0, %1, %2, %0;" : "+f"(sum) : "f"(scaledWeight), "f"(__int_as_float(value)));
            return sum;
        }
#endif
        return xcudev::addTap<T>(tap, sum, scaledWeight, toFloat(value));
    }
};

} // namespace cv::xcuda::core
