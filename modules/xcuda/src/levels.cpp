#include "curve_job.hpp"
#include "opencv2/xcuda/tone.hpp"
#include "selection.hpp"

namespace cv::xcuda {

void autoLevels(InputArray src, OutputArray dst, double lowPercent, double highPercent, int ddepth, StreamRef stream)
{
    Call call("xcuda::autoLevels", stream);
    const Image source = toneInput(call, src);
    if (!(lowPercent >= 0 && lowPercent < 100))
        call.reject("lowPercent", toText(lowPercent), "from 0 to under 100");
    if (!(highPercent > lowPercent && highPercent <= 100))
        call.reject("highPercent", toText(highPercent), "above lowPercent, and at most 100");
    const Image target = call.output(dst, source.size, toneType(call, source, ddepth));
    const ToneImages images = toneImages(call, source, target);

    auto* selection = reinterpret_cast<Selection*>(call.scratchBytes(sizeof(Selection)));
    call.queue(SelectionJob{images.src, lowPercent, highPercent, selection});
    const StretchCurve curve{&selection->levels, static_cast<float>(fullScale(target.depth())), images.rescale()};
    call.run(CurveJob<StretchCurve>{images, curve});
}

} // namespace cv::xcuda
