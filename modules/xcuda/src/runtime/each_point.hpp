#pragma once

#include "runtime/execution.hpp"

namespace cv::xcuda::core {

/// Calls `row(y, z)` for each row of a box, on several threads.
inline void forEachRow(const Execution& on, const Index3& size, const std::function<void(int y, int z)>& row)
{
    constexpr int64_t mostParts = 256;
    const int64_t rows = int64_t{size[1]} * size[2];
    const int parts = static_cast<int>(std::min(rows, mostParts));
    on.parallelFor(parts, parts, [&](int first, int end) {
        for (int64_t i = rows * first / parts; i < rows * end / parts; ++i)
            row(static_cast<int>(i % size[1]), static_cast<int>(i / size[1]));
    });
}

/// Calls `work(x, y, z)` for each point of a box.
struct EachPointOnCpu {
    const Execution& on;

    template <class Work>
    void operator()(const Index3& size, const Work& work) const
    {
        forEachRow(on, size, [&](int y, int z) {
            for (int x = 0; x < size[0]; ++x)
                work(x, y, z);
        });
    }
};

} // namespace cv::xcuda::core
