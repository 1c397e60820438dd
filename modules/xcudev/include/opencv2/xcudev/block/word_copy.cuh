#pragma once

// Copies rows of bytes between global and shared memory in aligned words, with cudev::blockCopy as the loop.

#include "opencv2/xcudev/block/cudev.cuh"
#include "opencv2/xcudev/core/wide_read.hpp"

#include <cuda_pipeline_primitives.h>

namespace cv::xcudev::detail {

/// A word by its row, and by its distance in bytes from the first word of that row.
struct WordPlace {
    unsigned row, offset;
};

/// Numbers a rectangle of words, row by row.
class WordGrid {
public:
    __device__ WordGrid(int rowBytes, int rows)
        : across_(unsigned(rowBytes + wordBytes - 1) / wordBytes), count_(int(across_) * rows)
    {
        // Rounded up, the reciprocal gives exact rows for as many words as shared memory holds.
        constexpr float scale = (1.0F + 0x1p-20F) * (0x1p32F / wordBytes);
        rowsPerByte_ = unsigned(__fdividef(scale, float(across_))) + 1;
    }

    __device__ int count() const { return count_; }

    __device__ WordPlace operator[](unsigned index) const
    {
        const unsigned row = __umulhi(index * wordBytes, rowsPerByte_);
        return {row, index * wordBytes - row * (across_ * wordBytes)};
    }

private:
    unsigned across_;
    int count_;
    unsigned rowsPerByte_;
};

/// blockCopy knows one contiguous range. This iterator shows it the words of a pitched area as one.
template <class WordAt>
struct WordIterator {
    const WordGrid& grid;
    const WordAt& wordAt;
    int index;

    __device__ auto operator*() const { return wordAt(grid[index]); }
    __device__ WordIterator operator+(unsigned count) const { return {grid, wordAt, index + int(count)}; }
    __device__ void operator+=(unsigned count) { index += int(count); }
    __device__ int operator-(const WordIterator& other) const { return index - other.index; }
    __device__ bool operator<(const WordIterator& other) const { return index < other.index; }
};

template <class From, class To>
__device__ __forceinline__ void copyWords(const WordGrid& grid, const From& from, const To& to)
{
    cudev::blockCopy(WordIterator<From>{grid, from, 0}, WordIterator<From>{grid, from, grid.count()},
                     WordIterator<To>{grid, to, 0});
}

/// A word of which only the bytes from `begin` to `end` may be copied. Either may lie outside it.
struct ClippedWord {
    const uint8_t* address;
    int begin, end;

    __device__ bool whole() const { return begin <= 0 && end >= wordBytes; }

    __device__ void copyBytesTo(uint8_t* target) const
    {
        if (end <= 0)
            return;
        // All loads come before all stores, so that they wait for memory once.
        Array<uint8_t, wordBytes> bytes{};
        XCUDEV_UNROLL
        for (int i = 0; i < wordBytes; ++i)
            if (i >= begin && i < end)
                bytes[i] = address[i];
        XCUDEV_UNROLL
        for (int i = 0; i < wordBytes; ++i)
            if (i >= begin && i < end)
                target[i] = bytes[i];
    }
};

/// From sm_80 on, assigning to it does not wait, so all of a thread's words are on their way at once.
struct SharedWord {
    uint8_t* address;

    __device__ SharedWord& operator=(const Word* word)
    {
#if __CUDA_ARCH__ >= 800
        // The rest of the word's line comes to L2 with it, for this tile or the next.
        asm volatile(
            "cp.async.cg.shared.global.L2::128B [%0], [%1], 16;" ::"r"(unsigned(__cvta_generic_to_shared(address))),
            "l"(word)
            : "memory");
#else
        __pipeline_memcpy_async(address, word, wordBytes);
#endif
        return *this;
    }

    __device__ SharedWord& operator=(const ClippedWord& word)
    {
        if (word.whole())
            return *this = reinterpret_cast<const Word*>(word.address);
        word.copyBytesTo(address);
        return *this;
    }
};

struct GlobalWord {
    uint8_t* address;

    __device__ GlobalWord& operator=(const Word* word)
    {
        *reinterpret_cast<Word*>(address) = *word;
        return *this;
    }

    /// The word may lie anywhere in shared memory: this is where an ROI is realigned.
    __device__ GlobalWord& operator=(const ClippedWord& word)
    {
        if (word.whole())
            *reinterpret_cast<Word*>(address) = readWidest<Word>(word.address);
        else
            word.copyBytesTo(address);
        return *this;
    }
};

/// Rows of bytes in global memory, and the same rows in shared memory.
template <class GlobalByte>
struct RowPair {
    static constexpr size_t farStep = 1 << 20;

    GlobalByte* global;
    size_t globalStep;
    uint8_t* shared;
    int sharedStep;
    int bytes, count;

    /// How far into a word a row starts in global memory.
    __device__ int lead(unsigned row = 0) const
    {
        return int((unsigned(reinterpret_cast<uintptr_t>(global)) + row * unsigned(globalStep)) % wordBytes);
    }

    /// Whether 32 bits reach all rows.
    __device__ bool closeTogether() const { return globalStep < farStep; }

    /// Whether they also have one lead. Most images are so, and need half the instructions.
    __device__ bool regular() const { return (globalStep & ~(farStep - wordBytes)) == 0; }

    /// The aligned words of global memory that the rows touch, and for irregular rows perhaps one more.
    __device__ WordGrid grid() const { return {(regular() ? lead() : wordBytes - 1) + bytes, count}; }

    __device__ GlobalByte* regularWord(WordPlace at) const
    {
        return global - lead() + (at.row * unsigned(globalStep) + at.offset);
    }
    __device__ GlobalByte* globalWord(WordPlace at) const { return global + at.row * globalStep + start(at); }
    __device__ uint8_t* sharedAt(unsigned row, int offset) const { return shared + (int(row) * sharedStep + offset); }

    /// Where a word starts, from the start of its row.
    __device__ int start(WordPlace at) const { return int(at.offset) - lead(at.row); }
};

/// Starts to copy rows to shared memory that is aligned as they are. It reads the first word of a row whole, as that
/// cannot start before an allocation does, and at most `spare` bytes past the row's end.
__device__ __forceinline__ void loadRows(const RowPair<const uint8_t>& rows, int spare)
{
    const int lead = rows.lead();
    if (rows.regular() && spare >= (-(lead + rows.bytes) & (wordBytes - 1))) {
        return copyWords(
            rows.grid(), [&](WordPlace at) { return reinterpret_cast<const Word*>(rows.regularWord(at)); },
            [&](WordPlace at) { return SharedWord{rows.sharedAt(at.row, int(at.offset) - lead)}; });
    }
    if (rows.closeTogether() && spare >= 2 * (wordBytes - 1)) {
        // Each row has a lead of its own, but the same one on both sides.
        const auto wordOf = [lead](WordPlace at, unsigned step) {
            return (lead + at.row * step + at.offset) & ~(wordBytes - 1U);
        };
        return copyWords(
            rows.grid(),
            [&](WordPlace at) {
                return reinterpret_cast<const Word*>(rows.global - lead + wordOf(at, unsigned(rows.globalStep)));
            },
            [&](WordPlace at) { return SharedWord{rows.sharedAt(0, int(wordOf(at, rows.sharedStep)) - lead)}; });
    }
    copyWords(
        rows.grid(),
        [&](WordPlace at) {
            const int wanted = rows.bytes - rows.start(at);
            return ClippedWord{rows.globalWord(at), 0, wanted > 0 ? wanted + spare : 0};
        },
        [&](WordPlace at) { return SharedWord{rows.sharedAt(at.row, rows.start(at))}; });
}

/// Copies rows from shared memory that is aligned in any way.
__device__ __forceinline__ void storeRows(const RowPair<uint8_t>& rows)
{
    const int anyOffset = rows.lead() | rows.bytes | rows.sharedStep | misalignment(rows.shared, wordBytes);
    if (rows.regular() && anyOffset % wordBytes == 0) {
        return copyWords(
            rows.grid(),
            [&](WordPlace at) { return reinterpret_cast<const Word*>(rows.sharedAt(at.row, int(at.offset))); },
            [&](WordPlace at) { return GlobalWord{rows.regularWord(at)}; });
    }
    copyWords(
        rows.grid(),
        [&](WordPlace at) {
            const int start = rows.start(at);
            return ClippedWord{rows.sharedAt(at.row, start), -start, rows.bytes - start};
        },
        [&](WordPlace at) { return GlobalWord{rows.globalWord(at)}; });
}

} // namespace cv::xcudev::detail
