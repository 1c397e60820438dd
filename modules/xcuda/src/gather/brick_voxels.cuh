#pragma once

#include "gather/volume_job.hpp"

namespace cv::xcuda::core::bricks {

/// A thread's voxels: one in each slice of the brick.
class OwnVoxels {
public:
    __device__ OwnVoxels(const Index3& corner, int slices, const VoxelFinish& finish, unsigned warpWidth)
        : finish_(finish), front_(corner[2])
    {
        // A warp covers a compact patch, and each four lanes a square: that is what the texture unit filters together.
        const unsigned square = threadIdx.x / 4;
        const unsigned dx =
            threadIdx.x % 2 + square % (warpWidth / 2) * 2 + threadIdx.x / (warpWidth * cubeSide) * warpWidth;
        const unsigned dy = threadIdx.x / 2 % 2 + square / (warpWidth / 2) * 2 % cubeSide;
        x_ = corner[0] + int(dx);
        y_ = corner[1] + int(dy);
        const Index3& size = finish.target.size;
        count_ = x_ < size[0] && y_ < size[1] ? lesser(slices, size[2] - front_) : 0;
    }

    template <class Visitor>
    __device__ void forEach(const Visitor& visit) const
    {
        XCUDEV_NO_UNROLL
        for (int z = front_; z < front_ + count_; ++z)
            visit(x_, y_, z);
    }

    /// Stores `sampleAt(dx, dy, dz)`, which counts from the patch's corner.
    template <class Filter, class SampleAt>
    __device__ void fill(const SampleAt& sampleAt) const
    {
        forEach([&](int x, int y, int z) {
            finish_.store<Filter>(x, y, z, sampleAt(float(x % cubeSide), float(y % cubeSide), float(z % cubeSide)));
        });
    }

    /// The same for a result of type T that needs no scaling. A group's reads come before its writes, and so overlap.
    template <class T, int Group, class SampleAt>
    __device__ void fillAs(const SampleAt& sampleAt) const
    {
        auto* target = reinterpret_cast<uint8_t*>(&finish_.target.as<T>()(x_, y_, front_));
        auto dz = float(front_ % cubeSide);
        XCUDEV_NO_UNROLL
        for (int left = count_; left > 0; left -= Group, dz += Group) {
            Array<T, Group> results;
            XCUDEV_UNROLL
            for (int i = 0; i < Group; ++i) {
                const auto sample = sampleAt(float(x_ % cubeSide), float(y_ % cubeSide), dz + float(i));
                if constexpr (std::is_same_v<decltype(sample), const T>)
                    results[i] = sample;
                else
                    results[i] = roundRealTo<T>(sample);
            }
            XCUDEV_UNROLL
            for (int i = 0; i < Group; ++i, target += finish_.target.sliceStep)
                if (i < left)
                    *reinterpret_cast<T*>(target) = results[i];
        }
    }

    /// fillAs with the result's type, for any but CV_32S.
    template <int Group, class SampleAt>
    __device__ void fillAsTarget(const SampleAt& sampleAt) const
    {
        const auto scaled = [&](float dx, float dy, float dz) { return sampleAt(dx, dy, dz) * finish_.scale; };
        visitDepth(finish_.target.depth, [&](auto voxel) { fillAs<decltype(voxel), Group>(scaled); });
    }

private:
    const VoxelFinish& finish_;
    int x_, y_, front_, count_;
};

} // namespace cv::xcuda::core::bricks
