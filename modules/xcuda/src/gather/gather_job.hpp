#pragma once

#include "data/finish.hpp"
#include "data/sampling.hpp"
#include "data/type_dispatch.hpp"
#include "gather/mappings.hpp"
#include "gather/plan.hpp"
#include "opencv2/xcudev/sample/sampler.hpp"
#include "runtime/execution.hpp"

namespace cv::xcuda::core {

/// Where the pixels of the results lie in their sources.
struct Positions {
    AnyMapping mapping;
    std::vector<Slope> slopes{}; ///< For a MatrixMapping.
};

/// A MatrixMapping from the host's matrices, which take results to sources: one for all items, or one for each.
Positions positionsFrom(Execution& on, const std::vector<Homography<double>>& matrices, const Images& results);

/// The same from numbers on the GPU, which a small kernel prepares.
Positions positionsFrom(Execution& on, const NumberRows& matrices, bool inverse, Size source, const Batch& results);

struct GatherJob {
    const Batch& src;
    const Results& dst;
    const Sampling<2>& sampling;
    const Positions& positions;
    ItemGroup group{};
};

void runOnCpu(const GatherJob& job, Execution& on);
void runOnGpu(const GatherJob& job, Execution& on);

/// Whether the texture unit can filter an item.
bool takesTextureUnit(const Batch& src, const Results& dst, int item);

/// One pixel of any gather.
XCUDEV_CALLS_EITHER
template <class Sampler, class Store>
XCUDEV_INLINE void gatherPixel(int x, int y, const Position& at, const Sampler& sampler, const Store& store)
{
    using P = typename Sampler::Value;
    if (!sampler.leavesAlone(at))
        store(x * P::channels, y, convertTo<typename P::Channel>(sampler(at)));
}

template <class Weights, class Sources>
ItemSamplers<Sources, Weights> samplersOf(const Sources& sources, const GatherJob& job, int firstChannel = 0)
{
    using Value = typename OfItem<Sources>::Value;
    Value borderValue{};
    for (int c = 0; c < Value::channels; ++c)
        borderValue[c] = bitCast<typename Value::Channel>(
            toDepth(job.sampling.borderValue[(firstChannel + c) % 4], job.src.depth()));
    return {sources, job.sampling.borders, borderValue};
}

/// Gathers whole pixels if it can, and otherwise one channel after another.
template <class T, class Weights, class Gather>
void dispatchLayout(const GatherJob& job, const Gather& gather)
{
    const Batch& src = job.src;
    if constexpr (sizeof(T) <= sizeof(float)) {
        if (src.arePacked() && job.dst.takePackedPixels())
            return visitPixel<T>(src.channels(), [&](auto pixel) {
                gather(samplersOf<Weights>(src.view<const decltype(pixel)>(), job), job.dst.finishes);
            });
    }
    for (int c = 0; c < src.channels(); ++c)
        gather(samplersOf<Weights>(src.channel<const T>(c), job, c), job.dst.finishes.forChannel(c));
}

/// Calls `gather(samplers, finishes)` with the job's types, once or for each channel.
template <class Gather>
void dispatch(const GatherJob& job, const Gather& gather)
{
    const Filter filter = job.sampling.filter;
    if (filter.isNearest())
        return visitChannelSize(job.src.type().channelBytes(),
                                [&](auto element) { dispatchLayout<decltype(element), NearestFilter>(job, gather); });
    filter.visit<use::warp, Rule::Linear, Rule::Taps>([&](auto weights) {
        visitDepth(job.src.depth(),
                   [&](auto element) { dispatchLayout<decltype(element), decltype(weights)>(job, gather); });
    });
}

} // namespace cv::xcuda::core
