#include "runtime/each_point.hpp"
#include "separable/slice_walk.hpp"
#include "separable/spline_pass.hpp"

namespace cv::xcuda::core {

void runOnCpu(const SliceWalkJob& job, Execution& on)
{
    dispatch(job, [&](const auto& pass) {
        const Index3& size = pass.finish.target.size;
        constexpr int run = std::decay_t<decltype(pass)>::run;
        forEachRow(on, {{1, size[1], ceilDiv(size[2], run)}}, [&](int y, int index) {
            const int count = std::min(run, size[2] - index * run);
            Array<decltype(pass.tapsOf(2, 0)), run + 1> through{};
            for (int i = 0; i <= count; ++i)
                through[i] = pass.entry(index * run, i, count);
            for (int x = 0; x < size[0]; ++x)
                pass.walk(x, y, index * run, through.items, count);
        });
    });
}

void runOnCpu(const SplinePassJob& job, Execution& on)
{
    dispatch(job, [&](const auto& pass) {
        EachPointOnCpu{on}(pass.size(), [&](int x, int runIndex, int y) {
            const int first = runIndex * pass.run;
            const auto run = pass.coefficients(x, runIndex, y);
            std::copy_n(run.items, lesser(pass.run, pass.dst().size[0] - first), &pass.dst()(first, x, y));
        });
    });
}

} // namespace cv::xcuda::core
