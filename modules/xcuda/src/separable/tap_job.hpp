#pragma once

#include "data/filter_table.hpp"
#include "data/type_dispatch.hpp"
#include "runtime/execution.hpp"
#include "separable/tap_schemes.hpp"

namespace cv::xcuda::core {

/// A resize with a fixed number of taps.
struct TapJob : ResizeJob {
    Filter filter;
};

void runOnCpu(const TapJob& job, Execution& on);
void runOnGpu(const TapJob& job, Execution& on);

template <class Weights, class T>
using FilterScheme = TapScheme<FilterPlacement<Weights>, FloatArithmetic<T>>;

template <class T>
XCUDEV_INLINE auto nearestScheme(Rule rule)
{
    return TapScheme<NearestPlacement, CopyArithmetic<T>>({{}, rule == Rule::NearestExact});
}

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

template <class T, int Taps>
XCUDEV_INLINE auto tableScheme(Filter filter)
{
    const TablePlacement<Taps> placement{{}, filter};
    if constexpr (std::is_same_v<T, uint8_t>)
        return TapScheme<InFixedPoint<TablePlacement<Taps>, ByteFilterArithmetic::weightBits>, ByteFilterArithmetic>(
            {placement});
    else
        return TapScheme<TablePlacement<Taps>, FloatArithmetic<T>>(placement);
}

template <class T, class Placement>
XCUDEV_INLINE auto pyramidScheme()
{
    if constexpr (std::is_integral_v<T>)
        return TapScheme<Placement, FixedArithmetic<T, Placement::bits>>();
    else
        return TapScheme<InFloats<Placement>, FloatArithmetic<T>>();
}

/// Calls `visit(scheme)` for elements of type T and a filter of two or more fixed taps.
XCUDEV_CALLS_EITHER
template <class T, class Visitor>
XCUDEV_INLINE void visitScheme(Filter filter, const Visitor& visit)
{
    if (filter.rule == Rule::Linear || filter.rule == Rule::Overlap)
        visit(linearScheme<T>(filter.rule == Rule::Overlap));
    else if (filter.rule == Rule::LinearExact)
        visit(exactLinearScheme<T>());
    else if (filter.radius() == 2)
        visit(tableScheme<T, 4>(filter));
    else if (filter.radius() == 3)
        visit(tableScheme<T, 6>(filter));
    else
        visit(tableScheme<T, 8>(filter));
}

/// Calls `resize(scheme)` with the job's types.
template <class Resize>
void dispatch(const TapJob& job, const Resize& resize)
{
    const Rule rule = job.filter.rule;
    if (job.filter.isNearest())
        return visitChannelSize(job.src.type().channelBytes(),
                                [&](auto element) { resize(nearestScheme<decltype(element)>(rule)); });
    visitDepth(job.src.depth(), [&](auto element) {
        using T = decltype(element);
        if (rule == Rule::PyramidDown)
            resize(pyramidScheme<T, PyramidDownPlacement>());
        else if (rule == Rule::PyramidUp)
            resize(pyramidScheme<T, PyramidUpPlacement>());
        else
            visitScheme<T>(job.filter, resize);
    });
}

} // namespace cv::xcuda::core
