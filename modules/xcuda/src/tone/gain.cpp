#include "pointwise/gain_job.hpp"
#include "tone/pixel_pairs.hpp"
#include "tone/tone.hpp"

namespace cv::xcuda::core {

void applyGain(Execution& on, const Images& src, ImageResults& dst, const GainArguments& arguments, const Images& masks)
{
    const PixelType type = checkGain(arguments, src);
    const bool masked = masks.count() > 0;
    if (masked) {
        requireOneOrEach(masks.count(), src.count(), "mask");
        const PixelType bytes{masks.depth() == Depth::Bool ? Depth::Bool : Depth::U8};
        for (int item = 0; item < std::max(src.distinctSizes(), masks.distinctSizes()); ++item)
            requireShape(masks[item], src[item].size, bytes, "mask");
    }

    const PixelPairs pairs = allocatePairs(on, src, dst, type.depth, masked);
    const GainJob job{pairs, itemGains(on, arguments, src.type(), pairs.dst)};
    if (masked)
        on.run(MaskedGainJob{job, on.batch(on.copyIfOverlapping(masks, pairs.dst))});
    else
        on.run(job);
}

} // namespace cv::xcuda::core
