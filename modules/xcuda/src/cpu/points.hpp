#pragma once

#include "opencv2/xcudev/volume_view.hpp"

#include <opencv2/core/utility.hpp>

#include <functional>

namespace cv::xcuda {

/// Calls `row(y, z)` for each row of a box, on several threads.
inline void forEachRow(const xcudev::Index3& size, const std::function<void(int y, int z)>& row)
{
    constexpr int64_t mostParts = 256;
    const int64_t rows = int64_t{size[1]} * size[2];
    const int parts = static_cast<int>(std::min(rows, mostParts));
    parallel_for_(Range(0, parts), [&](const Range& range) {
        for (int64_t i = rows * range.start / parts; i < rows * range.end / parts; ++i)
            row(static_cast<int>(i % size[1]), static_cast<int>(i / size[1]));
    });
}

/// Calls `work(x, y, z)` for each point of a box.
struct EachPointOnCpu {
    template <class Work>
    void operator()(const xcudev::Index3& size, const Work& work) const
    {
        forEachRow(size, [&](int y, int z) {
            for (int x = 0; x < size[0]; ++x)
                work(x, y, z);
        });
    }
};

} // namespace cv::xcuda
