#include "runtime/bands.hpp"
#include "separable/span_job.hpp"

#include <vector>

namespace cv::xcuda::core {
namespace {

template <class Sum, class T>
void resizeRow(const SpanScheme& scheme, const Resizing<T>& job, int y, Pixel<T, 1>* out)
{
    const Span down = scheme.span(job.y, y);
    std::vector<Sum> columnSums(job.src.width);
    Sum weightDown = 0;
    for (int k = 0; k < down.count; ++k) {
        const float weight = scheme.weight(down, k);
        weightDown += weight;
        for (int x = 0; x < job.src.width; ++x)
            addToSpan<T>(columnSums[x], weight, toFloat(job.src(x, down.first + k)));
    }

    for (int x = 0; x < job.width(); ++x) {
        const Span across = scheme.span(job.x, job.pixelOf(x));
        Sum sum = 0;
        Sum weightAcross = 0;
        for (int k = 0; k < across.count; ++k) {
            const float weight = scheme.weight(across, k);
            weightAcross += weight;
            addToSpan<T>(sum, weight, columnSums[(across.first + k) * job.channels + job.channelOf(x)]);
        }
        out[x] = {scheme.mean<T>(sum, Weights<Sum>::of(weightAcross), Weights<Sum>::of(weightDown))};
    }
}

/// Calls `makeRow(resizing, y, out)` for each row of each item, and stores what it makes.
template <class T, class MakeRow>
void makeRows(const SpanJob& job, const Execution& on, const MakeRow& makeRow)
{
    forEachItem(job.src.count(), job.group, [&](int item) {
        const Resizing<T> resizing = job.as<T>().forItem(item);
        const ImageFinish finish = job.dst.finishes.forItem(item);
        forEachBand(on, resizing.src.width, resizing.height(), [&](int top, int bottom) {
            std::vector<Pixel<T, 1>> out(resizing.width());
            for (int y = top; y < bottom; ++y) {
                makeRow(resizing, y, out.data());
                storeRun(finish, 0, y, out.data(), resizing.width());
            }
        });
    });
}

} // namespace

void runOnCpu(const SpanJob& job, Execution& on)
{
    dispatch(
        job,
        [&](auto element, auto sum) {
            makeRows<decltype(element)>(job, on, [&](const auto& resizing, int y, auto* out) {
                resizeRow<decltype(sum)>(job.scheme, resizing, y, out);
            });
        },
        [&](auto element) {
            makeRows<decltype(element)>(job, on, [&](const auto& resizing, int y, auto* out) {
                for (int x = 0; x < resizing.width(); ++x)
                    out[x] = {orderedBoxMean(job.scheme, resizing, x, y)};
            });
        });
}

} // namespace cv::xcuda::core
