#pragma once

#include "separable/banded_item.hpp"

namespace cv::xcuda::core {

constexpr int bandedThreads = 128;

/// A matrix instruction makes `groupResults` results in each of `unitLines` lines, from `stepTaps` pixels of each.
constexpr int groupResults = 8, unitLines = 16, stepTaps = 16;

/// A tile starts on a multiple of so many columns of the frame, which lets a thread load as many at once.
constexpr int quad = 4;

/// A warp that streams bytes makes so many columns, and so many rows at a time.
constexpr int streamResults = 16;

/// One that streams floats makes so many rows at a time, from so many values of each source row.
constexpr int streamRows = 4, streamValues = 512;
constexpr int streamBatch = 4; ///< Of those source rows, which it loads together.

/// How one value of a row is made from those, and where it goes.
struct alignas(wordBytes) StreamColumn {
    uint8_t* target;        ///< In the first row.
    uint16_t sums, weights; ///< Offsets of the first tap's.
    uint16_t taps, channel;
};

/// The sizes of an arithmetic's numbers, in bytes.
struct NumberSizes {
    int value, between, weight, sum;

    template <class Arithmetic>
    XCUDEV_INLINE static constexpr NumberSizes of()
    {
        return {sizeof(typename Arithmetic::Value), sizeof(typename Arithmetic::Between), Arithmetic::weightBytes,
                sizeof(typename Arithmetic::Weight)};
    }

    XCUDEV_INLINE bool areIntegers() const { return value == 1; }
    XCUDEV_INLINE constexpr int mostChannels() const
    {
        return value == sizeof(float) ? mostFloatChannels : mostOtherChannels;
    }
    /// So many lines are filtered at once.
    XCUDEV_INLINE int grain() const { return areIntegers() ? unitLines : quad; }
};

/// Values in shared memory, by their offsets in bytes. Reals are interleaved. Integers lie in blocks of 16 pixels, with
/// a word for each channel; the upper bytes of 16-bit ones follow as further channels.
struct TileShape {
    int offset, rowStep;
    int columnStep; ///< From one pixel of reals to the next, or from one block.

    template <class Value>
    XCUDEV_INLINE int at(int x, int y, int channel = 0) const
    {
        if constexpr (std::is_integral_v<Value>)
            return offset + y * rowStep + (x >> 4) * columnStep + (x & (wordBytes - 1)) + channel * wordBytes;
        else
            return offset + y * rowStep + x * columnStep + channel * int(sizeof(Value));
    }

    /// An odd number of words keeps eight blocks of single bytes in different banks.
    XCUDEV_INLINE static constexpr int blockBytes(int channels, int valueBytes)
    {
        return (valueBytes == 1 ? channels | 1 : channels * valueBytes) * wordBytes;
    }

    /// With no offset yet. For integers, an odd number of words does the same for eight rows.
    XCUDEV_INLINE static TileShape of(int width, int channels, NumberSizes sizes, int valueBytes)
    {
        if (!sizes.areIntegers())
            return {0, roundUp(width, quad) * channels * valueBytes, channels * valueBytes};
        return {0, ceilDiv(width, wordBytes) * blockBytes(channels, valueBytes) | wordBytes,
                blockBytes(channels, valueBytes)};
    }
};

/// The pixels of a chunk that a group of results reads, counted from the chunk's first.
struct alignas(8) GroupSteps {
    int start, steps;
};

/// What one launch does. Where few results each read very many pixels, the passes take a launch each, as the first
/// alone can be shared among many more blocks.
enum class Passes { Both, First, Second };

/// An item as one launch sees it, and how a block divides its shared memory.
///
/// A block makes its region a tile at a time. It takes a tile's source in chunks, so that any ratio fits, and each
/// chunk of the second axis in pieces.
struct BandedLayout {
    static constexpr int keptSteps = 3, mostStreamGroups = 32;

    BandedItem item;
    int skipped; ///< The axis whose pass is left to another launch, or -1. Its results are its pixels.
    PerAxis<int> tile, chunk;
    int piece;
    int stages, slots; ///< In a stream, the blocks of rows that `staged` and each warp's `between` hold. Otherwise 0.
    bool isSimple;     ///< Whether a tile has one chunk along each axis.
    PerAxis<int> spans, groups, bands, partialSums; ///< Offsets.
    PerAxis<int> bandTaps;                          ///< The room for each result's weights.
    TileShape staged, between, finished;
    int bytes;

    /// What a launch with the first pass alone makes is a target of its own.
    XCUDEV_INLINE static BandedItem itemFor(BandedItem item, Passes passes)
    {
        if (passes == Passes::First) {
            item.window[item.second()] = item.sources(item.second());
            for (int axis = 0; axis < 2; ++axis) {
                item.corner[axis] = -item.window[axis].begin;
                item.size[axis] = item.window[axis].size();
            }
        }
        return item;
    }

    XCUDEV_INLINE void plan(Passes passes, PerAxis<int> region, NumberSizes sizes, int channels, int budget)
    {
        constexpr int tallestTile = 64;
        const int first = item.first, second = item.second();
        skipped = passes == Passes::Both ? -1 : passes == Passes::First ? second : first;
        if (passes == Passes::Both && planStream(region, sizes, channels, budget))
            return;
        stages = slots = 0;
        tile = {{region[alongX], evenPart(region[alongY], tallestTile)}};

        // One group's band may take a quarter of the room, and the shortest piece a half.
        const auto inGrains = [&](int count) { return greater(count & -sizes.grain(), sizes.grain()); };
        const int longestBand = budget / (4 * groupResults * sizes.weight);
        PerAxis<int> longest{{inGrains(longestBand), inGrains(longestBand)}};
        if (first != skipped && !item.copies)
            longest[first] =
                inGrains(lesser(longestBand, budget / (2 * fewestLines(sizes, channels) * channels * sizes.value)));
        while (tile[first] > groupResults && extent(first, tile[first]) > longest[first])
            tile[first] = halved(tile[first], groupResults);
        if (extent(first, tile[first]) > longest[first]) // So may its partial sums.
            longest[second] = inGrains(lesser(longest[second], budget / (4 * groupResults * channels * sizes.sum)));

        while (!fits(region, longest, sizes, channels, budget)) {
            if (tile[alongX] > groupResults || tile[alongY] > groupResults) {
                const int preferred = 2 * chunk[alongY] > chunk[alongX] ? alongY : alongX;
                const int axis = tile[preferred] > groupResults ? preferred : 1 - preferred;
                tile[axis] = halved(tile[axis], groupResults);
            } else {
                const int axis = chunk[second] >= chunk[first] ? second : first;
                longest[axis] = halved(chunk[axis], sizes.grain());
            }
        }
    }

    /// The widest strip that streams, or 0.
    XCUDEV_INLINE static int streamWidth(const BandedItem& item, NumberSizes sizes, int channels)
    {
        if (!item.mayStream || sizes.areIntegers())
            return item.mayStream ? streamResults * bandedThreads / lanes : 0;
        const double widest = lesser(128, 384 / channels);
        const AxisWeights& across = item.axes[alongX];
        const int spare = streamValues / channels - quad - across.extent(1) - 1;
        return spare < 0 ? 0 : static_cast<int>(fmin(spare * across.axis.factor * 0.999 + 1, widest));
    }

    /// A tile is then a strip's width, and as many rows as the band down holds.
    XCUDEV_INLINE bool planStream(PerAxis<int> region, NumberSizes sizes, int channels, int budget)
    {
        constexpr int warps = bandedThreads / lanes;
        const int widest = streamWidth(item, sizes, channels);
        if (widest < lesser(region[alongX], quad))
            return false;
        const bool ofBytes = sizes.areIntegers();
        const int groupRows = ofBytes ? streamResults : streamRows;
        tile[alongX] = ofBytes ? widest : ceilDiv(region[alongX], ceilDiv(region[alongX], widest));
        bandTaps = ofBytes ? PerAxis<int>{{roundUp(item.axes[alongX].extent(streamResults), stepTaps),
                                           roundUp(item.axes[alongY].extent(streamResults) + stepTaps - 1, stepTaps)}}
                           : PerAxis<int>{{roundUp(item.axes[alongX].extent(1), 2),
                                           roundUp(item.axes[alongY].extent(streamRows), streamBatch)}};
        if (greater(bandTaps[alongX], bandTaps[alongY]) > 1024)
            return false;
        slots = ofBytes ? bandTaps[alongY] / stepTaps : 1;
        bytes = 0;
        for (int axis = 0; axis < 2; ++axis) {
            spans[axis] = take(region[axis] * int(sizeof(Span)));
            groups[axis] = take(ofBytes          ? mostStreamGroups * int(sizeof(GroupSteps))
                                : axis == alongX ? tile[axis] * channels * int(sizeof(StreamColumn))
                                                 : 0);
        }
        const int acrossBytes = tile[alongX] * bandTaps[alongX] * sizes.weight;
        const int warpBytes =
            sizes.between * (ofBytes ? slots * channels * streamResults * stepTaps : streamRows * streamValues);
        // Weights that stay in registers leave their room to the filtered rows.
        const bool areKept = ofBytes && bandTaps[alongX] <= keptSteps * stepTaps;
        between = {take(greater(warps * warpBytes, areKept ? acrossBytes : 0)), warpBytes, 0};
        bands[alongX] = areKept ? between.offset : take(acrossBytes);
        finished = between;

        // Rows that lie 4 * `channels` banks apart keep a warp's loads in different ones.
        const int rowBytes = item.axes[alongX].extent(tile[alongX]) * channels + wordBytes;
        const int remainder = (channels == 3 ? 3 : 1) * wordBytes;
        const int rowStep = ofBytes ? roundUp(rowBytes - remainder, 128) + remainder : 0;
        staged = {bytes, rowStep, ofBytes ? stepTaps * rowStep + 128 : 0};
        const int groupBytes = groupRows * bandTaps[alongY] * sizes.weight;
        const int wantedGroups = lesser(ceilDiv(region[alongY], groupRows), int{mostStreamGroups});
        stages = bytes + 3 * staged.columnStep + lesser(wantedGroups, 2) * groupBytes <= budget ? 3 : 2;
        bytes += stages * staged.columnStep;
        int bandGroups = lesser((budget - bytes) / groupBytes, wantedGroups);
        if (!ofBytes && bandGroups < wantedGroups) // A group for each warp.
            bandGroups &= -warps;
        tile[alongY] = bandGroups * groupRows;
        bands[alongY] = take(bandGroups * groupBytes);
        return bandGroups > 0;
    }

    /// The size of the fewest equal parts that are at most `most`, in whole groups.
    XCUDEV_INLINE static int evenPart(int total, int most)
    {
        return total <= most ? total : roundUp(ceilDiv(total, ceilDiv(total, most)), groupResults);
    }

private:
    XCUDEV_INLINE static int halved(int count, int grain) { return roundUp(ceilDiv(count, 2), grain); }

    /// Of a piece: enough rows for a matrix instruction, or enough columns to read memory well.
    XCUDEV_INLINE int fewestLines(NumberSizes sizes, int channels) const
    {
        return item.first == alongX ? unitLines : channels * sizes.value > 4 ? 32 : 64;
    }

    XCUDEV_INLINE int extent(int axis, int results) const
    {
        return axis == skipped || item.copies ? results
                                              : item.axes[axis].extent(results) + (axis == alongX ? quad - 1 : 0);
    }

    XCUDEV_INLINE int take(int size)
    {
        const int offset = bytes;
        bytes += roundUp(size, wordBytes);
        return offset;
    }

    /// `along` counts along the first axis.
    XCUDEV_INLINE TileShape takeTile(int along, int lines, int channels, NumberSizes sizes, int valueBytes,
                                     bool isReadDown)
    {
        const int width = item.first == alongX ? along : lines;
        const int height = item.first == alongX ? lines : along;
        TileShape shape = TileShape::of(width, channels, sizes, valueBytes);
        // A matrix instruction's last step may read past the end.
        const int rows = !sizes.areIntegers() ? roundUp(height, quad)
                         : isReadDown         ? height + stepTaps
                                              : roundUp(height, unitLines);
        shape.offset = take(shape.rowStep * greater(rows, roundUp(height, sizes.grain())) + shape.columnStep);
        return shape;
    }

    XCUDEV_INLINE bool fits(PerAxis<int> region, PerAxis<int> longest, NumberSizes sizes, int channels, int budget)
    {
        const int first = item.first, second = item.second();
        bytes = 0;
        for (int axis = 0; axis < 2; ++axis) {
            chunk[axis] = lesser(extent(axis, tile[axis]), longest[axis]);
            spans[axis] = take(region[axis] * int(sizeof(Span)));
            bandTaps[axis] = sizes.areIntegers() ? roundUp(lesser(extent(axis, groupResults), chunk[axis]), stepTaps)
                                                 : lesser(extent(axis, 1), chunk[axis]);
            const bool runs = axis != skipped && !item.copies;
            groups[axis] = take(ceilDiv(tile[axis], groupResults) * int(sizeof(GroupSteps)));
            bands[axis] = take(runs ? roundUp(tile[axis], groupResults) * bandTaps[axis] * sizes.weight : 0);
        }
        const auto isChunked = [&](int axis) { return chunk[axis] < extent(axis, tile[axis]); };
        const int grain = sizes.grain();
        const int shortestPiece = item.copies ? chunk[second] : lesser(chunk[second], fewestLines(sizes, channels));
        const auto takeSums = [&](int axis, int lines) {
            const int sums = roundUp(tile[axis], groupResults) * roundUp(lines, grain) * channels;
            partialSums[axis] = take(isChunked(axis) ? sums * sizes.sum : 0);
        };
        isSimple = !isChunked(alongX) && !isChunked(alongY);
        takeSums(first, chunk[second]);
        takeSums(second, tile[first]);
        between =
            takeTile(tile[first], item.copies ? 0 : chunk[second], channels, sizes, sizes.between, second == alongY);

        // The finished tile takes the place of the source's.
        const int shared = bytes;
        finished = takeTile(tile[first], skipped == second ? 0 : tile[second], channels, sizes, sizes.value, false);
        const int withFinished = bytes;
        piece = chunk[second];
        for (int pieces = 2;; ++pieces) {
            bytes = shared;
            staged =
                takeTile(skipped == first ? 0 : chunk[first], piece, channels, sizes, sizes.value, first == alongY);
            piece = bytes <= budget ? piece : roundUp(ceilDiv(chunk[second], pieces), grain);
            if (bytes <= budget || withFinished > budget || piece < shortestPiece ||
                pieces > chunk[second] / shortestPiece + 1)
                break;
        }
        bytes = greater(bytes, withFinished);
        return bytes <= budget;
    }
};

} // namespace cv::xcuda::core
