#pragma once

#include "data/strided_finish.hpp"
#include "runtime/launch.cuh"

// The tiles of the kernels that fill a blob straight from its frames.

namespace cv::xcuda::core::direct {

/// A block fills a tile of one item. A thread has two neighbouring columns, whose values are then one wide store, in
/// every `rowsApart`th row.
constexpr int tileWidth = 2 * lanes;
constexpr int rowsApart = 4;
constexpr int threads = lanes * rowsApart;

/// A tile gets shorter until there are enough to fill the GPU.
constexpr int maxRows = 32, minRows = 16;

inline BrickGrid gridFor(const BlobFinish& target, int items, const Device& device, int mostRows = maxRows)
{
    const int rows = rowsToFill(int64_t{ceilDiv(target.width, tileWidth)} * items, target.height, mostRows, minRows,
                                device.blocks(31) / 4);
    return {{{target.width, target.height, items}}, {{tileWidth, rows, 1}}};
}

struct OwnColumns {
    int x, tileTop, top, bottom, item;
    int firstChannel = 0;

    __device__ OwnColumns(const BrickGrid& grid, const BlobFinish& finish)
    {
        const Index3 corner = grid.corner();
        x = corner[0] + 2 * int(threadIdx.x);
        tileTop = corner[1];
        top = tileTop + int(threadIdx.y);
        bottom = lesser(tileTop + grid.brick()[1], finish.height);
        item = corner[2];
    }
};

/// Normalises and stores a thread's two pixels of a row. With `Wide`, both values of a channel are one store.
template <class Out, int N, bool Wide>
class PairStore {
public:
    __device__ PairStore(const BlobFinish& finish, const OwnColumns& own)
        : to_(finish.channels<N>(own.item, own.firstChannel, own.x)), rowStep_(unsigned(finish.rowStep)),
          toSecond_(own.x + 1 < finish.width ? unsigned(finish.pixelStep) : 0)
    {
        XCUDEV_UNROLL
        for (uint8_t*& plane : to_.planes.items)
            pin(plane);
    }

    template <class T>
    __device__ void operator()(int y, const Array<Pixel<T, N>, 2>& pixels) const
    {
        const Array<float, N> left = to_.template normalise<float>(pixels[0]);
        const Array<float, N> right = to_.template normalise<float>(pixels[1]);
        XCUDEV_UNROLL
        for (int c = 0; c < N; ++c) {
            uint8_t* target = inGlobalMemory(to_.planes[c] + uint64_t{unsigned(y)} * rowStep_);
            if constexpr (Wide && std::is_same_v<Out, __half>) {
                *reinterpret_cast<__half2*>(target) = __floats2half2_rn(left[c], right[c]);
            } else if constexpr (Wide) {
                *reinterpret_cast<Pixel<Out, 2>*>(target) = {{roundTo<Out>(left[c]), roundTo<Out>(right[c])}};
            } else {
                // In the last column of an odd width, the first takes the second's place.
                *reinterpret_cast<Out*>(target + toSecond_) = roundTo<Out>(right[c]);
                *reinterpret_cast<Out*>(target) = roundTo<Out>(left[c]);
            }
        }
    }

private:
    BlobFinish::Channels<N> to_;
    unsigned rowStep_, toSecond_;
};

} // namespace cv::xcuda::core::direct
