#pragma once

#include "data/images.hpp"

#include <optional>

namespace cv::xcuda::core {

/// Finds which of a batch's images another may share bytes with, without comparing it to each.
class OverlapFinder {
public:
    explicit OverlapFinder(const Images& images);

    /// An item other than `ignored` that may overlap the image, if there is one.
    std::optional<int> find(const Image& image, int ignored = -1) const;

private:
    struct Entry {
        uintptr_t begin;
        uintptr_t farthestEnd; ///< Of this and all that begin before it.
        int item;
    };

    const Images& images_;
    std::vector<Entry> entries_;
};

/// False only if no image of one has a byte in common with any of the other. It looks at no more than their bounds.
bool boundsOverlap(const Images& a, const Images& b);

} // namespace cv::xcuda::core
