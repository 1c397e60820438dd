#include "../span_job.hpp"
#include "rows.hpp"

#include <vector>

namespace cv::xcuda {
namespace {

template <class Sum, class T>
void resizeRow(const SpanScheme& scheme, const Resizing<T>& job, int y)
{
    const Span down = scheme.span(job.y, y);
    std::vector<Sum> columnSums(job.src.width);
    Sum weightDown = 0;
    for (int k = 0; k < down.count; ++k) {
        const float weight = scheme.weight(down, k);
        weightDown += weight;
        for (int x = 0; x < job.src.width; ++x)
            SpanScheme::add<T>(columnSums[x], weight, xcudev::toFloat(job.src(x, down.first + k)));
    }

    for (int x = 0; x < job.dst.width; ++x) {
        const Span across = scheme.span(job.x, job.pixelOf(x));
        Sum sum = 0;
        Sum weightAcross = 0;
        for (int k = 0; k < across.count; ++k) {
            const float weight = scheme.weight(across, k);
            weightAcross += weight;
            SpanScheme::add<T>(sum, weight, columnSums[(across.first + k) * job.channels + job.channelOf(x)]);
        }
        job.dst(x, y) = scheme.finish<T>(sum, Weights<Sum>::of(weightAcross), Weights<Sum>::of(weightDown));
    }
}

} // namespace

void runOnCpu(const SpanJob& job)
{
    const auto forEachRow = [&](const std::function<void(int)>& row) {
        forEachBand(job.src.size.width * job.src.channels(), job.dst.size.height, [&](const Range& rows) {
            for (int y = rows.start; y < rows.end; ++y)
                row(y);
        });
    };
    dispatch(
        job,
        [&](const auto& resizing, auto sum) {
            forEachRow([&](int y) { resizeRow<decltype(sum)>(job.scheme, resizing, y); });
        },
        [&](const auto& resizing) {
            forEachRow([&](int y) {
                for (int x = 0; x < resizing.dst.width; ++x)
                    resizing.dst(x, y) = orderedBoxMean(job.scheme, resizing, x, y);
            });
        });
}

} // namespace cv::xcuda
