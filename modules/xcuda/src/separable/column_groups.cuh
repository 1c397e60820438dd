#pragma once

#include "separable/tap_schemes.hpp"

// Neighbouring columns of a resize that a thread filters together. `of` finds the taps of the group that starts at
// element `x`, for source rows that lie `offset` elements further on than in the image. A group is aligned so that few
// instructions load it from shared memory.

namespace cv::xcuda::core {

template <class Scheme>
struct alignas(16) SingleColumn {
    using T = typename Scheme::Element;
    static constexpr int size = 1;

    typename Scheme::Column column;

    __device__ static SingleColumn of(const Scheme& scheme, const Resizing<T>& job, int x, int offset)
    {
        SingleColumn single{scheme.column(job, x)};
        XCUDEV_UNROLL
        for (int& element : single.column.elements.items)
            element += offset;
        return single;
    }

    __device__ Array<typename Scheme::Sum, size> filter(const T* row) const
    {
        return {{Scheme::filterRow(row, column)}};
    }
};

/// Four columns of bytes, for which each two taps lie within eight bytes. Those take three loads instead of eight, and
/// half the registers. Rows must start on 32-bit words, and have eight readable bytes after them.
template <class Scheme>
struct alignas(16) ByteQuad {
    static constexpr int size = 4;

    struct TwoTaps {
        uint32_t firstWord, shift;
        Array<uint32_t, size / 2> selectors; ///< Each picks the taps of two columns from the eight bytes.
        Array<uint32_t, size> weights;       ///< Two of 16 bits.
    };

    Array<TwoTaps, Scheme::taps / 2> pairs;

    __device__ static ByteQuad of(const Scheme& scheme, const Resizing<uint8_t>& job, int x, int offset)
    {
        Array<typename Scheme::Column, size> columns;
        XCUDEV_UNROLL
        for (int i = 0; i < size; ++i)
            columns[i] = scheme.column(job, x + i);
        ByteQuad quad;
        XCUDEV_UNROLL
        for (int tap = 0; tap < Scheme::taps; tap += 2) {
            int first = INT_MAX;
            XCUDEV_UNROLL
            for (int i = 0; i < size; ++i)
                first = lesser(first, columns[i].elements[tap]);
            TwoTaps& pair = quad.pairs[tap / 2];
            pair = {uint32_t(first + offset) / 4 * 4, uint32_t(first + offset) % 4 * 8, {}, {}};
            XCUDEV_UNROLL
            for (int i = 0; i < size; ++i) {
                const auto& [elements, weights] = columns[i];
                pair.selectors[i / 2] += (elements[tap] - first + (elements[tap + 1] - first) * 0x10) << i % 2 * 8;
                pair.weights[i] = __byte_perm(weights[tap], weights[tap + 1], 0x5410);
            }
        }
        return quad;
    }

    __device__ Array<typename Scheme::Sum, size> filter(const uint8_t* row) const
    {
        using Round = typename Scheme::RoundAcross;
        Array<int, size> sums{{Round::half, Round::half, Round::half, Round::half}};
        XCUDEV_UNROLL
        for (const TwoTaps& pair : pairs.items) {
            const auto* words = reinterpret_cast<const uint32_t*>(row + pair.firstWord);
            const uint32_t low = __funnelshift_r(words[0], words[1], pair.shift);
            const uint32_t high = __funnelshift_r(words[1], words[2], pair.shift);
            XCUDEV_UNROLL
            for (int i = 0; i < size; i += 2) {
                uint32_t taps = 0; // __byte_perm would first mask the selector, and __dp2a_lo cannot mix signs.
                asm("prmt.b32 %0, %1, %2, %3;" : "=r"(taps) : "r"(low), "r"(high), "r"(pair.selectors[i / 2]));
                asm("dp2a.lo.s32.u32 %0, %1, %2, %0;" : "+r"(sums[i]) : "r"(pair.weights[i]), "r"(taps));
                asm("dp2a.hi.s32.u32 %0, %1, %2, %0;" : "+r"(sums[i + 1]) : "r"(pair.weights[i + 1]), "r"(taps));
            }
        }
        Array<typename Scheme::Sum, size> rounded;
        XCUDEV_UNROLL
        for (int i = 0; i < size; ++i)
            rounded[i] = Round()(sums[i]);
        return rounded;
    }
};

/// Whether a scheme's columns can be ByteQuads.
template <class Scheme>
constexpr bool takesByteQuads = std::is_base_of_v<ByteLinearArithmetic, Scheme> ||
                                (std::is_base_of_v<ByteFilterArithmetic, Scheme> && Scheme::taps == 4);

} // namespace cv::xcuda::core
