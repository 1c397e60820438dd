#pragma once

#include "separable/banded_state.cuh"

namespace cv::xcuda::core {

/// Both passes in floats, with a warp to each four rows of a strip.
///
/// The warp reads each source row once for all four, straight from the frame. It then filters the sums across, and
/// stores them. Warps share only their weights.
template <class State>
class FloatStream {
    static constexpr int size = sizeof(float);
    static constexpr int rowBytes = streamValues * size;
    static constexpr float none = -0.0F;
    using Sums = Array<Quad<float>, streamRows>;

public:
    __device__ __attribute__((noinline)) static void run()
    {
        const State& s = State::get();
        XCUDEV_NO_UNROLL
        for (int x = s.own[alongX].begin; x < s.own[alongX].end; x += s.tile[alongX]) {
            const Range columns = s.own[alongX].part(x, s.tile[alongX]);
            Range pixels = State::sourcesOf(alongX, columns);
            pixels.begin = State::quadAtOrBefore(pixels.begin);
            const Range first =
                State::sourcesOf(alongY, s.own[alongY].part(s.own[alongY].begin, bandedWarps * streamRows));
            State::prefetch(pixels, first.part(first.begin, bandedThreads));
            fillBandAcross(columns, pixels);
            XCUDEV_NO_UNROLL
            for (int y = s.own[alongY].begin; y < s.own[alongY].end; y += s.tile[alongY]) {
                const Range rows = s.own[alongY].part(y, s.tile[alongY]);
                fillBandDown(rows);
                awaitEarlierWork();
                State::visitInterleaved([&](const auto& source) {
                    visitQuads<float>(
                        source, s.item.axes[alongX].boxStart + pixels.begin, [&](auto element, auto aligned) {
                            makeTile<decltype(element), aligned.value>(source, columns.size(), pixels, rows);
                        });
                });
                __syncthreads();
            }
        }
    }

private:
    /// Past a span's end its weights are 0. Each value of a row also gets its Column.
    __device__ __forceinline__ static void fillBandAcross(Range columns, Range pixels)
    {
        const State& s = State::get();
        const int channels = s.type.channels, width = columns.size();
        clearShared(s.bands[alongX], width * s.bandTaps[alongX] * size);
        State::template fillBand<alongX>(columns, pixels);
        const bool inPlanes = s.finish.pixelStep < s.finish.channelStep;
        XCUDEV_NO_UNROLL
        for (int value = int(threadIdx.x); value < width * channels; value += bandedThreads) {
            const int quotient = smallQuotient(value, inPlanes ? width : channels);
            const int x = inPlanes ? value - quotient * width : quotient;
            const int channel = inPlanes ? quotient : value - quotient * channels;
            const Range span = State::spanOf(alongX, columns.begin + x);
            const int to = s.finish.swapped(channel);
            inShared<StreamColumn>(s.groups[alongX] + value * int(sizeof(StreamColumn))) = {
                s.finish.address(s.item.corner[alongX] + columns.begin + x, 0, to),
                uint16_t(((span.begin - pixels.begin) * channels + channel) * size), uint16_t(x * size),
                uint16_t(span.size()), uint16_t(to % 4)};
        }
    }

    /// For each four results, their weights of each row that any of them reads. Ends with a barrier.
    __device__ __forceinline__ static void fillBandDown(Range rows)
    {
        const State& s = State::get();
        const int groupBytes = s.bandTaps[alongY] * int(sizeof(Quad<float>));
        const int band = s.bands[alongY];
        clearShared(band, ceilDiv(rows.size(), streamRows) * groupBytes);
        const AxisWeights& weights = s.item.axes[alongY];
        const int shareBits = weights.taps > 0 ? 0 : greater(__clz(rows.size() - 1) - __clz(bandedThreads - 1), 0);
        XCUDEV_NO_UNROLL
        for (int i = int(threadIdx.x >> shareBits); i < rows.size(); i += bandedThreads >> shareBits) {
            const Span span = State::spanOf(alongY, rows.begin + i);
            const int top = State::spanOf(alongY, rows.begin + (i & -streamRows)).begin;
            const int own = band + (i >> 2) * groupBytes + (i & (streamRows - 1)) * size;
            weights.forEachWeight(
                s.arithmetic, rows.begin + i, span,
                {span.begin + (int(threadIdx.x) & ((1 << shareBits) - 1)), span.end}, 1 << shareBits,
                [&](int row, float weight) { inShared<float>(own + (row - top) * int(sizeof(Quad<float>))) = weight; });
        }
        __syncthreads();
    }

    template <class T, bool Aligned, class Source>
    __device__ __forceinline__ static void makeTile(const Source& source, int width, Range pixels, Range rows)
    {
        const State& s = State::get();
        const int lane = int(threadIdx.x % lanes);
        const int sums = s.between.offset + warpInBlock() * s.between.rowStep;
        const int values = pixels.size() * source.type.channels;
        const auto* const corner =
            reinterpret_cast<const uint8_t*>(source.template at<T>(s.item.axes[alongX].boxStart + pixels.begin, 0));
        const size_t step = source.frame.step;
        XCUDEV_NO_UNROLL
        for (int y = rows.begin + warpInBlock() * streamRows; y < rows.end; y += bandedWarps * streamRows) {
            const Range own = rows.part(y, streamRows);
            const Range lines = State::sourcesOf(alongY, own);
            const uint8_t* const top = corner + unsigned(s.item.axes[alongY].boxStart + lines.begin) * step;
            const int weights = s.bands[alongY] + (y - rows.begin) * s.bandTaps[alongY] * size;
            XCUDEV_NO_UNROLL
            for (int first = lane * quad; first < values; first += lanes * quad) {
                const Sums down = sumDown<T, Aligned>(source, top + unsigned(first * sizeof(T)), values - first,
                                                      weights, lines.size());
                XCUDEV_UNROLL
                for (int row = 0; row < streamRows; ++row)
                    inShared<Quad<float>>(sums + row * rowBytes + first * size) = down[row];
            }
            __syncwarp();
            makeRows(sums, width, own);
            __syncwarp();
        }
    }

    /// Four neighbouring values, of which only so many may be `wanted`, in each of four rows.
    template <class T, bool Aligned, class Source>
    __device__ __forceinline__ static Sums sumDown(const Source& source, const uint8_t* from, int wanted, int weights,
                                                   int rows)
    {
        const size_t step = source.frame.step;
        Sums sums;
        XCUDEV_UNROLL
        for (Quad<float>& sum : sums.items)
            sum = {{{none, none, none, none}}};
        // Rows past the last have no weight.
        const auto addRows = [&](auto count) {
            const auto loaded = loadRows<T, Aligned, count.value>(source, from, wanted, rows);
            XCUDEV_UNROLL
            for (int k = 0; k < count.value; ++k) {
                const Quad<float> four = inShared<Quad<float>>(weights + k * int(sizeof(Quad<float>)));
                XCUDEV_UNROLL
                for (int i = 0; i < streamRows * quad; ++i)
                    sums[i / quad][i % quad] =
                        addTap<T>(1, sums[i / quad][i % quad], four[i / quad], asValue<float>(loaded[k][i % quad]));
            }
            rows -= count.value;
            from += count.value * step;
            weights += count.value * int(sizeof(Quad<float>));
        };
        const auto addBatches = [&](auto count, int fewest) {
            XCUDEV_NO_UNROLL
            while (rows >= fewest)
                addRows(count);
        };
        // Eight loads are in flight.
        if constexpr (std::is_same_v<Source, BlendedSlices>)
            addBatches(std::integral_constant<int, streamBatch / 2>(), source.slices > 2 ? 1 : INT_MAX);
        else if constexpr (Aligned)
            addBatches(std::integral_constant<int, 2 * streamBatch>(), streamBatch + 1);
        addBatches(std::integral_constant<int, streamBatch>(), 1);
        return sums;
    }

    template <class T, bool Aligned, int Count>
    __device__ __forceinline__ static auto loadRows(const InterleavedSource& source, const uint8_t* from, int wanted,
                                                    int rows)
    {
        Array<decltype(loadQuad<T, Aligned>(from)), Count> loaded;
        XCUDEV_UNROLL
        for (int k = 0; k < Count; ++k, from += source.frame.step)
            loaded[k] =
                loadQuad<T, Aligned>(from, k <= Count - streamBatch || k < rows ? (Aligned ? quad : wanted) : 0);
        return loaded;
    }

    template <class T, bool Aligned, int Count>
    __device__ __forceinline__ static auto loadRows(const BlendedSlices& source, const uint8_t* from, int wanted,
                                                    int rows)
    {
        Array<Quad<float>, Count> blended;
        XCUDEV_UNROLL
        for (Quad<float>& blend : blended.items)
            blend = {{{none, none, none, none}}};
        constexpr int together = 2 * streamBatch / Count;
        const size_t step = source.frame.step;
        XCUDEV_NO_UNROLL
        for (int first = 0; first < source.slices; first += together) {
            Array<Array<decltype(loadQuad<T, Aligned>(from)), Count>, together> loaded;
            XCUDEV_UNROLL
            for (int k = 0; k < together; ++k, from += first + k < source.slices ? source.sliceStep : 0) {
                XCUDEV_UNROLL
                for (int i = 0; i < Count; ++i)
                    loaded[k][i] =
                        loadQuad<T, Aligned>(from + unsigned(lesser(i, rows - 1)) * step, Aligned ? quad : wanted);
            }
            XCUDEV_UNROLL
            for (int k = 0; k < together; ++k) {
                XCUDEV_UNROLL
                for (int i = 0; i < Count * quad; ++i)
                    blended[i / quad][i % quad] =
                        addTap<T>(1, blended[i / quad][i % quad], source.floatWeights[first + k],
                                  asValue<float>(loaded[k][i / quad][i % quad]));
            }
        }
        return blended;
    }

    /// The pass across. A lane takes one value of the result, in each of the rows.
    __device__ __attribute__((noinline)) static void makeRows(int sums, int width, Range rows)
    {
        const State& s = State::get();
        const int pixelStep = s.type.channels * size, weightStep = width * size, band = s.bands[alongX];
        const int end = s.groups[alongX] + width * s.type.channels * int(sizeof(StreamColumn));
        const size_t step = s.finish.rowStep, top = unsigned(s.item.corner[alongY] + rows.begin) * step;
        const auto forEachValue = [&](const auto& store) {
            XCUDEV_NO_UNROLL
            for (int own = s.groups[alongX] + int(threadIdx.x % lanes * sizeof(StreamColumn)); own < end;
                 own += lanes * int(sizeof(StreamColumn))) {
                const auto column = bitCast<StreamColumn>(Word(inShared<Word>(own)));
                int from = sums + column.sums, weight = band + column.weights, left = column.taps;
                Quad<float> results{{{none, none, none, none}}};
                XCUDEV_NO_UNROLL
                do {
                    XCUDEV_UNROLL
                    for (int k = 0; k < 2; ++k, from += pixelStep, weight += weightStep) {
                        XCUDEV_UNROLL
                        for (int row = 0; row < streamRows; ++row)
                            results[row] = addTap<float>(1, results[row], inShared<float>(weight),
                                                         inShared<float>(from + row * rowBytes));
                    }
                } while ((left -= 2) > 0);
                store(column, results);
            }
        };

        const BoxRounding box = s.arithmetic.box;
        if (box.area == 0 && !s.finish.converts && rows.size() == streamRows) {
            return visitDepth(s.finish.depth, [&](auto out) {
                forEachValue([&](const StreamColumn& column, const Quad<float>& results) {
                    uint8_t* to = inGlobalMemory(column.target + top);
                    XCUDEV_UNROLL
                    for (int row = 0; row < streamRows; ++row, to += step)
                        *reinterpret_cast<decltype(out)*>(to) = roundTo<decltype(out)>(results[row]);
                });
            });
        }
        Quad<float> heights;
        XCUDEV_UNROLL
        for (int row = 0; row < streamRows; ++row)
            heights[row] = float(State::spanOf(alongY, lesser(rows.begin + row, rows.end - 1)).size());
        forEachValue([&](const StreamColumn& column, Quad<float> results) {
            if (box.area != 0) {
                XCUDEV_UNROLL
                for (int row = 0; row < streamRows; ++row)
                    results[row] = box.mean(results[row], float(column.taps) * heights[row]);
            }
            storing::storeApart(s.finish, column.target + top, step, column.channel, results, rows.size(),
                                s.type.depth);
        });
    }
};

} // namespace cv::xcuda::core
