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

/// Four columns of ByteLinearArithmetic whose taps lie within eight bytes. They take three loads instead of eight, and
/// half the registers. Rows must start on 32-bit words, and have eight readable bytes after them.
struct alignas(16) ByteQuad {
    static constexpr int size = 4;

    uint32_t firstWord, shift;
    Array<uint32_t, size / 2> selectors; ///< Each picks the taps of two columns from the eight bytes.
    Array<uint32_t, size> weights;       ///< Two of 16 bits.

    template <class Scheme>
    __device__ static ByteQuad of(const Scheme& scheme, const Resizing<uint8_t>& job, int x, int offset)
    {
        Array<typename Scheme::Column, size> columns;
        int first = INT_MAX;
        XCUDEV_UNROLL
        for (int i = 0; i < size; ++i) {
            columns[i] = scheme.column(job, x + i);
            first = lesser(first, columns[i].elements[0]);
        }
        ByteQuad quad{uint32_t(first + offset) / 4 * 4, uint32_t(first + offset) % 4 * 8, {}, {}};
        XCUDEV_UNROLL
        for (int i = 0; i < size; ++i) {
            const auto& [elements, weights] = columns[i];
            quad.selectors[i / 2] += (elements[0] - first + (elements[1] - first) * 0x10) << i % 2 * 8;
            quad.weights[i] = weights[0] | weights[1] << 16;
        }
        return quad;
    }

    __device__ Array<uint32_t, size> filter(const uint8_t* row) const
    {
        const auto* words = reinterpret_cast<const uint32_t*>(row + firstWord);
        const uint32_t low = __funnelshift_r(words[0], words[1], shift);
        const uint32_t high = __funnelshift_r(words[1], words[2], shift);
        Array<uint32_t, size> sums;
        XCUDEV_UNROLL
        for (int i = 0; i < size; i += 2) {
            uint32_t taps = 0; // __byte_perm would first mask the selector.
            asm("prmt.b32 %0, %1, %2, %3;" : "=r"(taps) : "r"(low), "r"(high), "r"(selectors[i / 2]));
            sums[i] = ByteLinearArithmetic::shortened(__dp2a_lo(weights[i], taps, 0U));
            sums[i + 1] = ByteLinearArithmetic::shortened(__dp2a_hi(weights[i + 1], taps, 0U));
        }
        return sums;
    }
};

} // namespace cv::xcuda::core
