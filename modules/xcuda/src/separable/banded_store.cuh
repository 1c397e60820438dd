#pragma once

#include "separable/banded_tile.cuh"

// From a tile in shared memory to a finish.

namespace cv::xcuda::core::storing {

/// Four bytes of each of N channels, as four pixels.
template <int N>
__device__ __forceinline__ Array<uint32_t, N> joinChannels(const Array<uint32_t, N>& planes)
{
    if constexpr (N == 1) {
        return planes;
    } else if constexpr (N == 2) {
        return {{__byte_perm(planes[0], planes[1], 0x5140), __byte_perm(planes[0], planes[1], 0x7362)}};
    } else if constexpr (N == 3) {
        return {{__byte_perm(__byte_perm(planes[0], planes[1], 0x1040), planes[2], 0x3410),
                 __byte_perm(__byte_perm(planes[0], planes[1], 0x6205), planes[2], 0x3250),
                 __byte_perm(__byte_perm(planes[0], planes[1], 0x730), planes[2], 0x7216)}};
    } else {
        const auto even = joinChannels<2>({{planes[0], planes[2]}});
        const auto odd = joinChannels<2>({{planes[1], planes[3]}});
        const auto left = joinChannels<2>({{even[0], odd[0]}});
        const auto right = joinChannels<2>({{even[1], odd[1]}});
        return {{left[0], left[1], right[0], right[1]}};
    }
}

/// Stores four pixels of N bytes at once: as they are, or as normalised floats or halves in either layout.
template <int N>
class QuadStore {
public:
    /// For quads that start a multiple of four pixels after column `left`.
    __device__ __forceinline__ QuadStore(const StridedFinish& finish, int left)
        : arePlanes_(finish.converts && finish.pixelStep <= finish.channelStep)
    {
        valueBytes_ = !finish.converts ? 1 : finish.depth == Depth::F16 ? 2 : finish.depth == Depth::F32 ? 4 : 0;
        partStep_ = arePlanes_ ? finish.channelStep : quad * valueBytes_;
        const auto bits = unsigned(reinterpret_cast<uintptr_t>(finish.address(left, 0, 0)) | finish.rowStep |
                                   (N > 1 && arePlanes_ ? partStep_ : 0));
        const unsigned alignment = valueBytes_ == 1 && N == 4 ? wordBytes : quad * valueBytes_;
        if (finish.pixelStep != size_t((arePlanes_ ? 1 : N) * valueBytes_) || (bits & (alignment - 1)) != 0)
            valueBytes_ = 0;
    }

    __device__ __forceinline__ bool suits() const { return valueBytes_ != 0; }
    __device__ __forceinline__ bool isPlain() const { return valueBytes_ == 1; }

    /// Each word holds the four bytes of one of the result's channels.
    __device__ __forceinline__ void operator()(const StridedFinish& finish, uint8_t* to,
                                               const Array<uint32_t, N>& planes) const
    {
        if (isPlain()) {
            struct alignas(N == 3 ? 4 : 4 * N) Pixels : Array<uint32_t, N> {};
            *reinterpret_cast<Pixels*>(inGlobalMemory(to)) = {joinChannels<N>(planes)};
            return;
        }
        Array<Array<float, quad>, N> values;
        XCUDEV_UNROLL
        for (int c = 0; c < N; ++c) {
            const auto bytes = unpack<Array<uint8_t, quad>>(Array<uint32_t, 1>{{planes[c]}});
            XCUDEV_UNROLL
            for (int i = 0; i < quad; ++i)
                values[c][i] = finish.changes[c](toFloat(bytes[i]));
        }
        if (N == 1 || arePlanes_)
            store(to, [&](int part, int i) { return values[part][i]; });
        else
            store(to, [&](int part, int i) { return values[(part * quad + i) % N][(part * quad + i) / N]; });
    }

private:
    template <class ValueAt>
    __device__ __forceinline__ void store(uint8_t* to, const ValueAt& at) const
    {
        const auto pair = [&](int part, int i) {
            return bitCast<unsigned>(__floats2half2_rn(at(part, i), at(part, i + 1)));
        };
        if (valueBytes_ == 2) {
            XCUDEV_UNROLL
            for (int part = 0; part < N; ++part, to += partStep_)
                *reinterpret_cast<uint2*>(inGlobalMemory(to)) = {pair(part, 0), pair(part, 2)};
        } else {
            XCUDEV_UNROLL
            for (int part = 0; part < N; ++part, to += partStep_)
                *reinterpret_cast<float4*>(inGlobalMemory(to)) = {at(part, 0), at(part, 1), at(part, 2), at(part, 3)};
        }
    }

    bool arePlanes_;
    int valueBytes_;
    size_t partStep_;
};

/// The whole quads of a tile of bytes. Returns how many pixels of each row that makes.
template <int N>
__device__ __forceinline__ int storeTileQuads(const StridedFinish& finish, const TileShape& tile, const Area& area)
{
    const QuadStore<N> store(finish, area.x);
    const Spread spread(area.width / quad, false);
    if (!store.suits())
        return 0;
    const size_t step = finish.rowStep;
    const int toRed = finish.swapped(0) * wordBytes;
    spread.forEachColumn([&](int column, int firstRow, int rowsApart) {
        uint8_t* to = finish.address(area.x + column * quad, area.y + firstRow, 0);
        int from = tile.at<uint8_t>(column * quad, firstRow);
        XCUDEV_NO_UNROLL
        for (int y = firstRow; y < area.height;
             y += rowsApart, to += rowsApart * step, from += rowsApart * tile.rowStep) {
            Array<uint32_t, N> planes;
            XCUDEV_UNROLL
            for (int c = 0; c < N; ++c)
                planes[c] = inShared<uint32_t>(from + (c == 0   ? toRed
                                                       : c == 2 ? 2 * wordBytes - toRed
                                                                : c * wordBytes));
            store(finish, to, planes);
        }
    });
    return area.width & -quad;
}

/// Stores the first `count` of four values that lie `step` bytes apart in one channel of the result. `depth` is their
/// source's.
template <class Value>
__device__ __forceinline__ void storeApart(const StridedFinish& finish, uint8_t* to, size_t step, int channel,
                                           Quad<Value> values, int count, Depth depth)
{
    Quad<float> reals;
    if (finish.converts) {
        const StridedFinish::Change change = finish.changes[channel % 4];
        visitDepthFor<Value>(depth, [&](auto as) {
            XCUDEV_UNROLL
            for (int i = 0; i < quad; ++i)
                reals[i] = change(toFloat(roundTo<decltype(as)>(toFloat(values[i]))));
        });
    } else {
        reals = {{{toFloat(values[0]), toFloat(values[1]), toFloat(values[2]), toFloat(values[3])}}};
    }
    visitDepth(finish.depth, [&](auto out) {
        XCUDEV_UNROLL
        for (int i = 0; i < quad; ++i, to += step)
            if (i < count)
                *reinterpret_cast<decltype(out)*>(inGlobalMemory(to)) = roundTo<decltype(out)>(reals[i]);
    });
}

/// The first `count` pixels of a quad, where QuadStore does not suit.
template <int N>
__device__ __forceinline__ void storeEach(const StridedFinish& finish, uint8_t* target,
                                          const Array<uint32_t, N>& planes, int count)
{
    XCUDEV_UNROLL
    for (int c = 0; c < N; ++c) {
        const Quad<uint8_t> values = bitCast<Quad<uint8_t>>(planes[c]);
        if (finish.converts) {
            storeApart(finish, target + c * finish.channelStep, finish.pixelStep, c, values, count, Depth::U8);
            continue;
        }
        XCUDEV_UNROLL
        for (int i = 0; i < quad; ++i)
            if (i < count)
                inGlobalMemory(target)[i * N + c] = values[i];
    }
}

/// Interleaved reals, to a result of the same layout.
template <class Out, class Value>
__device__ __forceinline__ void storeRows(uint8_t* corner, size_t step, const TileShape tile, int quads, int rows)
{
    forEachColumn(quads, rows, [&](int column, int firstRow, int rowsApart) {
        uint8_t* to = inGlobalMemory(corner + column * sizeof(Quad<Out>) + unsigned(firstRow) * step);
        int from = tile.offset + column * int(sizeof(Quad<Value>)) + firstRow * tile.rowStep;
        XCUDEV_UNROLL_TWICE
        for (int y = firstRow; y < rows; y += rowsApart, to += rowsApart * step, from += rowsApart * tile.rowStep) {
            const Quad<Value> values = inShared<Quad<Value>>(from);
            const Array<Out, quad> results{{roundRealTo<Out>(values[0]), roundRealTo<Out>(values[1]),
                                            roundRealTo<Out>(values[2]), roundRealTo<Out>(values[3])}};
            *reinterpret_cast<WideUnits<Quad<Out>>*>(to) = bitCast<WideUnits<Quad<Out>>>(results);
        }
    });
}

/// Four values that lie side by side in a row of the result, or as many as its run has left.
struct ResultQuad {
    Array<int, quad> columns, channels; ///< Past `count`, the last repeat.
    int count;

    template <class Out>
    __device__ __forceinline__ bool isWholeAt(const uint8_t* first, size_t step) const
    {
        return count == quad && (reinterpret_cast<uintptr_t>(first) | step) % alignof(Quad<Out>) == 0;
    }

    template <class Out>
    __device__ __forceinline__ void store(uint8_t* to, const Quad<Out>& results, bool isWhole) const
    {
        if (isWhole) {
            *reinterpret_cast<WideUnits<Quad<Out>>*>(to) = bitCast<WideUnits<Quad<Out>>>(results);
            return;
        }
        XCUDEV_UNROLL
        for (int i = 0; i < quad; ++i)
            if (i < count)
                reinterpret_cast<Out*>(to)[i] = results[i];
    }
};

/// The values of a row of the result, as runs that lie side by side in memory: a plane's, all, or else a pixel's.
class Runs {
public:
    __device__ __forceinline__ Runs(const StridedFinish& finish, int valueBytes, int width, int channels)
        : arePlanes_(finish.pixelStep == size_t(valueBytes)), channels_(channels)
    {
        const bool isOne = finish.pixelStep == size_t(channels * valueBytes);
        count_ = arePlanes_ ? channels : isOne ? 1 : width;
        length_ = arePlanes_ ? width : isOne ? width * channels : channels;
    }

    __device__ __forceinline__ int quads() const { return count_ * ceilDiv(length_, quad); }

    __device__ __forceinline__ ResultQuad operator[](int index) const
    {
        const int run = smallQuotient(index, ceilDiv(length_, quad));
        const int start = (index - run * ceilDiv(length_, quad)) * quad;
        ResultQuad own{{}, {}, lesser(length_ - start, quad)};
        int x = arePlanes_ ? start : smallQuotient(run * length_ + start, channels_);
        int c = arePlanes_ ? run : run * length_ + start - x * channels_;
        XCUDEV_UNROLL
        for (int i = 0; i < quad; ++i) {
            own.columns[i] = x;
            own.channels[i] = c;
            if (i + 1 < own.count) {
                c += arePlanes_ ? 0 : 1;
                x += arePlanes_ || c == channels_ ? 1 : 0;
                c = c == channels_ ? 0 : c;
            }
        }
        return own;
    }

private:
    bool arePlanes_;
    int channels_, count_, length_;
};

/// A thread takes four neighbouring values of the result, in several rows.
template <class Out, bool Converts, class Value>
__device__ __forceinline__ void storeQuads(const StridedFinish& finish, const TileShape tile, int left, const Area area,
                                           Range channels, Depth depth)
{
    const Runs runs(finish, sizeof(Out), area.width, channels.size());
    const size_t step = finish.rowStep;
    forEachColumn(runs.quads(), area.height, [&](int column, int firstRow, int rowsApart) {
        const ResultQuad own = runs[column];
        uint8_t* to = inGlobalMemory(
            finish.address(area.x + own.columns[0], area.y + firstRow, channels.begin + own.channels[0]));
        Array<int, quad> places;
        Array<StridedFinish::Change, quad> changes;
        XCUDEV_UNROLL
        for (int i = 0; i < quad; ++i) {
            places[i] = tile.at<Value>(left + own.columns[i], 0,
                                       finish.swapped(channels.begin + own.channels[i]) - channels.begin);
            if constexpr (Converts)
                changes[i] = finish.changes[own.channels[i] % 4];
        }
        const bool isWhole = own.isWholeAt<Out>(to, step);
        XCUDEV_NO_UNROLL
        for (int y = firstRow; y < area.height; y += rowsApart, to += rowsApart * step) {
            Quad<Value> values;
            XCUDEV_UNROLL
            for (int i = 0; i < quad; ++i)
                values[i] = inShared<Value>(places[i] + y * tile.rowStep);
            Quad<Out> results;
            XCUDEV_UNROLL
            for (int i = 0; i < quad; ++i) {
                if constexpr (Converts)
                    results[i] = roundTo<Out>(changes[i](roundedAs(depth, values[i])));
                else if constexpr (std::is_integral_v<Value>)
                    results[i] = values[i];
                else
                    results[i] = roundRealTo<Out>(values[i]);
            }
            own.store(to, results, isWhole);
        }
    });
}

/// Stores a tile, from its column `left` on, to an area of the result. It holds some of the channels of pixels of
/// `type`.
template <class Value>
__device__ __forceinline__ void store(const StridedFinish& finish, TileShape tile, int left, Area area, Range channels,
                                      PixelType type)
{
    if (finish.converts)
        return visitDepth(finish.depth, [&](auto out) {
            storeQuads<decltype(out), true, Value>(finish, tile, left, area, channels, type.depth);
        });
    visitDepthFor<Value>(finish.depth, [&](auto out) {
        using Out = decltype(out);
        if constexpr (!std::is_integral_v<Value>) {
            uint8_t* corner = finish.address(area.x, area.y, 0);
            if (channels.size() == type.channels && tile.rowStep != 0 &&
                (reinterpret_cast<uintptr_t>(corner) | finish.rowStep) % alignof(Quad<Out>) == 0) {
                left = area.width & -quad;
                storeRows<Out, Value>(corner, finish.rowStep, tile, left / quad * type.channels, area.height);
                area = {area.x + left, area.y, area.width - left, area.height};
            }
        }
        if (area.width > 0)
            storeQuads<Out, false, Value>(finish, tile, left, area, channels, type.depth);
    });
}

/// Any other finish takes single channels: bytes, or else floats.
template <class Value, class Finish>
__device__ __forceinline__ void store(const Finish& finish, TileShape tile, int left, Area area, Range channels,
                                      PixelType type)
{
    using Channel = std::conditional_t<std::is_integral_v<Value>, Value, float>;
    forEachCell(area.width, area.height, [&](int x, int y) {
        for (int c = 0; c < channels.size(); ++c)
            finish((area.x + x) * type.channels + channels.begin + c, area.y + y,
                   Pixel<Channel, 1>{Channel(roundedAs(type.depth, inShared<Value>(tile.at<Value>(left + x, y, c))))});
    });
}

} // namespace cv::xcuda::core::storing
