#pragma once

#include "opencv2/xcudev/core/pixel.hpp"

// The matrix instructions on bytes.

namespace cv::xcuda::core::bytes {

using namespace xcudev;

using Sums = Array<int, 4>;

// The instruction's name holds its operands' types. Turing has only one of half the height, and of one step.
#if __CUDA_ARCH__ >= 800
#define XCUDA_MULTIPLY_ADD(types)                                                                                      \
    if constexpr (Steps == 1)                                                                                          \
        asm("mma.sync.aligned.m16n8k16.row.col.s32." types ".s32 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"  \
            : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])                                               \
            : "r"(lines[0]), "r"(lines[1]), "r"(weights[0]));                                                          \
    else                                                                                                               \
        asm("mma.sync.aligned.m16n8k32.row.col.s32." types                                                             \
            ".s32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"                                     \
            : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])                                               \
            : "r"(lines[0]), "r"(lines[1]), "r"(lines[2]), "r"(lines[3]), "r"(weights[0]), "r"(weights[1]))
#else
#define XCUDA_MULTIPLY_ADD(types)                                                                                      \
    for (int i = 0; i < 2 * Steps; ++i)                                                                                \
    asm("mma.sync.aligned.m8n8k16.row.col.s32." types ".s32 {%0, %1}, {%2}, {%3}, {%0, %1};"                           \
        : "+r"(sums[i % 2 * 2]), "+r"(sums[i % 2 * 2 + 1])                                                             \
        : "r"(lines[i]), "r"(weights[i / 2]))
#endif

/// A warp weighs 16 lines for 8 results, over one or two steps of 16 bytes.
///
/// For each step, a lane holds the bytes from `lane % 4 * 4` on: of lines `lane / 4` and `lane / 4 + 8`, and of the
/// weights of result `lane / 4`. It gets results `lane % 4 * 2` and the next, of each of its two lines.
template <bool SignedLines, bool SignedWeights, int Steps>
__device__ __forceinline__ void multiplyAdd(Sums& sums, const Array<uint32_t, 2 * Steps>& lines,
                                            const Array<uint32_t, Steps>& weights)
{
    if constexpr (SignedLines && SignedWeights) {
        XCUDA_MULTIPLY_ADD("s8.s8");
    } else if constexpr (SignedLines) {
        XCUDA_MULTIPLY_ADD("s8.u8");
    } else if constexpr (SignedWeights) {
        XCUDA_MULTIPLY_ADD("u8.s8");
    } else {
        XCUDA_MULTIPLY_ADD("u8.u8");
    }
}

#undef XCUDA_MULTIPLY_ADD

/// Loads 16 columns of bytes as such lines: a lane's are columns `lane / 4 * 2` and the next. `row` is that of the
/// lane's number, in shared memory.
template <int Steps>
__device__ __forceinline__ Array<uint32_t, 2 * Steps> loadColumns(const void* row)
{
    const auto address = unsigned(__cvta_generic_to_shared(row));
    Array<uint32_t, 2 * Steps> pairs{};
    if constexpr (Steps == 1)
        asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0, %1}, [%2];"
                     : "=r"(pairs[0]), "=r"(pairs[1])
                     : "r"(address)
                     : "memory");
    else
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(pairs[0]), "=r"(pairs[1]), "=r"(pairs[2]), "=r"(pairs[3])
                     : "r"(address)
                     : "memory");
    Array<uint32_t, 2 * Steps> lines;
    XCUDEV_UNROLL
    for (int i = 0; i < 2 * Steps; ++i)
        lines[i] = __byte_perm(pairs[i & ~1], pairs[i | 1], i % 2 == 0 ? 0x6420 : 0x7531);
    return lines;
}

/// Where loadColumns puts each of a step's rows.
__device__ __forceinline__ int placeOfRow(int row)
{
    return (row & 6) * 2 + (row & 8) / 4 + (row & 1);
}

} // namespace cv::xcuda::core::bytes
