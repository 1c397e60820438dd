#include "runtime/bands.hpp"
#include "separable/tap_job.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace cv::xcuda::core {
namespace {

/// Walks down a band of rows with a window of filtered source rows, so that each is filtered once.
template <class Scheme, class T>
void resizeBand(const Scheme& scheme, const Resizing<T>& job, const std::vector<typename Scheme::Column>& columns,
                const ImageFinish& finish, int top, int bottom)
{
    using Sum = typename Scheme::Sum;
    std::array<std::vector<Sum>, Scheme::taps> window;
    window.fill(std::vector<Sum>(columns.size()));

    std::vector<Pixel<T, 1>> out(columns.size());
    int nextRow = INT_MIN;
    for (int y = top; y < bottom; ++y) {
        const auto down = scheme.row(job.y, y);
        for (nextRow = std::max(nextRow, down.first); nextRow < down.first + Scheme::taps; ++nextRow) {
            std::rotate(window.begin(), window.begin() + 1, window.end());
            const T* row = &job.src(0, scheme.inside(nextRow, job.y.srcSize));
            for (int x = 0; x < job.width(); ++x)
                window.back()[x] = scheme.filterRow(row, columns[x]);
        }

        for (int x = 0; x < job.width(); ++x) {
            Array<Sum, Scheme::taps> sums{};
            for (int k = 0; k < Scheme::taps; ++k)
                sums[k] = window[k][x];
            out[x] = {scheme.round(scheme.down(sums, down.weights))};
        }
        storeRun(finish, 0, y, out.data(), job.width());
    }
}

} // namespace

void runOnCpu(const TapJob& job, Execution& on)
{
    dispatch(job, [&](auto scheme) {
        using Scheme = decltype(scheme);
        forEachItem(job.src.count(), job.group, [&](int item) {
            const auto resizing = job.as<typename Scheme::Element>().forItem(item);
            const ImageFinish finish = job.dst.finishes.forItem(item);
            std::vector<typename Scheme::Column> columns(resizing.width());
            for (int x = 0; x < resizing.width(); ++x)
                columns[x] = scheme.column(resizing, x);
            forEachBand(on, double(resizing.width()) / Scheme::taps, resizing.height(),
                        [&](int top, int bottom) { resizeBand(scheme, resizing, columns, finish, top, bottom); });
        });
    });
}

} // namespace cv::xcuda::core
