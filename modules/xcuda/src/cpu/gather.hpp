#pragma once

#include "opencv2/xcudev/finish.hpp"
#include "opencv2/xcudev/mapping.hpp"
#include "rows.hpp"

#include <array>

namespace cv::xcuda {

/// The positions of the pixels of row `y` from `left` to `right`, which lie in one patch.
using PositionRun = std::array<xcudev::Position, xcudev::patchSide>;
using RunVisitor = std::function<void(int left, int right, int y, const PositionRun& positions)>;

/// Visits an image a run at a time, so that no sampler is compiled once for each mapping.
template <class Mapping>
void forEachRun(const Mapping& mapping, Size size, const RunVisitor& visit)
{
    forEachBand(size.width, size.height, [&](const Range& rows) {
        PositionRun positions{};
        for (int y = rows.start; y < rows.end; ++y) {
            for (int left = 0; left < size.width; left += xcudev::patchSide) {
                const int right = std::min(left + xcudev::patchSide, size.width);
                const auto& around = mapping.around(left, y);
                for (int x = left; x < right; ++x)
                    positions[x - left] = around(x, y);
                visit(left, right, y, positions);
            }
        }
    });
}

template <class Sampler, class Finish>
RunVisitor resampleRun(const Sampler& sampler, const Finish& finish)
{
    return [sampler, finish](int left, int right, int y, const PositionRun& positions) {
        for (int x = left; x < right; ++x)
            xcudev::resamplePixel(x, y, positions[x - left], sampler, finish);
    };
}

/// Runs a job that has a `mapping`, a `dst` and a `dispatch` to samplers and finishes.
template <class Job>
void gatherOnCpu(const Job& job)
{
    dispatch(job, [&](const auto& sampler, const auto& finish) {
        forEachRun(job.mapping, job.dst.size, resampleRun(sampler, finish));
    });
}

} // namespace cv::xcuda
