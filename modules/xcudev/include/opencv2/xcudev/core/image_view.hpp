#pragma once

#include "opencv2/xcudev/core/pixel.hpp"

namespace cv::xcudev {

/// A rectangle of pixels. cv::Rect cannot be used in a kernel.
struct Area {
    int x, y, width, height;

    /// The part that lies in an image of the given size. A side of it is zero or less if there is none.
    XCUDEV_INLINE Area clippedTo(int imageWidth, int imageHeight) const
    {
        const int left = greater(x, 0);
        const int top = greater(y, 0);
        return {left, top, lesser(x + width, imageWidth) - left, lesser(y + height, imageHeight) - top};
    }

    XCUDEV_INLINE bool meets(int imageWidth, int imageHeight) const
    {
        return x < imageWidth && y < imageHeight && x + width > 0 && y + height > 0;
    }

    XCUDEV_INLINE bool liesIn(int imageWidth, int imageHeight) const
    {
        return x >= 0 && y >= 0 && x <= imageWidth - width && y <= imageHeight - height;
    }
};

/// A byte that is const if T is.
template <class T>
using ByteLike = std::conditional_t<std::is_const_v<T>, const uint8_t, uint8_t>;

/// The bytes of an image.
struct ByteRows {
    uintptr_t address;
    size_t step, rowBytes;
    int rows;

    bool operator==(const ByteRows& other) const
    {
        return address == other.address && step == other.step && rowBytes == other.rowBytes && rows == other.rows;
    }

    /// False only if the two have no byte in common.
    bool mayOverlap(const ByteRows& other) const
    {
        if (other.address < address)
            return other.mayOverlap(*this);
        const size_t distance = other.address - address;
        if (distance >= (rows - 1) * step + rowBytes)
            return false;
        // ROIs side by side interleave their rows, and still share nothing.
        const size_t column = distance % step;
        return step != other.step || column < rowBytes || column + other.rowBytes > step;
    }
};

/// Pitched pixels of type T that someone else owns. Pass it to a kernel by value.
template <class T>
struct ImageView {
    using Value = std::remove_const_t<T>;

    ByteLike<T>* data;
    size_t step; ///< Bytes from one row to the next.
    int width, height;

    XCUDEV_INLINE ByteLike<T>* bytes(int x, int y) const { return data + unsigned(y) * step + unsigned(x) * sizeof(T); }
    XCUDEV_INLINE T& operator()(int x, int y) const { return *reinterpret_cast<T*>(bytes(x, y)); }

    ByteRows byteRows() const { return {reinterpret_cast<uintptr_t>(data), step, width * sizeof(T), height}; }
};

/// One channel of an interleaved image, as an image of its own.
template <class T>
struct ChannelView {
    using Value = Pixel<std::remove_const_t<T>, 1>;
    using Reference = std::conditional_t<std::is_const_v<T>, const Value&, Value&>;

    ByteLike<T>* data;
    size_t step;
    int width, height;
    unsigned pixelStep; ///< Bytes from one pixel to the next.

    XCUDEV_INLINE Reference operator()(int x, int y) const
    {
        return reinterpret_cast<Reference>(data[unsigned(y) * step + size_t{unsigned(x)} * pixelStep]);
    }
};

} // namespace cv::xcudev
