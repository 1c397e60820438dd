#include "data/overlap.hpp"

#include <algorithm>

namespace cv::xcuda::core {
namespace {

uintptr_t beginOf(const Image& image)
{
    return reinterpret_cast<uintptr_t>(image.data);
}

uintptr_t endOf(const Image& image)
{
    return beginOf(image) + (image.size.height - 1) * image.step + image.rowBytes();
}

std::pair<uintptr_t, uintptr_t> boundsOf(const Images& images)
{
    std::pair bounds(beginOf(images[0]), endOf(images[images.count() - 1]));
    for (int item = 0; images.isList() && item < images.count(); ++item)
        bounds = {std::min(bounds.first, beginOf(images[item])), std::max(bounds.second, endOf(images[item]))};
    return bounds;
}

} // namespace

OverlapFinder::OverlapFinder(const Images& images) : images_(images), entries_(images.count())
{
    for (int item = 0; item < images.count(); ++item)
        entries_[item] = {beginOf(images[item]), endOf(images[item]), item};
    std::sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) { return a.begin < b.begin; });
    for (size_t i = 1; i < entries_.size(); ++i)
        entries_[i].farthestEnd = std::max(entries_[i].farthestEnd, entries_[i - 1].farthestEnd);
}

std::optional<int> OverlapFinder::find(const Image& image, int ignored) const
{
    const uintptr_t end = endOf(image);
    auto entry = std::partition_point(entries_.begin(), entries_.end(), [&](const Entry& e) { return e.begin < end; });
    while (entry != entries_.begin() && (--entry)->farthestEnd > beginOf(image))
        if (entry->item != ignored && mayOverlap(image, images_[entry->item]))
            return entry->item;
    return std::nullopt;
}

bool boundsOverlap(const Images& a, const Images& b)
{
    const auto [aBegin, aEnd] = boundsOf(a);
    const auto [bBegin, bEnd] = boundsOf(b);
    return aBegin < bEnd && bBegin < aEnd;
}

} // namespace cv::xcuda::core
