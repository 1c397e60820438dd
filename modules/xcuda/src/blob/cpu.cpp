#include "blob/items.hpp"
#include "runtime/each_point.hpp"

namespace cv::xcuda::core {
namespace {

template <class Source>
void fillRow(const BlobJob& job, int item, int firstChannel, int y)
{
    const auto fill = [&](const auto& planned, int left, int right) {
        const auto source = job.source<Source>(planned.frame, planned.box, firstChannel);
        for (int x = left; x < right; ++x)
            job.finish(job.finish.channels<Source::Value::channels>(item, firstChannel, x), y,
                       planned.pixel(source, x, y));
    };
    if (job.kind != BlobItems::Warps)
        return fill(ResizedItem::of(job, item), 0, job.finish.width);
    for (int left = 0; left < job.finish.width; left += patchSide)
        fill(WarpedItem::of(job, item, left, y), left, std::min(left + patchSide, job.finish.width));
}

} // namespace

void runOnCpu(const BlobJob& job, Execution& on)
{
    dispatch(job, [&](auto tag) {
        using Source = typename decltype(tag)::Type;
        forEachRow(on, {{job.finish.width, job.finish.height, job.count}}, [&](int y, int item) {
            for (int channel = 0; channel < job.type.channels; channel += Source::Value::channels)
                fillRow<Source>(job, item, channel, y);
        });
    });
}

} // namespace cv::xcuda::core
