#pragma once

#include "opencv2/xcudev/block/tile_copy.cuh"
#include "separable/banded_layout.hpp"

// What the parts of the banded kernel share.

namespace cv::xcuda::core {

template <class T>
__device__ __forceinline__ T& inShared(int offset)
{
    extern __shared__ Word bandedWords[];
    return *reinterpret_cast<T*>(reinterpret_cast<uint8_t*>(bandedWords) + offset);
}

/// Four values that move at once.
template <class T>
struct alignas(lesser<size_t>(quad * sizeof(T), wordBytes)) Quad : Array<T, quad> {
};

/// Ends with a barrier.
__device__ __forceinline__ void clearShared(int offset, int bytes)
{
    XCUDEV_NO_UNROLL
    for (int at = int(threadIdx.x) * wordBytes; at < bytes; at += bandedThreads * wordBytes)
        inShared<Word>(offset + at) = {};
    __syncthreads();
}

/// Four values as they were loaded, which is how they wait in registers.
template <class T>
struct QuadBits {
    Array<uint32_t, sizeof(T)> parts;

    __device__ __forceinline__ T operator[](int i) const { return unpack<Array<T, quad>>(parts)[i]; }
};

/// From global memory. Of four that are not aligned, only so many are read.
template <class T, bool Aligned>
__device__ __forceinline__ auto loadQuad(const uint8_t* from, int wanted = quad)
{
    if constexpr (Aligned && sizeof(T) <= sizeof(float)) {
        const auto bits =
            wanted > 0 ? *reinterpret_cast<const WideUnit<Quad<T>>*>(inGlobalMemory(from)) : WideUnit<Quad<T>>{};
        return bitCast<QuadBits<T>>(bits);
    } else {
        Array<std::conditional_t<std::is_integral_v<T>, int, T>, quad> values;
        XCUDEV_UNROLL
        for (int i = 0; i < quad; ++i)
            values[i] = i < wanted ? reinterpret_cast<const T*>(inGlobalMemory(from))[i] : T{};
        return values;
    }
}

/// Adds quads of values to quads of sums.
template <class Real, class Values, int Count>
__device__ __forceinline__ void addWeighted(Array<Quad<Real>, Count>& sums, Real weight,
                                            const Array<Values, Count>& values)
{
    XCUDEV_UNROLL
    for (int i = 0; i < Count * quad; ++i)
        sums[i / quad][i % quad] =
            std::fma(weight, asValue<Real>(values[i / quad][i % quad]), sums[i / quad][i % quad]);
}

/// Calls `visit(T{}, isAligned)` for interleaved pixels that are filtered as Reals, from column `left` on.
template <class Real, class Source, class Visitor>
__device__ __forceinline__ void visitQuads(const Source& source, int left, const Visitor& visit)
{
    visitDepthFor<Real>(source.type.depth, [&](auto element) {
        size_t bits = reinterpret_cast<uintptr_t>(source.template at<decltype(element)>(left, 0)) | source.frame.step;
        if constexpr (std::is_same_v<Source, BlendedSlices>)
            bits |= source.sliceStep;
        bits % alignof(Quad<decltype(element)>) == 0 ? visit(element, std::true_type{})
                                                     : visit(element, std::false_type{});
    });
}

/// For numbers up to a few thousand. A true division takes five times as many instructions.
__device__ __forceinline__ int smallQuotient(int number, int divisor)
{
    return __float2int_rz(__fdividef(float(number) + 0.5F, float(divisor)));
}

/// A grid, shared out among the block's threads so that each keeps to a column for as long as it can.
struct Spread {
    int columns, across, rowsApart, column, row;

    /// A tall grid is taken in narrower parts, which leaves fewer threads over.
    __device__ __forceinline__ Spread(int width, bool isTall) : columns(width)
    {
        const int rounds = isTall ? (width * 3 + bandedThreads - 1) / bandedThreads : ceilDiv(width, bandedThreads);
        across = width > bandedThreads / 3 && bandedThreads % width != 0 ? smallQuotient(width + rounds - 1, rounds)
                                                                         : greater(width, 1);
        rowsApart = smallQuotient(bandedThreads, across);
        row = smallQuotient(int(threadIdx.x), across);
        column = row < rowsApart ? int(threadIdx.x) - row * across : width;
    }

    /// Calls `visit(column, firstRow, rowsApart)`.
    template <class Visitor>
    __device__ __forceinline__ void forEachColumn(const Visitor& visit) const
    {
        XCUDEV_NO_UNROLL
        for (int own = column; own < columns; own += across)
            visit(own, row, rowsApart);
    }
};

template <class Visitor>
__device__ __forceinline__ void forEachColumn(int columns, int rows, const Visitor& visit)
{
    if (const Spread spread(columns, rows >= 24); spread.row < rows)
        spread.forEachColumn(visit);
}

/// The shuffle tells the compiler that all lanes agree.
__device__ __forceinline__ int warpInBlock()
{
    return __shfl_sync(allLanes, int(threadIdx.x / lanes), 0);
}

constexpr int bandedWarps = bandedThreads / lanes;

/// As a template argument for a number of channels: it is known only at run time.
constexpr int anyChannels = 0;

/// The same, with `visit(x, y)` for each.
template <class Visitor>
__device__ __forceinline__ void forEachCell(int columns, int rows, const Visitor& visit)
{
    forEachColumn(columns, rows, [&](int x, int firstRow, int rowsApart) {
        XCUDEV_NO_UNROLL
        for (int y = firstRow; y < rows; y += rowsApart)
            visit(x, y);
    });
}

/// The weights by which one chunk of pixels adds to a tile's results.
struct Band {
    int spans, groups, weights; ///< Offsets.
    int taps;                   ///< The room for each result.
    Range results, chunk;
    int partialSums; ///< An offset, to what earlier chunks have added.
    bool isFirst, isLast;

    __device__ const Span& span(int result) const { return inShared<Span>(spans + result * int(sizeof(Span))); }
};

} // namespace cv::xcuda::core
