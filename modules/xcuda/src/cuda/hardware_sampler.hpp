#pragma once

#include "../warp_job.hpp"

namespace cv::xcuda {

/// The linear sampler, with the texture unit filtering wherever all four taps lie in the image. Borders stay exact,
/// so every mode and value works.
template <class P>
struct HardwareSampler : xcudev::Sampler<xcudev::ImageView<const P>, xcudev::LinearFilter> {
    using Result = xcudev::Pixel<float, P::channels>;

    cudaTextureObject_t texture;

    /// `u` and `v` are the texture unit's: pixel centres lie at halves.
    __device__ Result fetch(float u, float v) const
    {
        using Channel = typename P::Channel;
        using Texel = std::conditional_t<P::channels == 1, float, std::conditional_t<P::channels == 2, float2, float4>>;
        auto result = xcudev::bitCast<Result>(tex2D<Texel>(texture, u, v));
        if constexpr (std::is_integral_v<Channel>) {
            XCUDEV_UNROLL
            for (float& value : result.values)
                value *= xcudev::highestOf<Channel>;
        }
        return result;
    }

    __device__ bool isInterior(const xcudev::Position& at) const
    {
        return this->tapsAt(at).liesIn(this->source.width, this->source.height);
    }

    __device__ Result interior(const xcudev::Position& at) const
    {
        return fetch(textureCoordinate(at.x), textureCoordinate(at.y));
    }

    __device__ Result operator()(const xcudev::Position& at) const
    {
        return isInterior(at) ? interior(at) : xcudev::convertTo<float>(this->nearBorder(at));
    }
};

/// As `dispatch`, but with a HardwareSampler if the job asks for one and its source can be a texture.
template <class Mapping, class Warp>
void dispatchOnGpu(const WarpJob<Mapping>& job, cudaStream_t stream, const Warp& warp)
{
    const Image& src = job.src;
    const Image& dst = job.dst;
    if (!job.sampling.hardware || !canBeTexture(src) || !hasPackedPixels(src, dst))
        return dispatch(job, warp);

    const auto texture = borrowTexture(src);
    visitDepth(src.depth(), [&](auto element) {
        visitPixel<decltype(element)>(src.channels(), [&](auto pixel) {
            using P = decltype(pixel);
            if constexpr (P::channels != 3)
                warp(HardwareSampler<P>{makeSampler<xcudev::LinearFilter>(src.view<const P>(), job.sampling),
                                        texture->object.handle()},
                     makeFinish(dst.view<P>(), job.sampling));
        });
    });
    texture->usedOn(stream);
}

} // namespace cv::xcuda
