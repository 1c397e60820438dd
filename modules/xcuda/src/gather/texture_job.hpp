#pragma once

#include "gather/gather_job.hpp"
#include "opencv2/xcudev/sample/texture_view.hpp"

namespace cv::xcuda::core {

/// Reads a texture of any depth as floats, so that few kernels serve all.
template <int N>
struct TextureSampler {
    using Source = Texels;
    using Filter = LinearFilter;
    using Value = Pixel<float, N>;

    TextureView texture;
    Depth roundsTo; ///< A gain applies to what the call would have stored without it.

    XCUDEV_INLINE Value operator()(const Position& at) const
    {
        const Value value = texture.at<N>(at);
        return visitDepth(roundsTo, [&](auto depth) { return convertTo<float>(convertTo<decltype(depth)>(value)); });
    }

    XCUDEV_INLINE Array<int, 2> size() const { return {{texture.texels.width, texture.texels.height}}; }
    XCUDEV_INLINE Array<int, 2> periods() const { return texture.borders.periods(size()); }
    XCUDEV_INLINE bool leavesAlone(const Position& at) const { return texture.borders.leaveAlone(at, size()); }
};

struct TextureJob {
    TextureView texture;
    const Results& dst;
    const Positions& positions;
};

void runOnCpu(const TextureJob& job, Execution& on);
void runOnGpu(const TextureJob& job, Execution& on);

/// Calls `gather(sampler, finishes)`.
template <class Gather>
void dispatch(const TextureJob& job, const Gather& gather)
{
    ImageFinishes fromFloats = job.dst.finishes;
    const Depth roundsTo = fromFloats.conversion.applies ? fromFloats.conversion.from : Depth::F32;
    fromFloats.conversion.applies |= job.dst.depth() != Depth::F32 || !job.dst.arePacked();
    visitPixel<float>(job.dst.channels(), [&](auto pixel) {
        gather(TextureSampler<decltype(pixel)::channels>{job.texture, roundsTo}, fromFloats);
    });
}

} // namespace cv::xcuda::core
