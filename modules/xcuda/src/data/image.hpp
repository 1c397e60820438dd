#pragma once

#include "data/pixel_type.hpp"
#include "opencv2/xcudev/core/image_view.hpp"

namespace cv::xcuda::core {

struct Size {
    int width = 0, height = 0;

    bool operator==(const Size& other) const { return width == other.width && height == other.height; }
    bool operator!=(const Size& other) const { return !(*this == other); }
};

/// Indices from `begin` up to, but not including, `end`.
struct Range {
    int begin, end;

    XCUDEV_INLINE int size() const { return end - begin; }
    XCUDEV_INLINE bool contains(int index) const { return index >= begin && index < end; }

    /// The part that lies in another range. If there is none, it is empty, at that range's nearer end.
    XCUDEV_INLINE Range within(const Range& other) const
    {
        return {clampTo(begin, other.begin, other.end), clampTo(end, other.begin, other.end)};
    }

    /// The first `count` indices from `first` on, or as many as there are.
    XCUDEV_INLINE Range part(int first, int count) const { return {first, lesser(first + count, end)}; }
};

XCUDEV_INLINE Area areaOf(const Range& columns, const Range& rows)
{
    return {columns.begin, rows.begin, columns.size(), rows.size()};
}

XCUDEV_INLINE constexpr int roundUp(int count, int grain)
{
    return ceilDiv(count, grain) * grain;
}

inline int ceilToInt(double number)
{
    return static_cast<int>(std::ceil(number));
}

/// `bytes`, rounded up to a multiple.
constexpr size_t alignUp(size_t bytes, size_t alignment)
{
    return (bytes + alignment - 1) / alignment * alignment;
}

/// Pixels that someone else owns, before their type is a template argument.
struct Image {
    uint8_t* data = nullptr;
    size_t step = 0; ///< Bytes from one row to the next.
    Size size;
    PixelType type;

    Depth depth() const { return type.depth; }
    int channels() const { return type.channels; }
    size_t rowBytes() const { return size.width * type.bytes(); }
    bool alignedTo(size_t bytes) const { return (reinterpret_cast<uintptr_t>(data) | step) % bytes == 0; }
    ByteRows byteRows() const { return {reinterpret_cast<uintptr_t>(data), step, rowBytes(), size.height}; }

    /// Its rows as values of type T, which is a whole pixel or one channel of it.
    template <class T>
    ImageView<T> view() const
    {
        return {data, step, static_cast<int>(rowBytes() / sizeof(T)), size.height};
    }
};

inline bool mayOverlap(const Image& a, const Image& b)
{
    return a.byteRows().mayOverlap(b.byteRows());
}

/// For images of one size: whether each pixel of one has the bytes of the same pixel of the other.
inline bool samePixels(const Image& a, const Image& b)
{
    return a.byteRows() == b.byteRows();
}

} // namespace cv::xcuda::core
