#include "pointwise/curve_job.hpp"
#include "tone/pixel_pairs.hpp"
#include "tone/selection.hpp"
#include "tone/tone.hpp"

namespace cv::xcuda::core {

void autoLevels(Execution& on, const Images& src, ImageResults& dst, double lowPercent, double highPercent, int ddepth)
{
    const Depth depth = checkDepths(src.depth(), ddepth);
    if (!(lowPercent >= 0 && lowPercent < 100))
        reject("lowPercent", toText(lowPercent), "from 0 to under 100");
    if (!(highPercent > lowPercent && highPercent <= 100))
        reject("highPercent", toText(highPercent), "above lowPercent, and at most 100");
    const PixelPairs pairs = allocatePairs(on, src, dst, depth);

    uint8_t* selections = on.scratchBytes(src.count() * sizeof(Selection));
    on.run(SelectionJob{pairs.src, lowPercent, highPercent, reinterpret_cast<Selection*>(selections)});
    const StretchCurves curves{selections + offsetof(Selection, levels), sizeof(Selection),
                               static_cast<float>(fullScale(depth)), pairs.rescale()};
    on.run(CurveJob<StretchCurves>{pairs, curves});
}

} // namespace cv::xcuda::core
