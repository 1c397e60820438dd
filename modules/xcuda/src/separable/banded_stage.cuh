#pragma once

#include "separable/banded_tile.cuh"

// From a source to a tile in shared memory.

namespace cv::xcuda::core::staging {

/// Calls `store(row, load(row))` for a thread's rows, with several loads in flight.
template <int InFlight, class Load, class Store>
__device__ __forceinline__ void moveRows(int row, int rows, int rowsApart, const Load& load, const Store& store)
{
    XCUDEV_NO_UNROLL
    for (; row < rows; row += InFlight * rowsApart) {
        Array<decltype(load(0)), InFlight> loaded;
        XCUDEV_UNROLL
        for (int i = 0; i < InFlight; ++i)
            loaded[i] = load(lesser(row + i * rowsApart, rows - 1));
        XCUDEV_UNROLL
        for (int i = 0; i < InFlight; ++i)
            if (i == 0 || row + i * rowsApart < rows)
                store(row + i * rowsApart, loaded[i]);
    }
}

/// Four pixels of N bytes, as four bytes of each channel.
template <int N>
__device__ __forceinline__ Array<uint32_t, N> splitChannels(const Array<uint32_t, N>& words)
{
    if constexpr (N == 1) {
        return words;
    } else if constexpr (N == 2) {
        return {{__byte_perm(words[0], words[1], 0x6420), __byte_perm(words[0], words[1], 0x7531)}};
    } else if constexpr (N == 3) {
        return {{__byte_perm(__byte_perm(words[0], words[1], 0x630), words[2], 0x5210),
                 __byte_perm(__byte_perm(words[0], words[1], 0x741), words[2], 0x6210),
                 __byte_perm(__byte_perm(words[0], words[1], 0x52), words[2], 0x7410)}};
    } else {
        const auto left = splitChannels<2>({{words[0], words[1]}});
        const auto right = splitChannels<2>({{words[2], words[3]}});
        const auto even = splitChannels<2>({{left[0], right[0]}});
        const auto odd = splitChannels<2>({{left[1], right[1]}});
        return {{even[0], odd[0], even[1], odd[1]}};
    }
}

/// The part of a tile that is read straight from the frame, in whole quads.
struct Interior {
    Area inTile;
    int left, top; ///< In the frame.

    /// `framed` and `starts` are those of the two AxisWeights.
    __device__ __forceinline__ Interior(const PerAxis<Range>& framed, const PerAxis<int>& starts, Range columns,
                                        Range rows)
    {
        const Range across =
            framed[alongX].within({columns.begin, columns.begin + ((columns.size() + quad - 1) & -quad)});
        const Range down = framed[alongY].within(rows);
        const int skipped = (across.begin - columns.begin + quad - 1) & -quad;
        inTile = {skipped, down.begin - rows.begin, greater(across.end - columns.begin - skipped, 0) & -quad,
                  down.size()};
        left = starts[alongX] + columns.begin + skipped;
        top = starts[alongY] + down.begin;
    }

    __device__ __forceinline__ bool covers(Range columns, Range rows) const
    {
        return inTile.x == 0 && inTile.width >= columns.size() && inTile.height == rows.size();
    }
};

template <int N>
__device__ __forceinline__ void stageBytes(const Frame& frame, const Interior& interior, const Spread& spread,
                                           TileShape tile)
{
    tile.columnStep = TileShape::blockBytes(N, 1);
    const Area area = interior.inTile;
    constexpr int inFlight = N == 1 ? 8 : 6;
    const int rows = interior.inTile.height;
    const uint8_t* const first = frame.bytes(interior.left * N, interior.top);
    const bool isAligned = (unsigned(reinterpret_cast<uintptr_t>(first)) | unsigned(frame.step)) % 4 == 0;
    spread.forEachColumn([&](int column, int firstRow, int rowsApart) {
        const uint8_t* corner = inGlobalMemory(first + unsigned(column * quad * N));
        const auto split = [&](int row, const Array<uint32_t, N>& words) {
            const Array<uint32_t, N> planes = splitChannels<N>(words);
            XCUDEV_UNROLL
            for (int c = 0; c < N; ++c)
                inShared<uint32_t>(tile.at<uint8_t>(area.x + column * quad, area.y, c) + row * tile.rowStep) =
                    planes[c];
        };
        const auto rowAt = [&](int row) { return corner + uint64_t{unsigned(row)} * unsigned(frame.step); };
        if (isAligned)
            return moveRows<inFlight>(
                firstRow, rows, rowsApart, [&](int row) { return readParts<quad * N, 4>(rowAt(row)); }, split);
        const auto load = [&](int row) {
            const int lead = misalignment(rowAt(row), 4);
            const auto* words = reinterpret_cast<const uint32_t*>(rowAt(row) - lead);
            // An allocation may end with the quad.
            uint32_t rest = 0;
            XCUDEV_UNROLL
            for (int i = 0; i < 3; ++i)
                rest |= i < lead ? reinterpret_cast<const uint8_t*>(words + N)[i] << 8 * i : 0;
            Array<uint32_t, N> parts;
            XCUDEV_UNROLL
            for (int i = 0; i < N; ++i)
                parts[i] = __funnelshift_r(words[i], i + 1 < N ? words[i + 1] : rest, 8 * lead);
            return parts;
        };
        moveRows<inFlight / 2>(firstRow, rows, rowsApart, load, split);
    });
}

/// For interleaved pixels and for a blend of their slices.
template <class Real, class T, bool Aligned, class Source>
__device__ __forceinline__ void stageReals(const Source& source, const Interior& interior, const TileShape tile)
{
    constexpr int inFlight = 4;
    const Area area = interior.inTile;
    const size_t step = source.frame.step;
    const auto* const first = reinterpret_cast<const uint8_t*>(source.template at<T>(interior.left, interior.top));
    forEachColumn(area.width / quad * source.type.channels, area.height, [&](int column, int row, int rowsApart) {
        const uint8_t* corner = first + column * sizeof(Quad<T>);
        const int target = tile.at<Real>(area.x, area.y) + column * int(sizeof(Quad<Real>));
        const auto to = [&](int y) -> Quad<Real>& { return inShared<Quad<Real>>(target + y * tile.rowStep); };
        if constexpr (std::is_same_v<Source, InterleavedSource>) {
            const auto store = [&](int y, const auto& values) {
                to(y) = {{{asValue<Real>(values[0]), asValue<Real>(values[1]), asValue<Real>(values[2]),
                           asValue<Real>(values[3])}}};
            };
            moveRows<inFlight>(
                row, area.height, rowsApart, [&](int y) { return loadQuad<T, Aligned>(corner + unsigned(y) * step); },
                store);
        } else {
            constexpr Real none = -Real{};
            XCUDEV_NO_UNROLL
            for (; row < area.height; row += inFlight * rowsApart) {
                Array<Quad<Real>, inFlight> sums;
                XCUDEV_UNROLL
                for (Quad<Real>& sum : sums.items)
                    sum = {{{none, none, none, none}}};
                XCUDEV_UNROLL_TWICE
                for (int k = 0; k < source.slices; ++k) {
                    Array<decltype(loadQuad<T, Aligned>(corner)), inFlight> values;
                    XCUDEV_UNROLL
                    for (int j = 0; j < inFlight; ++j)
                        values[j] = loadQuad<T, Aligned>(corner + unsigned(k) * source.sliceStep +
                                                         unsigned(lesser(row + j * rowsApart, area.height - 1)) * step);
                    if (const auto weight = static_cast<Real>(source.weights[k]); weight != 0)
                        addWeighted(sums, weight, values);
                }
                XCUDEV_UNROLL
                for (int j = 0; j < inFlight; ++j)
                    if (row + j * rowsApart < area.height)
                        to(row + j * rowsApart) = sums[j];
            }
        }
    });
}

/// False if it has no fast way for these channels.
template <class Value, class Source>
__device__ __forceinline__ bool stageInterior(const Source& source, const Interior& interior, const TileShape tile,
                                              Range channels)
{
    const Area area = interior.inTile;
    if constexpr (!std::is_base_of_v<InterleavedSource, Source>) {
        const Source own = source;
        using Pixels = Array<typename Source::Value, quad>;
        forEachColumn(area.width / quad, area.height, [&](int column, int firstRow, int rowsApart) {
            const int x = interior.left + column * quad;
            const auto load = [&](int y) {
                y += interior.top;
                return Pixels{{own(x, y), own(x + 1, y), own(x + 2, y), own(x + 3, y)}};
            };
            moveRows<4>(firstRow, area.height, rowsApart, load, [&](int y, const Pixels& pixels) {
                XCUDEV_UNROLL
                for (int c = 0; c < Source::Value::channels; ++c) {
                    const int to = tile.at<Value>(area.x + column * quad, area.y + y, c);
                    if constexpr (std::is_integral_v<Value>) {
                        inShared<uint32_t>(to) = packLowBytes(pixels[0][c], pixels[1][c], pixels[2][c], pixels[3][c]);
                    } else {
                        XCUDEV_UNROLL
                        for (int i = 0; i < quad; ++i)
                            inShared<Value>(to + i * tile.columnStep) = asValue<Value>(pixels[i][c]);
                    }
                }
            });
        });
        return true;
    } else if constexpr (std::is_same_v<Value, uint8_t>) {
        const Frame frame = source.frame;
        const Spread spread(area.width / quad, area.height >= 24);
        switch (frame.step <= UINT_MAX ? source.type.channels : 0) {
        case 1: return stageBytes<1>(frame, interior, spread, tile), true;
        case 2: return stageBytes<2>(frame, interior, spread, tile), true;
        case 3: return stageBytes<3>(frame, interior, spread, tile), true;
        case 4: return stageBytes<4>(frame, interior, spread, tile), true;
        default: return false;
        }
    } else {
        if (channels.size() != source.type.channels)
            return false;
        visitQuads<Value>(source, interior.left, [&](auto element, auto aligned) {
            stageReals<Value, decltype(element), aligned.value>(source, interior, tile);
        });
        return true;
    }
}

/// All of a tile that is not `done`, a pixel at a time: the rows above and below that, and then the columns beside it.
template <class Value, class Source>
__device__ __forceinline__ void stageRest(const Source& source, const PerAxis<AxisWeights>& axes, Range columns,
                                          Range rows, Area done, const TileShape tile, Range channels,
                                          const Array<float, 4>& outside)
{
    done.width = clampTo(columns.size() - done.x, 0, done.width);
    XCUDEV_NO_UNROLL
    for (int beside = 0; beside < 2; ++beside) {
        const int width = beside != 0 ? columns.size() - done.width : columns.size();
        const int height = beside != 0 ? done.height : rows.size() - done.height;
        if (width == 0 || height == 0)
            continue;
        forEachColumn(width, height, [&](int x, int firstRow, int rowsApart) {
            x += beside != 0 && x >= done.x ? done.width : 0;
            const int column = axes[alongX].pixelAt(columns.begin + x);
            XCUDEV_NO_UNROLL
            for (int i = firstRow; i < height; i += rowsApart) {
                const int y = i + (beside != 0 ? done.y : i >= done.y ? done.height : 0);
                const int row = axes[alongY].pixelAt(rows.begin + y);
                const auto put = [&](int c, Value value) { inShared<Value>(tile.at<Value>(x, y, c)) = value; };
                if (column >= 0 && row >= 0) {
                    readChannels<Value>(source, column, row, channels, put);
                    continue;
                }
                XCUDEV_NO_UNROLL
                for (int c = 0; c < channels.size(); ++c)
                    put(c, static_cast<Value>(outside[c % 4]));
            }
        });
    }
}

/// Sends for an area of a frame whose columns count bytes.
__device__ __forceinline__ void prefetchArea(const Frame& frame, const Area& area)
{
    constexpr int workers = 2;
    XCUDEV_NO_UNROLL
    for (int y = int(threadIdx.x / workers); y < area.height && area.width > 0; y += bandedThreads / workers)
        prefetchRow(frame.bytes(area.x, area.y + y), area.width, int(threadIdx.x % workers), workers);
}

} // namespace cv::xcuda::core::staging
