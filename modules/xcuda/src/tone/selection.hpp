#pragma once

#include "opencv2/xcudev/color/curves.hpp"
#include "runtime/execution.hpp"

// Finds the values at two ranks without sorting: a pass counts one byte of each value's key, and picks the bin that
// holds the rank. The next pass counts the next byte, of the values in that bin only.

namespace cv::xcuda::core {

/// An unsigned number with the bits of a T, that sorts as the value does.
template <class T>
struct SortKey {
    using Bits = std::conditional_t<sizeof(T) == 1, uint8_t, std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>>;
    static constexpr Bits signBit = std::is_unsigned_v<T> ? 0 : Bits{1} << (8 * sizeof(T) - 1);

    XCUDEV_INLINE static bool isFinite(T value) { return std::is_integral_v<T> || fabsf(toFloat(value)) <= FLT_MAX; }

    XCUDEV_INLINE static uint32_t of(T value)
    {
        const auto bits = bitCast<Bits>(value);
        return Bits(!std::is_integral_v<T> && (bits & signBit) != 0 ? ~bits : bits ^ signBit);
    }

    XCUDEV_INLINE static float valueOf(uint32_t key)
    {
        return toFloat(bitCast<T>(Bits(!std::is_integral_v<T> && (key & signBit) == 0 ? ~key : key ^ signBit)));
    }
};

/// The search for one rank. It starts as zeros.
struct RankSearch {
    static constexpr int bins = 256;

    unsigned long long counts[bins];
    unsigned long long rank; ///< Among the values that start with `prefix`.
    uint32_t prefix;         ///< The bytes of the key that are known.

    /// The bin that a value counts in, or -1.
    template <class T>
    XCUDEV_INLINE static int binOf(T value, uint32_t prefix, int pass)
    {
        const uint32_t leading = SortKey<T>::of(value) >> 8 * (sizeof(T) - 1 - pass);
        return SortKey<T>::isFinite(value) && leading / bins == prefix ? int(leading % bins) : -1;
    }

    /// Ends a pass. The first one also learns how many values there are, and so the rank.
    XCUDEV_INLINE void pick(int pass, double percent, bool roundUp)
    {
        if (pass == 0) {
            unsigned long long total = 0;
            for (const unsigned long long count : counts)
                total += count;
            const double place = percent * double(total - (total > 0 ? 1 : 0)) / 100;
            rank = static_cast<unsigned long long>(roundUp ? ceil(place) : floor(place));
        }
        int bin = 0;
        for (; bin < bins - 1 && rank >= counts[bin]; ++bin)
            rank -= counts[bin];
        prefix = prefix * bins + bin;
        for (unsigned long long& count : counts)
            count = 0;
    }
};

struct Selection {
    Levels levels;
    RankSearch searches[2]; ///< For the low and the high level.
};

/// Fills the `levels` of each item. With no finite value to rank, they are NaN.
struct SelectionJob {
    Batch src;
    double lowPercent, highPercent;
    Selection* selections;

    XCUDEV_INLINE static bool isRanked(int element, bool hasAlpha) { return !hasAlpha || element % 4 != alphaChannel; }

    /// Ends a pass of one of the two searches.
    template <class T>
    XCUDEV_INLINE static void pick(Selection& selection, int which, int pass, double percent)
    {
        RankSearch& search = selection.searches[which];
        search.pick(pass, percent, which == 1);
        if (pass == sizeof(T) - 1)
            (which == 0 ? selection.levels.low : selection.levels.high) = SortKey<T>::valueOf(search.prefix);
    }
};

void runOnCpu(const SelectionJob& job, Execution& on);
void runOnGpu(const SelectionJob& job, Execution& on);

} // namespace cv::xcuda::core
