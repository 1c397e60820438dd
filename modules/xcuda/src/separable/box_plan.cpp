#include "separable/box_job.hpp"

namespace cv::xcuda::core {

boxes::BoxTiling boxes::BoxTiling::of(const ItemResize& resize, int channels)
{
    constexpr int tileRowBytes = (bandedThreads - 1) * wordBytes; // A row may start anywhere in its first word.
    constexpr int grain = 16;
    const Size box{int(resize.method.x.ratio), int(resize.method.y.ratio)};
    const int fitting = std::min(tileRowBytes / (box.width * channels), bandedThreads * quad);
    const int width = resize.result.width;
    const int pixels = roundUp(ceilDiv(width, ceilDiv(width, fitting / grain * grain)), grain);
    return {resize.box, resize.placed, resize.result, box, resize.method.box, pixels};
}

bool takesBoxes(const BandedWork& work, const BandedItems& items, const Device& device)
{
    const auto& [method, box, placed, frame, result] = work.resizes[0];
    const int channels = items.type.channels;
    return items.areOrdinary && items.type.depth == Depth::U8 && (channels == 1 || channels == 3 || channels == 4) &&
           work.resizes.size() == 1 && work.group.empty() && method.box.area != 0 &&
           std::max(method.x.ratio, method.y.ratio) <= boxes::maxSide && box.liesIn(frame.width, frame.height) &&
           !device.forcesBands();
}

} // namespace cv::xcuda::core
