#pragma once

#include "data/image.hpp"
#include "opencv2/xcudev/core/items.hpp"

#include <memory>
#include <vector>

namespace cv::xcuda::core {

constexpr int maxTunedChannels = 4;

/// The items of a call: images of one type. One image is a batch of one.
class Images {
public:
    Images() = default;
    /// So many images like the first, `itemStep` bytes apart, as in a tensor.
    Images(const Image& first, int count = 1, size_t itemStep = 0);
    /// At least one, of any sizes.
    explicit Images(std::vector<Image> list);

    int count() const { return count_; }
    PixelType type() const { return first_.type; }
    Depth depth() const { return first_.depth(); }
    int channels() const { return first_.channels(); }

    /// One image stands for every item.
    Image operator[](int item) const
    {
        if (list_)
            return (*list_)[item];
        return {first_.data + item * itemStep_, first_.step, first_.size, first_.type};
    }

    bool isList() const { return list_ != nullptr; }
    size_t itemStep() const { return itemStep_; }
    bool haveOneSize() const { return haveOneSize_; }
    /// How many items must be looked at to see every size.
    int distinctSizes() const { return haveOneSize_ ? 1 : count_; }
    /// The greatest width, and the greatest height.
    Size largest() const { return largest_; }
    double totalPixels() const { return totalPixels_; }

    /// Whether all addresses and steps are multiples of a power of two.
    bool alignedTo(size_t bytes) const { return (addressBits_ | stepBits_) % bytes == 0; }
    /// All steps, joined by OR.
    size_t stepBits() const { return stepBits_; }

    /// Whether the pixels are of a tuned type, each at an address from which one instruction can move it.
    bool arePacked() const;

    /// Images with no memory yet, each of `sizeOf(item)`, which gives one size for items of one size.
    template <class SizeOf>
    Images reshaped(PixelType type, const SizeOf& sizeOf) const
    {
        if (haveOneSize_)
            return {{nullptr, 0, sizeOf(0), type}, count_};
        std::vector<Image> shapes(count_);
        for (int item = 0; item < count_; ++item)
            shapes[item] = {nullptr, 0, sizeOf(item), type};
        return Images(std::move(shapes));
    }

    Images reshaped(PixelType type) const
    {
        return reshaped(type, [this](int item) { return (*this)[item].size; });
    }

private:
    Image first_;
    int count_ = 0;
    size_t itemStep_ = 0;
    std::shared_ptr<const std::vector<Image>> list_;
    bool haveOneSize_ = true;
    Size largest_;
    double totalPixels_ = 0;
    size_t addressBits_ = 0, stepBits_ = 0;
};

/// Some of a batch's items, for work that cannot take them all alike. If it is empty, all of them.
using ItemGroup = std::vector<int>;

/// Images, and their description where the work on them runs.
struct Batch : Images {
    ItemImages items;

    /// Their rows as values of type T, which is a whole pixel or one channel of it.
    template <class T>
    ItemViews<T> view() const
    {
        return {items, static_cast<int>(type().bytes() / sizeof(T))};
    }

    template <class T>
    ItemChannels<T> channel(int index) const
    {
        return {items, unsigned(index * sizeof(T)), unsigned(type().bytes())};
    }
};

} // namespace cv::xcuda::core
