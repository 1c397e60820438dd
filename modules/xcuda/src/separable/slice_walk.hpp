#pragma once

#include "data/resize_axis.hpp"
#include "data/voxel_finish.hpp"
#include "runtime/execution.hpp"

namespace cv::xcuda::core {

/// A linear resize. A thread walks along z and keeps two filtered slices, so it reads each once.
struct SliceWalkJob {
    AnyVoxels src;
    VoxelFinish finish;
    Array<ResizeAxis, 3> axes;
};

template <class T>
struct SliceWalk : SliceWalkJob {
    using Real = RealFor<T>;
    struct alignas(16) Linear : Taps<2, Real> {};
    static constexpr int run = 32; ///< The most slices of a walk. A short one keeps those that it reads in the cache.
    static constexpr int inFlight = 4;

    XCUDEV_INLINE Linear tapsOf(int axis, int i) const
    {
        return {LinearFilter::at(splitCoordinate<Real>(axes[axis].centre(i)))};
    }

    /// Entry `i` of the list that `walk` takes. Entry `count` ends it.
    XCUDEV_INLINE Linear entry(int front, int i, int count) const
    {
        return i < count ? tapsOf(2, front + i) : Linear{{INT_MAX, {}}};
    }

    /// The four voxels of any slice that a column of the result reads.
    class Column {
    public:
        using Quad = Array<T, 4>;

        XCUDEV_INLINE Column(const SliceWalk& walk, int x, int y)
            : src_(walk.src.template as<const T>()), across_(walk.tapsOf(0, x)), down_(walk.tapsOf(1, y))
        {
            XCUDEV_UNROLL
            for (int i = 0; i < 4; ++i) {
                corners_[i] = reinterpret_cast<const uint8_t*>(
                    &src_(inside(0, across_.first + i % 2), inside(1, down_.first + i / 2), 0));
                pin(corners_[i]);
                pin(i < 2 ? across_.weights[i] : down_.weights[i - 2]);
            }
        }

        XCUDEV_INLINE Quad load(int slice) const
        {
            size_t offset = unsigned(inside(2, slice)) * src_.sliceStep;
            pin(offset);
            Quad quad;
            XCUDEV_UNROLL
            for (int i = 0; i < 4; ++i)
                quad[i] = *reinterpret_cast<const T*>(inGlobalMemory(corners_[i]) + offset);
            return quad;
        }

        XCUDEV_INLINE Real weigh(const Quad& quad) const
        {
            return weighSlice([&](int i, int j, int /*k*/) { return quad[2 * j + i]; },
                              Taps<2, Real>{0, across_.weights}, Taps<2, Real>{0, down_.weights}, 0);
        }

    private:
        XCUDEV_INLINE int inside(int axis, int index) const { return clampTo(index, 0, src_.size[axis] - 1); }

        VolumeView<const T> src_;
        Linear across_, down_;
        Array<const uint8_t*, 4> corners_; ///< In the first slice.
    };

    /// Makes a column of `count` voxels from slice `front` on, whose taps along z are `through`.
    XCUDEV_INLINE void walk(int x, int y, int front, const Linear* through, int count) const
    {
        return finish.copies ? walkAs<true>(x, y, front, through, count) : walkAs<false>(x, y, front, through, count);
    }

private:
    template <bool Copies>
    XCUDEV_INLINE void walkAs(int x, int y, int front, const Linear* through, int count) const
    {
        const Column column(*this, x, y);
        auto* target = reinterpret_cast<uint8_t*>(&finish.target.as<T>()(x, y, front));
        Array<Real, 2> slices{};
        int next = INT_MIN;
        Linear upcoming = through[0];
        for (int i = 0; i < count;) {
            // Several slices are in flight together, without those that a steep shrink skips.
            next = greater(next, upcoming.first);
            const int last = through[axes[2].ratio <= 2 ? count - 1 : i].first + 1;
            Array<typename Column::Quad, inFlight> quads;
            XCUDEV_UNROLL
            for (int k = 0; k < inFlight; ++k)
                quads[k] = column.load(lesser(next + k, last));
            XCUDEV_UNROLL
            for (int k = 0; k < inFlight; ++k) {
                if (next > last)
                    break;
                slices = {{slices[1], column.weigh(quads[k])}};
                XCUDEV_NO_UNROLL
                for (; upcoming.first < next; upcoming = through[++i], target += finish.target.sliceStep) {
                    const Real nearer = addTap<T, Real>(0, 0, upcoming.weights[0], slices[0]);
                    const Real value = addTap<T>(1, nearer, upcoming.weights[1], slices[1]);
                    if constexpr (Copies)
                        *reinterpret_cast<T*>(target) = roundRealTo<T>(value);
                    else
                        finish.store<LinearFilter>(x, y, front + i, value);
                }
                ++next;
            }
        }
    }
};

template <class Run>
void dispatch(const SliceWalkJob& job, const Run& run)
{
    visitDepth<int32_t>(job.src.depth, [&](auto voxel) { run(SliceWalk<decltype(voxel)>{job}); });
}

void runOnCpu(const SliceWalkJob& job, Execution& on);
void runOnGpu(const SliceWalkJob& job, Execution& on);

} // namespace cv::xcuda::core
