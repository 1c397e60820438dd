#pragma once

#include "opencv2/xcudev/sample/row_weights.hpp"

namespace cv::xcudev {

/// The linear filter on 2x2 pixels of N bytes. Weights of 16 bits cost under 0.02 of a level, and leave the rounded
/// result in the third byte of an integer sum, so nothing is converted.
template <int N>
class QuadWeights {
public:
    using P = Pixel<uint8_t, N>;

    XCUDEV_INLINE explicit QuadWeights(const Position& position)
    {
        // Added to 2^23, a number is rounded into the low bits. The exponent's bits only reach a sum's fourth byte.
        const auto round = [](float across, float down) { return bitCast<uint32_t>(fmaf(across, down, 1 << 23)); };
        const float right = position[0].fraction * UINT16_MAX;
        const float left = UINT16_MAX - right;
        const float lower = position[1].fraction;
        weights_ = {{round(left, 1 - lower), round(right, 1 - lower), round(left, lower), round(right, lower)}};
    }

    /// Takes the upper two pixels, then the lower two.
    XCUDEV_INLINE P weigh(const Array<P, 4>& pixels) const
    {
        P result;
        XCUDEV_UNROLL
        for (int c = 0; c < N; ++c) {
            uint32_t total = half;
            XCUDEV_UNROLL
            for (int i = 0; i < 4; ++i)
                total += weights_[i] * pixels[i][c];
            result[c] = static_cast<uint8_t>(total >> 16);
        }
        return result;
    }

    /// The same, from the first pixel of each row in memory. It reads as far around them as RowWeights does.
    XCUDEV_INLINE P weighAt(const P& upper, const P& lower) const
    {
#ifdef __CUDA_ARCH__
        if constexpr (N > 1) {
            Array<uint32_t, 4> totals{{half, half, half, half}};
            XCUDEV_UNROLL
            for (int j = 0; j < 2; ++j)
                addByteProducts<N>(totals, readParts<2 * N, alignof(P)>((j == 0 ? upper : lower).values),
                                   __byte_perm(weights_[2 * j], weights_[2 * j + 1], 0x5410));
            if constexpr (N == 3) // Such pixels are stored a byte at a time.
                return {{uint8_t(totals[0] >> 16), uint8_t(totals[1] >> 16), uint8_t(totals[2] >> 16)}};
            else
                return bitCast<P>(__byte_perm(__byte_perm(totals[0], totals[1], 0x62),
                                              __byte_perm(totals[2], totals[3], 0x62), 0x5410));
        }
#endif
        return weigh({{upper, (&upper)[1], lower, (&lower)[1]}});
    }

private:
    static constexpr uint32_t half = 1 << 15;

    Array<uint32_t, 4> weights_;
};

} // namespace cv::xcudev
