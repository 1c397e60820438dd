#pragma once

#include "gather/plan.hpp"
#include "opencv2/xcudev/block/tile_copy.cuh"
#include "opencv2/xcudev/core/launch.cuh"

namespace cv::xcuda::core {

template <class P>
class Strip;

/// A lane's pixels of a Strip, from left to right.
template <class P>
struct OwnPixels {
    P* first;

    __device__ P& operator[](int i) const { return first[i * Strip<P>::columnsApart]; }
};

/// A few rows of results that one warp puts together in shared memory, and then stores along the rows. The warp makes
/// 8x4 pixels at a time, since a compact shape stays compact at any angle, and so meets few cache lines and banks.
template <class P>
class Strip {
public:
    static constexpr int width = stripWidth(sizeof(P));
    static constexpr int leastWidth = 32; ///< The last tile of a row may fill only so much.
    static constexpr int height = 4;
    static constexpr int columnsApart = lanes / height;
    static constexpr int pixelsPerLane = width / columnsApart;

    // Each four lanes are a square, which the texture unit filters together.
    __device__ static int ownColumn() { return int(threadIdx.x % 2 + threadIdx.x % 16 / 4 * 2); }
    __device__ static int ownRow() { return int(threadIdx.x / 2 % 2 + threadIdx.x / 16 % 2 * 2); }

    /// Each row lies in its words as it will at `target`, so that whole words can be stored at any alignment.
    __device__ OwnPixels<P> ownPixels(const uint8_t* target, size_t step)
    {
        return {reinterpret_cast<P*>(bytesOf(ownRow()) + leadOf(target, step, ownRow())) + ownColumn()};
    }

    /// Every lane must call it. Only the first `size` of the strip is stored, a row by each quarter of the warp.
    __device__ void store(uint8_t* target, size_t step, int2 size)
    {
        __syncwarp();
        const int y = int(threadIdx.x % lanes / columnsApart);
        if (size.x == width && size.y >= height && (reinterpret_cast<uintptr_t>(target) | step) % wordBytes == 0) {
            copy<Word, rowBytes>(y, target + unsigned(y) * step, 0, rowBytes);
        } else if (y < size.y) {
            using Unit = std::conditional_t<P::channels == 3, typename P::Channel, P>;
            const int lead = leadOf(target, step, y);
            const int end = lead + size.x * int(sizeof(P));
            const int firstWord = lesser(lead > 0 ? wordBytes : 0, end);
            const int pastWords = greater(end & -wordBytes, firstWord);
            uint8_t* row = target + unsigned(y) * step - lead;
            copy<Unit, wordBytes>(y, row, lead, firstWord);
            copy<Word, rowBytes>(y, row, firstWord, pastWords);
            copy<Unit, wordBytes>(y, row, pastWords, end);
        }
        __syncwarp();
    }

    /// The same through any finish, for a strip that was filled for a null target.
    template <class Finish>
    __device__ void storeThrough(const Finish& finish, int left, int top, int2 size)
    {
        __syncwarp();
        XCUDEV_NO_UNROLL
        for (int x = int(threadIdx.x % lanes); x < size.x; x += lanes) {
            Array<P, height> column;
            XCUDEV_UNROLL
            for (int y = 0; y < height; ++y)
                column[y] = reinterpret_cast<const P*>(bytesOf(y))[x];
            finish.storeEach((left + x) * P::channels, top, {0, 1}, size.y, column);
        }
        __syncwarp();
    }

private:
    static constexpr int rowBytes = width * sizeof(P);
    static constexpr int padding = 2; ///< Holds a row's lead, and puts the rows in different banks.

    __device__ static int leadOf(const uint8_t* target, size_t step, int y)
    {
        return int((unsigned(reinterpret_cast<uintptr_t>(target)) + y * unsigned(step)) % wordBytes);
    }

    __device__ uint8_t* bytesOf(int y) { return reinterpret_cast<uint8_t*>(rows_[y]); }

    /// Copies a row's bytes from `begin` to `end`, which are at most `Most` apart.
    template <class Unit, int Most>
    __device__ void copy(int y, uint8_t* row, int begin, int end)
    {
        const int first = begin + int(threadIdx.x % columnsApart * sizeof(Unit));
        XCUDEV_UNROLL
        for (int offset = 0; offset < Most; offset += columnsApart * sizeof(Unit))
            if (const int at = first + offset; at < end)
                *reinterpret_cast<Unit*>(row + at) = *reinterpret_cast<const Unit*>(bytesOf(y) + at);
    }

    Word rows_[height][rowBytes / wordBytes + padding];
};

} // namespace cv::xcuda::core
