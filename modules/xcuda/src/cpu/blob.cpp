#include "../blob_items.hpp"
#include "points.hpp"

namespace cv::xcuda {
namespace {

template <class Source>
void fillRow(const BlobJob& job, int item, int firstChannel, int y)
{
    const auto fill = [&](const auto& pixelAt) {
        for (int x = 0; x < job.finish.width; ++x)
            job.finish(job.finish.channels<Source::Value::channels>(item, firstChannel, x), y, pixelAt(x));
    };
    if (job.kind == BlobItems::Warps) {
        const auto warped = WarpedItem::of(job, item);
        const auto source = job.source<Source>(warped.frame, warped.box, firstChannel);
        fill([&](int x) { return warped.pixel(source, warped.mapping.around(x, y)(x, y)); });
    } else {
        const auto resized = ResizedItem::of(job, item);
        const auto source = job.source<Source>(resized.frame, resized.box, firstChannel);
        fill([&](int x) { return resized.pixel(source, x, y); });
    }
}

} // namespace

void runOnCpu(const BlobJob& job)
{
    dispatch(job, [&](auto tag) {
        using Source = typename decltype(tag)::Type;
        forEachRow({{job.finish.width, job.finish.height, job.count}}, [&](int y, int item) {
            for (int channel = 0; channel < job.channels; channel += Source::Value::channels)
                fillRow<Source>(job, item, channel, y);
        });
    });
}

} // namespace cv::xcuda
