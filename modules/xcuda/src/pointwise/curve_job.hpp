#pragma once

#include "data/type_dispatch.hpp"
#include "opencv2/xcudev/color/curves.hpp"
#include "pointwise/transform.hpp"

namespace cv::xcuda::core {

template <class Curve>
struct CurveJob : PixelPairs {
    Curve curve;
};

/// Defined for the curves of curves.hpp.
template <class Curve>
void runOnCpu(const CurveJob<Curve>& job, Execution& on);

template <class Curve>
void runOnGpu(const CurveJob<Curve>& job, Execution& on);

/// Bytes take a table of the curve, unless the GPU is done with them before the host has made one.
inline Kernel planCurve(Depth depth, double bytes, const Device& device)
{
    constexpr int fewBytesEach = 60 << 10; // For a multiprocessor.
    const bool tablePays = bytes >= double(fewBytesEach) * device.multiprocessors && !device.forces(Kernel::Curve);
    return depth == Depth::U8 && (tablePays || device.forces(Kernel::Table)) ? Kernel::Table : Kernel::Curve;
}

/// Calls `transform(src, dst, functor)` with the job's types.
template <class Curve, class Transform>
void dispatch(const CurveJob<Curve>& job, const Transform& transform)
{
    visitDepths(job.src.depth(), job.dst.depth(), [&](auto in, auto out) {
        using In = decltype(in);
        using Out = decltype(out);
        if constexpr (!std::is_same_v<Curve, WindowCurve> || std::is_same_v<Out, uint8_t>) {
            const OnColours<Curve, Out> functor{job.curve, job.rescale()};
            const Batch& src = job.src;
            const Batch& dst = job.dst;
            if (hasAlpha(src.type()))
                transform(src.view<const Pixel<In, 4>>(), dst.view<Pixel<Out, 4>>(), functor);
            else
                transform(src.view<const Pixel<In, 1>>(), dst.view<Pixel<Out, 1>>(), functor);
        }
    });
}

} // namespace cv::xcuda::core
