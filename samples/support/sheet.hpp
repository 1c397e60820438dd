#pragma once

#include <opencv2/core.hpp>

#include <string>
#include <vector>

namespace sample {

struct Panel {
    std::string title;
    cv::Mat picture;
};

/// Lays pictures of any type out side by side under their titles, `columns` to a row, as one 8-bit picture.
/// Large ones all shrink by the same factor.
cv::Mat sheetOf(const std::vector<Panel>& panels, size_t columns);

} // namespace sample
