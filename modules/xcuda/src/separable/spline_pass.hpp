#pragma once

#include "data/voxel_finish.hpp"
#include "opencv2/xcudev/sample/spline_border.hpp"
#include "runtime/execution.hpp"

namespace cv::xcuda::core {

/// The B-spline's prefilter along z. It writes z as the innermost axis, so that three passes filter all axes, each
/// reads whole rows, and the last restores the order.
struct SplinePassJob {
    AnyVoxels src, dst;
    int borderMode;
    double borderValue;
};

/// A thread filters a run of one line, forwards and then backwards. It starts `reach` early on either side, so it
/// needs nothing from other threads and no formula for a border.
template <class T>
class SplinePass {
public:
    using Real = RealFor<T>;
    static constexpr int reach = splineReach<Real>;
    static constexpr int run = 128 / sizeof(Real);

    explicit SplinePass(const SplinePassJob& job)
        : src_(job.src.as<const T>()), dst_(job.dst.as<Real>()), borderValue_(static_cast<Real>(job.borderValue))
    {
        for (int i = -reach; i < reach + run; ++i)
            outside_[i + reach] = borderIndex(i < 0 ? i : src_.size[2] + i, src_.size[2], job.borderMode);
    }

    /// Lines across, runs of a line, and lines down.
    Index3 size() const { return {{src_.size[0], ceilDiv(dst_.size[0], run), src_.size[1]}}; }
    XCUDEV_INLINE const VolumeView<Real>& dst() const { return dst_; }

    XCUDEV_INLINE Array<Real, run> coefficients(int x, int runIndex, int y) const
    {
        constexpr int length = reach + run + reach;
        const int first = runIndex * run - reach;
        Array<Real, length> line;
        if (first >= 0 && first + length <= src_.size[2]) {
            const auto* address = reinterpret_cast<const uint8_t*>(&src_(x, y, first));
            XCUDEV_UNROLL
            for (int i = 0; i < length; ++i, address += src_.sliceStep)
                line[i] = toReal(*reinterpret_cast<const T*>(address));
        } else {
            XCUDEV_UNROLL
            for (int i = 0; i < length; ++i)
                line[i] = voxel(x, y, first + i);
        }

        line[0] *= settled;
        XCUDEV_UNROLL
        for (int i = 1; i < length; ++i)
            line[i] = filtered(line[i], line[i - 1]);
        line[length - 1] *= settled;
        XCUDEV_UNROLL
        for (int i = length - 2; i >= reach; --i)
            line[i] = filtered(line[i], line[i + 1]);

        Array<Real, run> result;
        XCUDEV_UNROLL
        for (int i = 0; i < run; ++i)
            result[i] = line[reach + i] * (-6 * pole);
        return result;
    }

private:
    static constexpr auto pole = static_cast<Real>(splinePole);
    static constexpr Real settled = 1 / (1 - pole); ///< The gain of either direction on a flat line.

    /// The filter starts afresh after a value that is not finite, so only that value's own coefficient is not.
    XCUDEV_INLINE static Real filtered(Real value, Real previous)
    {
        return std::is_integral_v<T> || std::isfinite(previous) ? std::fma(pole, previous, value) : value * settled;
    }

    XCUDEV_INLINE Real voxel(int x, int y, int z) const
    {
        const int depth = src_.size[2];
        const int slice = z >= 0 && z < depth ? z : outside_[(z < 0 ? z : z - depth) + reach];
        const Real value = toReal(src_(x, y, greater(slice, 0)));
        return slice < 0 ? borderValue_ : value;
    }

    VolumeView<const T> src_;
    VolumeView<Real> dst_;
    Real borderValue_;
    Array<int, 2 * reach + run> outside_{}; ///< The border's slices before the first, then after the last.
};

template <class Run>
void dispatch(const SplinePassJob& job, const Run& run)
{
    visitDepth<int32_t, double>(job.src.depth, [&](auto voxel) { run(SplinePass<decltype(voxel)>(job)); });
}

void runOnCpu(const SplinePassJob& job, Execution& on);
void runOnGpu(const SplinePassJob& job, Execution& on);

} // namespace cv::xcuda::core
