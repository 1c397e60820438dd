#pragma once

#include "opencv2/xcudev/core/wide_read.hpp"
#include "opencv2/xcudev/sample/filter.hpp"

namespace cv::xcudev {

/// The weights of Count taps along a row of pixels of type P, ready to be applied to several rows.
/// `weigh` takes the pixels, and `weighAt` the first of them in memory; both give the same sum, in `unit`s.
template <class P, int Count, class Channel = typename P::Channel>
class RowWeights {
public:
    using Sum = Pixel<float, P::channels>;
    static constexpr float unit = 1;
    static constexpr int overhang = 0; ///< The bytes that weighAt may read on either side.

    XCUDEV_INLINE explicit RowWeights(const Array<float, Count>& weights) : weights_(weights) {}

    XCUDEV_INLINE Sum weigh(const Array<P, Count>& pixels) const
    {
        Sum sum{};
        XCUDEV_UNROLL
        for (int i = 0; i < Count; ++i)
            addTap<Channel>(i, sum, weights_[i], pixels[i]);
        return sum;
    }

    XCUDEV_INLINE Sum weighAt(const P& first) const
    {
        const Array<P, Count> pixels = reinterpret_cast<const Array<P, Count>&>(first);
        return weigh(pixels);
    }

private:
    Array<float, Count> weights_;
};

#ifdef __CUDACC__
/// Adds to each channel's total its bytes of two pixels, which lie side by side in `parts` from pixel `first` on.
/// One instruction applies a pair of 16-bit weights, signed if the totals are, to bytes that it need not unpack.
template <int N, class Total, int Totals, int Parts>
__device__ __forceinline__ void addByteProducts(Array<Total, Totals>& totals, const Array<uint32_t, Parts>& parts,
                                                uint32_t weights, int first = 0)
{
    XCUDEV_UNROLL
    for (int c = 0; c < N; c += 2) {
        // Channel c of both pixels in the low half, and channel c + 1 in the high.
        const int at = first * N + c;
        const uint32_t bytes = __byte_perm(parts[at / 4], parts[lesser((at + N + 1) / 4, Parts - 1)],
                                           0x1111 * (at % 4) + 0x1010 * N + 0x1100);
        if constexpr (std::is_signed_v<Total>) {
            asm("dp2a.lo.s32.u32 %0, %1, %2, %0;" : "+r"(totals[c]) : "r"(weights), "r"(bytes));
            if (c + 1 < N)
                asm("dp2a.hi.s32.u32 %0, %1, %2, %0;" : "+r"(totals[c + 1]) : "r"(weights), "r"(bytes));
        } else {
            totals[c] = __dp2a_lo(weights, bytes, totals[c]);
            if (c + 1 < N)
                totals[c + 1] = __dp2a_hi(weights, bytes, totals[c + 1]);
        }
    }
}
#endif

/// Bytes get weights of 14 bits, which costs under 0.07 of a level. The GPU can then use addByteProducts.
template <class P, int Count>
class RowWeights<P, Count, uint8_t> {
public:
    using Sum = Pixel<float, P::channels>;
    static constexpr float unit = 1.0F / (1 << 14);
    static constexpr int overhang = alignof(P) < 4 ? wideReadOverhang : 0;

    XCUDEV_INLINE explicit RowWeights(const Array<float, Count>& weights)
    {
        // Added to 1.5 * 2^23, a number is rounded into the low bits of the mantissa.
        XCUDEV_UNROLL
        for (int i = 0; i < Count; ++i)
            weights_[i] = bitCast<int16_t>(fmaf(weights[i], 1 / unit, 3 << 22));
    }

    XCUDEV_INLINE Sum weigh(const Array<P, Count>& pixels) const
    {
        Sum sum;
        XCUDEV_UNROLL
        for (int c = 0; c < P::channels; ++c) {
            int total = 0;
            XCUDEV_UNROLL
            for (int i = 0; i < Count; ++i)
                total += weights_[i] * pixels[i][c];
            sum[c] = static_cast<float>(total);
        }
        return sum;
    }

    XCUDEV_INLINE Sum weighAt(const P& first) const
    {
#ifdef __CUDA_ARCH__
        constexpr int channels = P::channels;
        const auto parts = readParts<Count * channels, alignof(P)>(reinterpret_cast<const uint8_t*>(&first));
        const auto pairs = bitCast<Array<uint32_t, Count / 2>>(weights_);
        Array<int, channels> totals{};
        XCUDEV_UNROLL
        for (int i = 0; i < Count; i += 2)
            addByteProducts<channels>(totals, parts, pairs[i / 2], i);
        Sum sum;
        XCUDEV_UNROLL
        for (int c = 0; c < channels; ++c)
            sum[c] = static_cast<float>(totals[c]);
        return sum;
#else
        return weigh(reinterpret_cast<const Array<P, Count>&>(first));
#endif
    }

private:
    Array<int16_t, Count> weights_;
};

} // namespace cv::xcudev
