#include "data/images.hpp"

#include <algorithm>

namespace cv::xcuda::core {

Images::Images(const Image& first, int count, size_t itemStep)
    : first_(first), count_(count), itemStep_(count > 1 ? itemStep : 0), largest_(first.size),
      totalPixels_(double(first.size.width) * first.size.height * count),
      addressBits_(reinterpret_cast<uintptr_t>(first.data) | itemStep_), stepBits_(first.step)
{
}

Images::Images(std::vector<Image> list) : Images(list.front())
{
    if (list.size() == 1)
        return;
    count_ = static_cast<int>(list.size());
    totalPixels_ = 0;
    for (const Image& image : list) {
        haveOneSize_ &= image.size == first_.size;
        largest_ = {std::max(largest_.width, image.size.width), std::max(largest_.height, image.size.height)};
        totalPixels_ += double(image.size.width) * image.size.height;
        addressBits_ |= reinterpret_cast<uintptr_t>(image.data);
        stepBits_ |= image.step;
    }
    list_ = std::make_shared<const std::vector<Image>>(std::move(list));
}

bool Images::arePacked() const
{
    return channels() <= maxTunedChannels && type().channelBytes() <= sizeof(float) &&
           alignedTo(channels() == 3 ? type().channelBytes() : type().bytes());
}

} // namespace cv::xcuda::core
