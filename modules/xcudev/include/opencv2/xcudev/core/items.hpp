#pragma once

#include "opencv2/xcudev/core/image_view.hpp"

// A launch works on items, of which one image is a batch of one. Any part of the work that differs between them has a
// `forItem(item)`, which gives that part for one.

namespace cv::xcudev {

/// Stands for the item of a batch that has no other. As a constant, it folds every look-up in this file away.
constexpr int onlyItem = -1;

template <class Part, class = void>
constexpr bool differsByItem = false;

template <class Part>
inline constexpr bool differsByItem<Part, std::void_t<decltype(&Part::forItem)>> = true;

/// A part's `forItem`, or the part itself if it has none.
XCUDEV_CALLS_EITHER
template <class Part>
XCUDEV_INLINE decltype(auto) forItem(const Part& part, int item)
{
    if constexpr (differsByItem<Part>)
        return part.forItem(item);
    else
        return (part);
}

/// In an alias alone, clang would refuse `declval` in the signature of a device function.
template <class Part>
struct PartOfItem {
    using Type = std::decay_t<decltype(forItem(std::declval<const Part&>(), 0))>;
};

template <class Part>
using OfItem = typename PartOfItem<Part>::Type;

/// Tells the compiler that what `forItem` gave lies in global memory. It would otherwise test each address. A type that
/// holds such a view adds an overload.
template <class Part>
XCUDEV_INLINE void markGlobal(const Part& /*part*/)
{
}

template <class T>
XCUDEV_INLINE void markGlobal(const ImageView<T>& view)
{
    inGlobalMemory(view.data);
}

template <class T>
XCUDEV_INLINE void markGlobal(const ChannelView<T>& view)
{
    inGlobalMemory(view.data);
}

/// One value for all items, or a list with one for each.
template <class T>
struct PerItem {
    T common;
    const T* list;

    XCUDEV_INLINE T forItem(int item) const
    {
        T value = common;
        if (item != onlyItem && list != nullptr)
            value = inGlobalMemory(list)[item];
        return value;
    }
};

/// An image for each item: those of a list, or else the first and others like it, `itemStep` bytes apart.
struct ItemImages {
    using Bytes = ImageView<uint8_t>; ///< Its width is in pixels, whatever their size.

    PerItem<Bytes> images;
    size_t itemStep;

    XCUDEV_INLINE Bytes forItem(int item) const
    {
        Bytes image = images.forItem(item);
        image.data = inGlobalMemory(image.data + (item != onlyItem ? unsigned(item) * itemStep : 0));
        return image;
    }
};

/// Their rows as values of type T, which is a whole pixel or one channel of it.
template <class T>
struct ItemViews {
    ItemImages images;
    int valuesPerPixel;

    XCUDEV_INLINE ImageView<T> forItem(int item) const
    {
        const ItemImages::Bytes image = images.forItem(item);
        return {image.data, image.step, image.width * valuesPerPixel, image.height};
    }
};

/// One channel of each.
template <class T>
struct ItemChannels {
    ItemImages images;
    unsigned offset, pixelStep;

    XCUDEV_INLINE ChannelView<T> forItem(int item) const
    {
        const ItemImages::Bytes image = images.forItem(item);
        return {image.data + offset, image.step, image.width, image.height, pixelStep};
    }
};

} // namespace cv::xcudev
