#include "../tap_job.hpp"
#include "rows.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace cv::xcuda {
namespace {

/// Walks down a band of rows with a window of filtered source rows, so that each is filtered once.
template <class Scheme, class T>
void resizeBand(const Scheme& scheme, const Resizing<T>& job, const std::vector<typename Scheme::Column>& columns,
                const Range& rows)
{
    using Sum = typename Scheme::Sum;
    std::array<std::vector<Sum>, Scheme::taps> window;
    window.fill(std::vector<Sum>(columns.size()));

    int nextRow = INT_MIN;
    for (int y = rows.start; y < rows.end; ++y) {
        const auto down = scheme.row(job.y, y);
        for (nextRow = std::max(nextRow, down.first); nextRow < down.first + Scheme::taps; ++nextRow) {
            std::rotate(window.begin(), window.begin() + 1, window.end());
            const T* row = &job.src(0, scheme.inside(nextRow, job.y.srcSize));
            for (int x = 0; x < job.dst.width; ++x)
                window.back()[x] = scheme.filterRow(row, columns[x]);
        }

        T* out = &job.dst(0, y);
        for (int x = 0; x < job.dst.width; ++x) {
            Array<Sum, Scheme::taps> sums{};
            for (int k = 0; k < Scheme::taps; ++k)
                sums[k] = window[k][x];
            out[x] = scheme.finish(scheme.down(sums, down.weights));
        }
    }
}

} // namespace

void runOnCpu(const TapJob& job)
{
    dispatch(job, [](auto scheme, const auto& resizing) {
        std::vector<typename decltype(scheme)::Column> columns(resizing.dst.width);
        for (int x = 0; x < resizing.dst.width; ++x)
            columns[x] = scheme.column(resizing, x);
        forEachBand(resizing.dst.width / scheme.taps, resizing.dst.height,
                    [&](const Range& rows) { resizeBand(scheme, resizing, columns, rows); });
    });
}

} // namespace cv::xcuda
