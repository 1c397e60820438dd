#pragma once

#include "span_scheme.hpp"
#include "volume_job.hpp"

// Work on a volume that goes along one axis at a time.

namespace cv::xcuda {

/// A linear resize. A thread walks along z and keeps two filtered slices, so it reads each once.
struct SliceWalkJob {
    xcudev::AnyVoxels src;
    VoxelFinish finish;
    Array<ResizeAxis, 3> axes;
};

template <class T>
struct SliceWalk : SliceWalkJob {
    static constexpr int run = 32;

    XCUDEV_INLINE void operator()(int x, int y, int runIndex) const
    {
        using Real = xcudev::RealFor<T>;
        const auto tapsOf = [&](int axis, int i) {
            return xcudev::LinearFilter::at(splitCoordinate<Real>(axes[axis].centre(i)));
        };
        const auto replicated = [&](int i, int j, int k) {
            const auto inside = [&](int axis, int index) { return xcudev::clampTo(index, 0, src.size[axis] - 1); };
            return src.as<const T>()(inside(0, i), inside(1, j), inside(2, k));
        };
        const auto across = tapsOf(0, x);
        const auto down = tapsOf(1, y);

        Array<Real, 2> slices{};
        int next = INT_MIN;
        const int end = xcudev::lesser((runIndex + 1) * run, axes[2].dstSize);
        XCUDEV_NO_UNROLL
        for (int z = runIndex * run; z < end; ++z) {
            const auto through = tapsOf(2, z);
            XCUDEV_NO_UNROLL
            for (next = xcudev::greater(next, through.first); next < through.first + 2; ++next)
                slices = {{slices[1], xcudev::weighSlice(replicated, across, down, next)}};
            finish.store<xcudev::LinearFilter>(
                x, y, z, xcudev::addTap(1, through.weights[0] * slices[0], through.weights[1], slices[1]));
        }
    }
};

template <class EachPoint>
void dispatch(const SliceWalkJob& job, const EachPoint& eachPoint)
{
    visitVoxelDepth(job.src.depth, [&](auto voxel) {
        using Walk = SliceWalk<decltype(voxel)>;
        const Index3& size = job.finish.target.size;
        eachPoint({{size[0], size[1], xcudev::ceilDiv(size[2], Walk::run)}}, Walk{job});
    });
}

/// Calls `visit` with the type of a voxel, or of a sum of them.
template <class Visitor>
void visitVoxelOrReal(int depth, const Visitor& visit)
{
    if (depth == CV_64F)
        visit(double{});
    else
        visitVoxelDepth(depth, visit);
}

inline int realDepthFor(int depth)
{
    return depth == CV_32S || depth == CV_64F ? CV_64F : CV_32F;
}

/// Resizes one axis with a filter that widens. An axis that keeps its size only converts the voxels.
struct SpanPassJob {
    xcudev::AnyVoxels src;
    VoxelFinish finish;
    int along;
    ResizeAxis axis;
    SpanScheme scheme;
};

template <class T>
struct SpanPass : SpanPassJob {
    XCUDEV_INLINE void operator()(int x, int y, int z) const
    {
        const auto span = scheme.span<xcudev::RealFor<T>>(axis, along == 0 ? x : along == 1 ? y : z);
        double sum = 0;
        double weights = 0;
        for (int k = 0; k < span.count; ++k) {
            const int i = span.first + k;
            const double weight = scheme.weight(span, k);
            const T voxel = src.as<const T>()(along == 0 ? i : x, along == 1 ? i : y, along == 2 ? i : z);
            sum = std::fma(weight, double(xcudev::toReal(voxel)), sum);
            weights += weight;
        }
        if (finish.target.depth == CV_64F)
            finish.target.as<double>()(x, y, z) = sum / weights;
        else
            finish.store<xcudev::LinearFilter>(x, y, z, sum / weights);
    }
};

template <class EachPoint>
void dispatch(const SpanPassJob& job, const EachPoint& eachPoint)
{
    visitVoxelOrReal(job.src.depth,
                     [&](auto voxel) { eachPoint(job.finish.target.size, SpanPass<decltype(voxel)>{job}); });
}

/// The B-spline's prefilter along z. It writes z as the innermost axis, so that three passes filter all axes, each
/// reads whole rows, and the last restores the order.
struct SplinePassJob {
    /// A voxel's effect on a coefficient falls by this factor with each step.
    static constexpr double pole = -0.26794919243112270647;

    /// The steps after which that effect no longer shows in a result.
    XCUDEV_INLINE static constexpr int reachFor(size_t realBytes) { return realBytes == sizeof(float) ? 12 : 24; }

    xcudev::AnyVoxels src, dst;
    int margin; ///< Coefficients that `dst` has before the first voxel's and after the last's.
    int borderMode;
    double borderValue;
};

/// A thread filters a run of one line, forwards and then backwards. It starts `reach` early on either side, so it
/// needs nothing from other threads and no formula for a border.
template <class T>
class SplinePass {
public:
    using Real = xcudev::RealFor<T>;
    static constexpr int reach = SplinePassJob::reachFor(sizeof(Real));
    static constexpr int run = 128 / sizeof(Real);

    explicit SplinePass(const SplinePassJob& job)
        : src_(job.src.as<const T>()), dst_(job.dst.as<Real>()), margin_(job.margin),
          borderValue_(static_cast<Real>(job.borderValue))
    {
        for (int i = -before; i < before + run; ++i)
            outside_[i + before] = xcudev::borderIndex(i < 0 ? i : src_.size[2] + i, src_.size[2], job.borderMode);
    }

    /// Lines across, runs of a line, and lines down.
    Index3 size() const { return {{src_.size[0], xcudev::ceilDiv(dst_.size[0], run), src_.size[1]}}; }
    XCUDEV_INLINE const xcudev::VolumeView<Real>& dst() const { return dst_; }

    XCUDEV_INLINE Array<Real, run> coefficients(int x, int runIndex, int y) const
    {
        constexpr auto pole = static_cast<Real>(SplinePassJob::pole);
        constexpr Real settled = 1 / (1 - pole);
        constexpr int length = reach + run + reach;
        const int first = runIndex * run - margin_ - reach;
        Array<Real, length> line;
        if (first >= 0 && first + length <= src_.size[2]) {
            const auto* address = reinterpret_cast<const uint8_t*>(&src_(x, y, first));
            XCUDEV_UNROLL
            for (int i = 0; i < length; ++i, address += src_.sliceStep)
                line[i] = xcudev::toReal(*reinterpret_cast<const T*>(address));
        } else {
            XCUDEV_UNROLL
            for (int i = 0; i < length; ++i)
                line[i] = voxel(x, y, first + i);
        }

        line[0] *= settled;
        XCUDEV_UNROLL
        for (int i = 1; i < length; ++i)
            line[i] = std::fma(pole, line[i - 1], line[i]);
        line[length - 1] *= settled;
        XCUDEV_UNROLL
        for (int i = length - 2; i >= reach; --i)
            line[i] = std::fma(pole, line[i + 1], line[i]);

        Array<Real, run> result;
        XCUDEV_UNROLL
        for (int i = 0; i < run; ++i)
            result[i] = line[reach + i] * (-6 * pole);
        return result;
    }

private:
    static constexpr int before = 2 * reach;

    XCUDEV_INLINE Real voxel(int x, int y, int z) const
    {
        const int depth = src_.size[2];
        const int slice = z >= 0 && z < depth ? z : outside_[(z < 0 ? z : z - depth) + before];
        const Real value = xcudev::toReal(src_(x, y, xcudev::greater(slice, 0)));
        return slice < 0 ? borderValue_ : value;
    }

    xcudev::VolumeView<const T> src_;
    xcudev::VolumeView<Real> dst_;
    int margin_;
    Real borderValue_;
    Array<int, 2 * before + run> outside_{}; ///< The border's slices before the first, then after the last.
};

template <class Run>
void dispatch(const SplinePassJob& job, const Run& run)
{
    visitVoxelOrReal(job.src.depth, [&](auto voxel) { run(SplinePass<decltype(voxel)>(job)); });
}

void runOnCpu(const SliceWalkJob& job);
void runOnCpu(const SpanPassJob& job);
void runOnCpu(const SplinePassJob& job);
void runOnGpu(const SliceWalkJob& job, cudaStream_t stream);
void runOnGpu(const SpanPassJob& job, cudaStream_t stream);
void runOnGpu(const SplinePassJob& job, cudaStream_t stream);

} // namespace cv::xcuda
