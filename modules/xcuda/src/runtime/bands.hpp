#pragma once

#include "runtime/execution.hpp"

namespace cv::xcuda::core {

/// Calls `band(top, bottom)` on several threads, with ranges of rows that are each worth a thread's while.
inline void forEachBand(const Execution& on, double width, int height,
                        const std::function<void(int top, int bottom)>& band)
{
    constexpr double valuesPerBand = 1 << 16;
    on.parallelFor(height, std::max(1.0, width * height / valuesPerBand), band);
}

/// Calls `visit(item)` for each of a group.
template <class Visitor>
void forEachItem(int items, const ItemGroup& group, const Visitor& visit)
{
    for (int i = 0; i < (group.empty() ? items : int(group.size())); ++i)
        visit(group.empty() ? i : group[i]);
}

} // namespace cv::xcuda::core
