#pragma once

#include "data/finish.hpp"
#include "opencv2/xcudev/core/launch.cuh"

namespace cv::xcuda::core {

/// Room in shared memory for a value of any type that can be copied as bytes.
template <class T>
struct alignas(wordBytes) SharedSlot {
    uint8_t bytes[sizeof(T)];

    __device__ T& value() { return *reinterpret_cast<T*>(bytes); }
};

/// The finish of a block's item. Every thread makes one, before a barrier. A kernel may have its own way to store if
/// that `isPlain`; all else goes through one function, which is out of line so that it does not crowd the kernel's
/// loop.
template <class Finishes>
class BlockFinish {
    using Finish = OfItem<Finishes>;

public:
    __device__ BlockFinish(const Finishes& finishes, int item, const Target& target)
        : plain_(target.plain), isPlain_(storesPlainly(finishes))
    {
        if (!isPlain_)
            share(finishes, item);
    }

    __device__ bool isPlain() const { return isPlain_; }
    __device__ const PlainStore& plain() const { return plain_; }

    /// Stores the first `count` of pixels that lie `apart` in single channels and in rows.
    template <class P, int Count>
    __device__ __attribute__((noinline)) static void storeEach(int index, int y, int2 apart, int count,
                                                               Array<P, Count> pixels)
    {
        visitStore(shared(), [&](const auto& store) {
            XCUDEV_UNROLL
            for (int i = 0; i < Count; ++i)
                if (i < count)
                    store(index + i * apart.x, y + i * apart.y, pixels[i]);
        });
    }

    /// The same by the fastest way, for pixels that lie `rowsApart` down a column.
    template <class P, int Count>
    __device__ void storeColumn(int index, int y, int rowsApart, int count, const Array<P, Count>& pixels) const
    {
        if (!isPlain_)
            return storeEach(index, y, {0, rowsApart}, count, pixels);
        uint8_t* target = plain_.address<P>(index, y);
        XCUDEV_UNROLL
        for (int i = 0; i < Count; ++i, target += rowsApart * plain_.step)
            if (i < count)
                assignWhole(*reinterpret_cast<P*>(target), pixels[i]);
    }

    template <class P>
    __device__ void operator()(int index, int y, const P& pixel) const
    {
        storeColumn(index, y, 0, 1, Array<P, 1>{{pixel}});
    }

private:
    __device__ __attribute__((noinline)) static void share(const Finishes& finishes, int item)
    {
        if ((threadIdx.x | threadIdx.y | threadIdx.z) == 0)
            shared() = forItem(finishes, item);
    }

    __device__ static Finish& shared()
    {
        __shared__ SharedSlot<Finish> slot;
        return slot.value();
    }

    PlainStore plain_;
    bool isPlain_;
};

} // namespace cv::xcuda::core
