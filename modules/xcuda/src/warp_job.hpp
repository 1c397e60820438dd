#pragma once

#include "image.hpp"
#include "opencv2/xcuda/resample.hpp"
#include "opencv2/xcudev/finish.hpp"
#include "opencv2/xcudev/mapping.hpp"
#include "opencv2/xcudev/sampler.hpp"
#include "texture_object.hpp"
#include "type_dispatch.hpp"

namespace cv::xcuda {

/// Two borders are decided by a position alone, and its outer taps still need one of the other five.
inline int borderOfTaps(int borderMode)
{
    return borderMode == BORDER_TRANSPARENT ? BORDER_REFLECT_101
           : borderMode == BORDER_FILL      ? BORDER_REPLICATE
                                            : borderMode;
}

/// How a warp reads its source.
struct Sampling {
    int filter; ///< INTER_NEAREST, INTER_LINEAR, INTER_CUBIC or INTER_LANCZOS4.
    bool hardware;
    int borderMode;
    xcudev::Array<uint64_t, 4> borderValue; ///< Four channels, each in the source's depth at the start of its slot.
    bool byMatrix = false;

    bool transparent() const { return borderMode == BORDER_TRANSPARENT; }
    float slack() const { return byMatrix ? xcudev::matrixRounding : 0; }
    xcudev::Transparency transparency() const { return {transparent(), slack()}; }
    xcudev::FillBorder fill() const { return {borderMode == BORDER_FILL, slack()}; }
};

template <class Mapping>
struct WarpJob {
    Image src, dst;
    Sampling sampling;
    Mapping mapping;
};

void runOnCpu(const WarpJob<xcudev::MatrixMapping>& job);
void runOnCpu(const WarpJob<xcudev::MapMapping>& job);
void runOnGpu(const WarpJob<xcudev::MatrixMapping>& job, cudaStream_t stream);
void runOnGpu(const WarpJob<xcudev::MapMapping>& job, cudaStream_t stream);

template <class Filter, class Source>
xcudev::Sampler<Source, Filter> makeSampler(const Source& source, const Sampling& sampling, int firstChannel = 0)
{
    using Value = typename Source::Value;
    Value borderValue{};
    for (int c = 0; c < Value::channels; ++c)
        borderValue[c] = xcudev::bitCast<typename Value::Channel>(sampling.borderValue[(firstChannel + c) % 4]);
    return {source, borderOfTaps(sampling.borderMode), borderValue, sampling.fill()};
}

template <class View>
xcudev::RoundingFinish<View> makeFinish(const View& target, const Sampling& sampling)
{
    return {target, sampling.transparency()};
}

template <class T, class Filter, class Job, class Warp>
void dispatchChannels(const Job& job, const Warp& warp)
{
    const Image& src = job.src;
    const Image& dst = job.dst;
    for (int c = 0; c < src.channels(); ++c)
        warp(makeSampler<Filter>(src.channel<const T>(c), job.sampling, c),
             makeFinish(dst.channel<T>(c), job.sampling));
}

/// Warps whole pixels if it can, and otherwise one channel after another.
template <class T, class Filter, class Job, class Warp>
void dispatchLayout(const Job& job, const Warp& warp)
{
    const Image& src = job.src;
    const Image& dst = job.dst;
    if constexpr (sizeof(T) <= sizeof(float)) {
        if (hasPackedPixels(src, dst)) {
            return visitPixel<T>(src.channels(), [&](auto pixel) {
                using P = decltype(pixel);
                warp(makeSampler<Filter>(src.view<const P>(), job.sampling), makeFinish(dst.view<P>(), job.sampling));
            });
        }
    }
    dispatchChannels<T, Filter>(job, warp);
}

/// Calls `warp(sampler, finish)` with the job's types, once or for each channel.
template <class Mapping, class Warp>
void dispatch(const WarpJob<Mapping>& job, const Warp& warp)
{
    if (job.sampling.filter == INTER_NEAREST) {
        return visitChannelSize(job.src.channelBytes(), [&](auto element) {
            dispatchLayout<decltype(element), xcudev::NearestFilter>(job, warp);
        });
    }
    visitDepth(job.src.depth(), [&](auto element) {
        using T = decltype(element);
        switch (job.sampling.filter) {
        case INTER_CUBIC: return dispatchLayout<T, xcudev::CubicFilter>(job, warp);
        case INTER_LANCZOS4: return dispatchLayout<T, xcudev::LanczosFilter>(job, warp);
        default: return dispatchLayout<T, xcudev::LinearFilter>(job, warp);
        }
    });
}

} // namespace cv::xcuda
