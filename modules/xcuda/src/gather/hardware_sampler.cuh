#pragma once

#include "gather/gather_job.hpp"

namespace cv::xcuda::core {

/// The linear sampler, with the texture unit filtering wherever all four taps lie in the image. Borders stay exact,
/// so every mode and value works.
template <class P>
struct HardwareSampler : Sampler<ImageView<const P>, LinearFilter> {
    using Result = Pixel<float, P::channels>;

    cudaTextureObject_t texture;

    /// `u` and `v` are the texture unit's: pixel centres lie at halves.
    __device__ Result fetch(float u, float v) const
    {
        using Channel = typename P::Channel;
        using Texel = std::conditional_t<P::channels == 1, float, std::conditional_t<P::channels == 2, float2, float4>>;
        auto result = bitCast<Result>(tex2D<Texel>(texture, u, v));
        if constexpr (std::is_integral_v<Channel>) {
            XCUDEV_UNROLL
            for (float& value : result.values)
                value *= highestOf<Channel>;
        }
        return result;
    }

    __device__ bool isInterior(const Position& at) const { return this->tapsAt(at).liesIn(this->size()); }

    __device__ Result interior(const Position& at) const
    {
        return fetch(textureCoordinate(at[0]), textureCoordinate(at[1]));
    }

    __device__ Result operator()(const Position& at) const
    {
        return isInterior(at) ? interior(at) : convertTo<float>(this->nearBorder(at));
    }
};

template <class P>
__device__ void markGlobal(const HardwareSampler<P>& sampler)
{
    markGlobal(sampler.source);
}

/// The sampler of one item, whose texture it has.
template <class P>
struct HardwareSamplers {
    ItemSamplers<ItemViews<const P>, LinearFilter> exact;
    cudaTextureObject_t texture;

    __device__ HardwareSampler<P> forItem(int item) const { return {exact.forItem(item), texture}; }
};

} // namespace cv::xcuda::core
