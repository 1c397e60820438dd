#include "runtime/bands.hpp"
#include "separable/box_job.hpp"

namespace cv::xcuda::core {

void runOnCpu(const OrderedBoxJob& job, Execution& on)
{
    visitAmong<uint16_t, int16_t>(job.src.depth(), [&](auto element) {
        using T = decltype(element);
        forEachItem(job.src.count(), job.group, [&](int item) {
            const Resizing<T> resizing = job.as<T>().forItem(item);
            const ImageFinish finish = job.dst.finishes.forItem(item);
            forEachBand(on, resizing.src.width * resizing.y.ratio, resizing.height(), [&](int top, int bottom) {
                std::vector<Pixel<T, 1>> row(resizing.width());
                for (int y = top; y < bottom; ++y) {
                    for (int x = 0; x < resizing.width(); ++x)
                        row[x] = {orderedBoxMean(job.box, resizing, x, y)};
                    storeRun(finish, 0, y, row.data(), resizing.width());
                }
            });
        });
    });
}

} // namespace cv::xcuda::core
