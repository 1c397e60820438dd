#pragma once

#include "opencv2/xcudev/block/tile.cuh"
#include "opencv2/xcudev/block/tile_grid.cuh"
#include "opencv2/xcudev/core/items.hpp"

namespace cv::xcudev {
namespace detail {

/// The fewest pixels that fill whole 32-bit parts before and after, and most of a word on the wider side.
constexpr int pixelsPerGroup(int inBytes, int outBytes)
{
    int pixels = 1;
    while (pixels * inBytes % 4 != 0 || pixels * outBytes % 4 != 0 || pixels * greater(inBytes, outBytes) < 12)
        pixels *= 2;
    return pixels;
}

/// The tile of transformTiles. A thread takes a group of pixels at a time. Small tiles measure best on an H200: more
/// blocks are then loading while others compute.
template <class In, class Out>
struct TransformShape {
    static constexpr int threads = 128;
    static constexpr int groupsAcross = 64;
    static constexpr int tileBytes = 4096;

    static constexpr int group = pixelsPerGroup(sizeof(In), sizeof(Out));
    static constexpr int width = groupsAcross * group;
    static constexpr int rowsAtOnce = threads / groupsAcross;
    static constexpr int height =
        rowsAtOnce * greater<int>(tileBytes / (rowsAtOnce * width * greater(sizeof(In), sizeof(Out))), 1);
};

/// Transforms the group of pixels at (x, y) of a tile.
template <int Group, class Out, class In, class Functor>
__device__ __forceinline__ auto transformGroup(const TileView<In>& in, const Area& area, int x, int y,
                                               const Functor& functor)
{
    const auto pixels = readWidest<Array<In, Group>>(in.bytes(x, y));
    Array<Out, Group> results;
    XCUDEV_UNROLL
    for (int i = 0; i < Group; ++i)
        results[i] = applyAt(functor, pixels[i], area.x + x + i, area.y + y);
    return bitCast<WideUnits<decltype(results)>>(results);
}

/// Whether groups of results are whole words of the image, so that a thread can store its own.
template <int Group, class Out>
__device__ __forceinline__ bool storesDirectly(const ImageView<Out>& dst, const Area& area)
{
    return Group * sizeof(Out) == wordBytes &&
           (misalignment(dst.bytes(area.x, area.y), wordBytes) | dst.step) % wordBytes == 0;
}

/// A functor's `forBlock()`, if it has one, or else the functor for an item.
template <class Functor>
__device__ __forceinline__ auto forBlock(const Functor& functor, int /*item*/, int /*preferred*/)
    -> decltype(functor.forBlock())
{
    return functor.forBlock();
}

template <class Functor>
__device__ __forceinline__ decltype(auto) forBlock(const Functor& functor, int item, long /*otherwise*/)
{
    return forItem(functor, item);
}

/// The source comes through a tile that is aligned as it is. So does the result, unless it is aligned already. Global
/// memory then sees whole words on both sides, whatever the ROIs and types.
template <class In, class Out, class Functor, class Shape = TransformShape<In, Out>>
__global__ void __launch_bounds__(Shape::threads)
    transformKernel(TileGrid grid, ItemViews<const In> sources, ItemViews<Out> targets, int shift,
                    const __grid_constant__ Functor functor)
{
    __shared__ Word inWords[mirrorTileWords(Shape::width * sizeof(In), Shape::height)];
    __shared__ OutputTile<Out, Shape::width, Shape::height> out;
    assumeBlockOf<Shape::threads>();

    const auto own = grid.own(sources, targets);
    const Tile& tile = own.tile;
    const ImageView<const In>& src = own.source;
    const ImageView<Out>& dst = own.target;
    const Area whole{tile.column * Shape::width - shift, tile.row * Shape::height, Shape::width, Shape::height};
    const Area area = whole.clippedTo(dst.width, dst.height);
    const TileView<In> in = mirrorTile(inWords, src, area);
    awaitEarlierWork();

    startLoad(src, area, in);
    const auto& ready = forBlock(functor, tile.item, 0);
    awaitLoads();

    const bool direct = storesDirectly<Shape::group>(dst, area);
    const auto store = [&](int x, int y, auto results) {
        if (direct)
            *reinterpret_cast<decltype(results)*>(dst.bytes(area.x + x, area.y + y)) = results;
        else
            *reinterpret_cast<decltype(results)*>(out.view().bytes(x, y)) = results;
    };
    const int inGroups = area.width - int(unsigned(area.width) % Shape::group);
    if (const int x = int(threadIdx.x % Shape::groupsAcross) * Shape::group; x < inGroups) {
        XCUDEV_NO_UNROLL
        for (int y = int(threadIdx.x / Shape::groupsAcross); y < area.height; y += Shape::rowsAtOnce)
            store(x, y, transformGroup<Shape::group, Out>(in, area, x, y, ready));
    }
    // The pixels after a row's last group take a thread each.
    if (const int x = inGroups + int(threadIdx.x % Shape::group); x < area.width) {
        XCUDEV_NO_UNROLL
        for (int y = int(threadIdx.x / Shape::group); y < area.height; y += Shape::threads / Shape::group)
            store(x, y, Out(applyAt(ready, readWide<In>(in.bytes(x, y)), area.x + x, area.y + y)));
    }
    if (!direct)
        storeTile(out.view(), dst, area);
}

/// How many pixels to move the tiles left, so that their edges fall between the image's words. 0 if none does it.
template <class T>
int shiftToWords(const void* image)
{
    for (int shift = 0; shift < wordBytes; ++shift)
        if (int(shift * sizeof(T) % wordBytes) == misalignment(image, wordBytes))
            return shift;
    return 0;
}

} // namespace detail

/// Queues `dst(x, y) = functor(src(x, y))`, or `functor(src(x, y), x, y)` if it takes the position.
/// The views have one size, and are either the same pixels or apart.
///
/// If the functor has a `forBlock()`, every thread calls that first and uses what it returns, after a barrier. So it
/// can bring a table into shared memory.
template <class In, class Out, class Functor>
void transformTiles(const ImageView<const In>& src, const ImageView<Out>& dst, const Functor& functor,
                    cudaStream_t stream)
{
    using Shape = detail::TransformShape<In, Out>;
    const int shift = detail::shiftToWords<Out>(dst.data);
    const TileGrid grid =
        TileGrid::ofOneImage(ceilDiv(dst.width + shift, Shape::width), ceilDiv(dst.height, Shape::height));
    const auto oneItem = [](const auto& view) { return ItemImages{{bitCast<ItemImages::Bytes>(view), nullptr}, 0}; };
    launchEarly(detail::transformKernel<In, Out, Functor>, {grid.blocks(), Shape::threads}, stream, grid,
                ItemViews<const In>{oneItem(src), 1}, ItemViews<Out>{oneItem(dst), 1}, shift, functor);
}

} // namespace cv::xcudev
