#pragma once

#include "data/voxel_finish.hpp"
#include "runtime/execution.hpp"
#include "separable/tap_placements.hpp"

namespace cv::xcuda::core {

/// A resize with fixed taps. A thread walks along z and keeps a window of filtered slices, so it reads each once.
struct SliceWalkJob {
    AnyVoxels src;
    VoxelFinish finish;
    Array<ResizeAxis, 3> axes;
    bool isSpline; ///< If so, `src` has coefficients, at least four to a row. Otherwise the filter is linear.
};

template <class T, bool IsSpline>
struct SliceWalk : SliceWalkJob {
    using Real = RealFor<T>;
    static constexpr int taps = IsSpline ? SplineFilter::taps : LinearFilter::taps;
    struct alignas(16) Placed : Taps<taps, Real> {};
    static constexpr int run =
        IsSpline ? 64 : 32; ///< The most slices of a walk. A short one keeps those that it reads in the cache.
    static constexpr int inFlight = 16 / (taps * taps);

    XCUDEV_INLINE Placed tapsOf(int axis, int i) const
    {
        if constexpr (IsSpline)
            return {SplinePlacement::at<Real>(axes[axis], i)};
        else
            return {LinearFilter::at(splitCoordinate<Real>(axes[axis].centre(i)))};
    }

    /// Entry `i` of the list that `walk` takes. Entry `count` ends it.
    XCUDEV_INLINE Placed entry(int front, int i, int count) const
    {
        return i < count ? tapsOf(2, front + i) : Placed{{INT_MAX, {}}};
    }

    /// The voxels of any slice that a column of the result reads.
    class Column {
    public:
        using Square = Array<T, taps * taps>;

        XCUDEV_INLINE Column(const SliceWalk& walk, int x, int y)
            : src_(walk.src.template as<const T>()), across_(walk.tapsOf(0, x)), down_(walk.tapsOf(1, y))
        {
            XCUDEV_UNROLL
            for (int i = 0; i < taps * taps; i += sideBySide) {
                starts_[i / sideBySide] = reinterpret_cast<const uint8_t*>(
                    &src_(inside(0, across_.first + i % taps), inside(1, down_.first + i / taps), 0));
                pin(starts_[i / sideBySide]);
            }
            XCUDEV_UNROLL
            for (int i = 0; i < taps; ++i) {
                pin(across_.weights[i]);
                pin(down_.weights[i]);
            }
        }

        XCUDEV_INLINE Square load(int slice) const
        {
            size_t offset = unsigned(inside(2, slice)) * src_.sliceStep;
            pin(offset);
            Square square;
            XCUDEV_UNROLL
            for (int i = 0; i < taps * taps; ++i)
                square[i] =
                    reinterpret_cast<const T*>(inGlobalMemory(starts_[i / sideBySide]) + offset)[i % sideBySide];
            return square;
        }

        XCUDEV_INLINE Real weigh(const Square& square) const
        {
            return weighSlice([&](int i, int j, int /*k*/) { return square[taps * j + i]; },
                              Taps<taps, Real>{0, across_.weights}, Taps<taps, Real>{0, down_.weights}, 0);
        }

    private:
        /// A spline's taps lie within the row, so they share an address.
        static constexpr int sideBySide = IsSpline ? taps : 1;

        XCUDEV_INLINE int inside(int axis, int index) const { return clampTo(index, 0, src_.size[axis] - 1); }

        VolumeView<const T> src_;
        Placed across_, down_;
        Array<const uint8_t*, taps * taps / sideBySide> starts_; ///< In the first slice.
    };

    /// Makes a column of `count` voxels from slice `front` on, whose taps along z are `through`.
    XCUDEV_INLINE void walk(int x, int y, int front, const Placed* through, int count) const
    {
        const Column column(*this, x, y);
        const auto storingAs = [&](auto voxel) {
            using Out = decltype(voxel);
            auto* target = reinterpret_cast<uint8_t*>(&finish.target.as<Out>()(x, y, front));
            walkAlong(column, through, count, [&](int /*i*/, Real value) {
                *reinterpret_cast<Out*>(target) = roundRealTo<Out>(value);
                target += finish.target.sliceStep;
            });
        };
        if (!finish.copies)
            walkAlong(column, through, count,
                      [&](int i, Real value) { finish.store<LinearFilter>(x, y, front + i, value); });
        else if constexpr (!IsSpline)
            storingAs(T{});
        else if constexpr (std::is_same_v<T, double>)
            storingAs(int32_t{});
        else
            visitDepth(finish.target.depth, storingAs);
    }

private:
    template <class Store>
    XCUDEV_INLINE void walkAlong(const Column& column, const Placed* through, int count, const Store& store) const
    {
        Array<Real, taps> slices{};
        int next = INT_MIN;
        Placed upcoming = through[0];
        for (int i = 0; i < count;) {
            // Several slices are in flight together, without those that a steep shrink skips.
            next = greater(next, upcoming.first);
            const int last = inFlight == 1 ? next : through[axes[2].ratio <= taps ? count - 1 : i].first + taps - 1;
            Array<typename Column::Square, inFlight> squares;
            XCUDEV_UNROLL
            for (int k = 0; k < inFlight; ++k)
                squares[k] = column.load(lesser(next + k, last));
            XCUDEV_UNROLL
            for (int k = 0; k < inFlight; ++k) {
                if (next > last)
                    break;
                XCUDEV_UNROLL
                for (int j = 0; j < taps; ++j)
                    slices[j] = j + 1 < taps ? slices[j + 1] : column.weigh(squares[k]);
                XCUDEV_NO_UNROLL
                for (; upcoming.first <= next - (taps - 1); upcoming = through[++i]) {
                    Real value = 0;
                    XCUDEV_UNROLL
                    for (int j = 0; j < taps; ++j)
                        value = addTap<T>(j, value, upcoming.weights[j], slices[j]);
                    store(i, value);
                }
                ++next;
            }
        }
    }
};

template <class Run>
void dispatch(const SliceWalkJob& job, const Run& run)
{
    if (job.isSpline)
        visitAmong<float, double>(job.src.depth, [&](auto real) { run(SliceWalk<decltype(real), true>{job}); });
    else
        visitDepth<int32_t>(job.src.depth, [&](auto voxel) { run(SliceWalk<decltype(voxel), false>{job}); });
}

void runOnCpu(const SliceWalkJob& job, Execution& on);
void runOnGpu(const SliceWalkJob& job, Execution& on);

} // namespace cv::xcuda::core
