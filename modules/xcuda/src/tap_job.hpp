#pragma once

#include "resize_plan.hpp"
#include "tap_schemes.hpp"
#include "type_dispatch.hpp"

namespace cv::xcuda {

/// A resize with a fixed number of taps.
struct TapJob : ResizeImages {
    TapMethod method;
};

void runOnCpu(const TapJob& job);
void runOnGpu(const TapJob& job, cudaStream_t stream);

template <class T>
XCUDEV_INLINE auto linearScheme(bool byOverlap)
{
    if constexpr (std::is_same_v<T, uint8_t>)
        return TapScheme<ByteLinearPlacement, ByteLinearArithmetic>({{{}, byOverlap}});
    else
        return TapScheme<LinearPlacement<double>, FloatArithmetic<T>>({{}, byOverlap});
}

template <class T>
XCUDEV_INLINE auto exactLinearScheme()
{
    constexpr int bits = 8 * sizeof(T);
    if constexpr (std::is_integral_v<T>)
        return TapScheme<ExactLinearPlacement<bits>, FixedArithmetic<T, bits>>();
    else
        return linearScheme<T>(false);
}

template <class T, class Placement>
auto pyramidScheme()
{
    if constexpr (std::is_integral_v<T>)
        return TapScheme<Placement, FixedArithmetic<T, Placement::bits>>();
    else
        return TapScheme<InFloats<Placement>, FloatArithmetic<T>>();
}

/// Calls `resize(scheme, resizing)` with the job's types.
template <class Resize>
void dispatch(const TapJob& job, const Resize& resize)
{
    if (job.method == TapMethod::Nearest || job.method == TapMethod::NearestExact) {
        return visitChannelSize(job.src.channelBytes(), [&](auto element) {
            using T = decltype(element);
            resize(TapScheme<NearestPlacement, CopyArithmetic<T>>({{}, job.method == TapMethod::NearestExact}),
                   job.as<T>());
        });
    }
    visitDepth(job.src.depth(), [&](auto element) {
        using T = decltype(element);
        const auto with = [&](const auto& scheme) { resize(scheme, job.as<T>()); };
        switch (job.method) {
        case TapMethod::LinearExact: return with(exactLinearScheme<T>());
        case TapMethod::Cubic: return with(TapScheme<FilterPlacement<xcudev::CubicFilter>, FloatArithmetic<T>>());
        case TapMethod::Lanczos: return with(TapScheme<FilterPlacement<xcudev::LanczosFilter>, FloatArithmetic<T>>());
        case TapMethod::PyramidDown: return with(pyramidScheme<T, PyramidDownPlacement>());
        case TapMethod::PyramidUp: return with(pyramidScheme<T, PyramidUpPlacement>());
        default: return with(linearScheme<T>(job.method == TapMethod::Overlap));
        }
    });
}

} // namespace cv::xcuda
