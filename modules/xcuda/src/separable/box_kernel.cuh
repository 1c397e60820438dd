#pragma once

#include "runtime/block_finish.cuh"
#include "runtime/launch.cuh"
#include "separable/banded_store.cuh"
#include "separable/box_job.hpp"

namespace cv::xcuda::core::boxes {

/// A sum for each row of a tile. Each fits in 16 bits, so one instruction adds two.
struct alignas(8) ColumnSums {
    static_assert(rows == 4 && maxSide * maxSide <= 1 << 8);
    uint32_t upper, lower;

    __device__ void add(const ColumnSums other) { *this = {upper + other.upper, lower + other.lower}; }

    __device__ float operator[](int row) const
    {
        // Under that exponent, the 16 bits are the float's lowest.
        return __uint_as_float(
                   __byte_perm(row < 2 ? upper : lower, __float_as_uint(0x1p23F), row % 2 == 0 ? 0x7610 : 0x7632)) -
               0x1p23F;
    }
};

/// Sixteen bytes from any address. It reads only aligned words that hold one of the first `wanted`, up to `end`.
__device__ __forceinline__ Array<uint32_t, 4> loadUnaligned(const uint8_t* from, int wanted, const uint8_t* end)
{
    const int lead = misalignment(from, 4);
    const uint8_t* const first = inGlobalMemory(from - lead);
    const int readable = wanted > 0 ? int(lesser<ptrdiff_t>(end - first, roundUp(lead + wanted, 4))) : 0;
    uint32_t rest = 0;
    XCUDEV_UNROLL
    for (int i = 0; i < 3; ++i)
        rest |= i < (readable & 3) ? first[(readable & ~3) + i] << 8 * i : 0;
    Array<uint32_t, 5> parts;
    XCUDEV_UNROLL
    for (int i = 0; i < 5; ++i)
        parts[i] = 4 * i + 4 <= readable ? reinterpret_cast<const uint32_t*>(first)[i] : rest;
    Array<uint32_t, 4> word;
    XCUDEV_UNROLL
    for (int i = 0; i < 4; ++i)
        word[i] = __funnelshift_r(parts[i], parts[i + 1], 8 * lead);
    return word;
}

/// One block's part of an item, whose pixels have N bytes. Each thread sums a word of the source down the boxes; then
/// each sums a quad of the result across them. The image's edge may cut the last box of a row or a column.
template <int N>
class BoxTile {
    using Planes =
        Array<Array<uint32_t, N>, rows>; ///< A quad in each row, with a word for each of the result's channels.
    static constexpr int wordStep = wordBytes * sizeof(ColumnSums) + wordBytes; ///< The spare word shifts the banks.

public:
    static constexpr size_t sharedBytes = bandedThreads * wordStep;

    __device__ BoxTile(const BoxTiling& tiling, const Index3& corner, const Frame& frame)
        : tiling_(tiling), step_(frame.step), end_(endOf(frame, N)),
          area_(Area{corner[0], corner[1], tiling.pixels, rows}.clippedTo(tiling.result.width, tiling.result.height))
    {
        const Area& placed = tiling.placed;
        columns_ = Range{placed.x - area_.x, placed.x + placed.width - area_.x}.within({0, area_.width});
        rows_ = Range{placed.y - area_.y, placed.y + placed.height - area_.y}.within({0, area_.height});
        if (columns_.size() == 0 || rows_.size() == 0)
            return;
        const int left = (area_.x + columns_.begin - placed.x) * tiling.box.width;
        const int top = (area_.y + rows_.begin - placed.y) * tiling.box.height;
        source_ = {lesser(columns_.size() * tiling.box.width, tiling.source.width - left),
                   lesser(rows_.size() * tiling.box.height, tiling.source.height - top)};
        first_ = frame.bytes((tiling.source.x + left) * N, tiling.source.y + top);
        lead_ = step_ % wordBytes == 0 ? misalignment(first_, wordBytes) : 0;
    }

    __device__ bool isPadding() const { return source_.height == 0; }

    __device__ void sumDown() const
    {
        const int offset = int(threadIdx.x) * wordBytes - lead_;
        const int left = source_.width * N - offset;
        if (left > 0 && step_ % wordBytes == 0 && hasWholeRows()) {
            sumDown(offset, [&](const uint8_t* from, int /*row*/, int /*y*/) {
                return bitCast<Array<uint32_t, 4>>(Word(*reinterpret_cast<const Word*>(inGlobalMemory(from))));
            });
        } else if (left > 0) {
            sumDown(offset, [&](const uint8_t* from, int row, int y) {
                return loadUnaligned(from, y < heightOf(row) ? lesser(left, wordBytes) : 0, end_);
            });
        }
    }

    __device__ void sumAcross(const StridedFinish& finish, const Array<float, 4>& outside) const
    {
        const int x = int(threadIdx.x) * quad;
        if (x >= area_.width)
            return;
        const int left = (x - columns_.begin) * tiling_.box.width;
        const bool isWhole = left >= 0 && left + quad * tiling_.box.width <= source_.width && hasWholeRows();
        const Planes planes = isWhole ? wholeMeans(finish, left) : anyMeans(finish, left, outside);

        const storing::QuadStore<N> store(finish, area_.x);
        const size_t step = finish.rowStep;
        uint8_t* to = finish.address(area_.x + x, area_.y, 0);
        const bool suits = store.suits() && x + quad <= area_.width;
        XCUDEV_UNROLL
        for (int row = 0; row < rows; ++row, to += step) {
            if (row < area_.height)
                suits ? store(finish, to, planes[row]) : storeEach(finish, to, planes[row], area_.width - x);
        }
    }

private:
    __device__ bool hasWholeRows() const { return source_.height == rows * tiling_.box.height; }

    /// Of the boxes in a row of the tile. It is 0 in the padding.
    __device__ int heightOf(int row) const
    {
        return row < rows_.begin
                   ? 0
                   : clampTo(source_.height - (row - rows_.begin) * tiling_.box.height, 0, tiling_.box.height);
    }

    template <class Load>
    __device__ void sumDown(int offset, const Load& load) const
    {
        // The sums of whole words hold those of their even bytes, beneath those of the odd ones.
        Array<Array<uint32_t, 4>, rows> whole{}, odd{};
        const size_t boxStep = unsigned(tiling_.box.height) * step_;
        const uint8_t* from = first_ + offset - unsigned(rows_.begin) * boxStep;
        XCUDEV_NO_UNROLL
        for (int y = 0; y < tiling_.box.height; ++y, from += step_) {
            Array<Array<uint32_t, 4>, rows> words;
            XCUDEV_UNROLL
            for (int row = 0; row < rows; ++row)
                words[row] = load(from + row * boxStep, row, y);
            XCUDEV_UNROLL
            for (int i = 0; i < rows * 4; ++i) {
                whole[i / 4][i % 4] += words[i / 4][i % 4];
                odd[i / 4][i % 4] += __byte_perm(words[i / 4][i % 4], 0, 0x4341);
            }
        }
        XCUDEV_UNROLL
        for (int i = 0; i < wordBytes / 2; ++i) {
            const unsigned halves = i % 2 == 0 ? 0x5410 : 0x7632;
            const auto even = [&](int row) { return whole[row][i / 2] - odd[row][i / 2] * 256; };
            inShared<Word>(int(threadIdx.x) * wordStep + i * wordBytes) = {
                __byte_perm(even(0), even(1), halves), __byte_perm(even(2), even(3), halves),
                __byte_perm(odd[0][i / 2], odd[1][i / 2], halves), __byte_perm(odd[2][i / 2], odd[3][i / 2], halves)};
        }
    }

    /// `byte` counts from the tile's first word.
    __device__ static ColumnSums sumsAt(unsigned byte)
    {
        return inShared<ColumnSums>(int(byte * sizeof(ColumnSums) + byte / wordBytes * wordBytes));
    }

    /// For the quad whose first box starts at the source's pixel `left`.
    __device__ Planes wholeMeans(const StridedFinish& finish, int left) const
    {
        const int boxBytes = tiling_.box.width * N;
        Planes planes;
        XCUDEV_UNROLL
        for (int c = 0; c < N; ++c) {
            Array<ColumnSums, quad> sums{};
            const int first = lead_ + left * N + (N < 3 ? c : finish.swapped(c));
            int byte = first;
            XCUDEV_NO_UNROLL
            do {
                XCUDEV_UNROLL
                for (int i = 0; i < quad; ++i)
                    sums[i].add(sumsAt(byte + i * boxBytes));
            } while ((byte += N) < first + boxBytes);
            XCUDEV_UNROLL
            for (int row = 0; row < rows; ++row) {
                const auto mean = [&](int i) {
                    return __float_as_uint(tiling_.rounding.meanOfWhole(sums[i][row]) + 0x1p23F);
                };
                planes[row][c] = packLowBytes(mean(0), mean(1), mean(2), mean(3));
            }
        }
        return planes;
    }

    /// The same where some boxes are cut, or are padding.
    __device__ Planes anyMeans(const StridedFinish& finish, int left, const Array<float, 4>& outside) const
    {
        Planes planes;
        XCUDEV_UNROLL
        for (int c = 0; c < N; ++c) {
            const int channel = N < 3 ? c : finish.swapped(c);
            XCUDEV_UNROLL
            for (int row = 0; row < rows; ++row)
                planes[row][c] = uint32_t(outside[channel]) * 0x01010101;
            XCUDEV_NO_UNROLL
            for (int i = 0, first = left; i < quad && first < source_.width && !isPadding();
                 ++i, first += tiling_.box.width) {
                const int width = first < 0 ? 0 : lesser(source_.width - first, tiling_.box.width);
                ColumnSums sums{};
                XCUDEV_NO_UNROLL
                for (int x = first; x < first + width; ++x)
                    sums.add(sumsAt(lead_ + x * N + channel));
                XCUDEV_UNROLL
                for (int row = 0; row < rows; ++row)
                    if (const int pixels = width * heightOf(row); pixels > 0)
                        planes[row][c] = __byte_perm(planes[row][c], roundedMean(tiling_.rounding, sums[row], pixels),
                                                     0x3210 + ((4 - i) << 4 * i));
            }
        }
        return planes;
    }

    __device__ __attribute__((noinline)) static uint32_t roundedMean(BoxRounding rounding, float sum, int pixels)
    {
        return roundTo<uint8_t>(rounding.mean(sum, float(pixels)));
    }

    __device__ __attribute__((noinline)) static void storeEach(const StridedFinish& finish, uint8_t* to,
                                                               Array<uint32_t, N> planes, int count)
    {
        storing::storeEach<N>(finish, to, planes, count);
    }

    const BoxTiling& tiling_;
    size_t step_;
    const uint8_t* end_;
    Area area_;
    Range columns_, rows_; ///< Those of the tile that are not padding.
    Size source_;
    const uint8_t* first_ = nullptr;
    int lead_ = 0; ///< The bytes that a row's first word has before it.
};

/// `Items` are as for the banded passes, and also give each item's `frame`.
template <int N, class Items>
__global__ void __launch_bounds__(bandedThreads, 6)
    boxKernel(BrickGrid grid, const __grid_constant__ Items items, const __grid_constant__ BoxTiling tiling)
{
    __shared__ SharedSlot<StridedFinish> finish;
    if (items.areInMemory)
        awaitEarlierWork();
    const Index3 corner = grid.corner();
    const BoxTile<N> own(tiling, corner, items.frame(corner[2]));
    awaitEarlierWork();
    if (threadIdx.x == bandedThreads - 1)
        finish.value() = items.finish(corner[2]);
    own.sumDown();
    __syncthreads();
    own.sumAcross(finish.value(), items.outside);
}

template <class Items>
void launchBoxes(Execution& on, const Items& items, const BandedWork& work)
{
    const BoxTiling tiling = BoxTiling::of(work.resizes[0], items.type.channels);
    const BrickGrid grid({{tiling.result.width, tiling.result.height, work.count}}, {{tiling.pixels, rows, 1}});
    const int channels = items.type.channels;
    launch(on,
           channels == 1   ? boxKernel<1, Items>
           : channels == 3 ? boxKernel<3, Items>
                           : boxKernel<4, Items>,
           {grid.blocks(), bandedThreads, BoxTile<1>::sharedBytes}, grid, items, tiling);
}

} // namespace cv::xcuda::core::boxes
