#include "gather/gather_job.hpp"
#include "gather/texture_job.hpp"
#include "gather/volume_job.hpp"
#include "runtime/bands.hpp"
#include "runtime/each_point.hpp"

#include <array>

namespace cv::xcuda::core {

namespace {

/// The positions of the pixels of row `y` from `left` to `right`, which lie in one patch.
using PositionRun = std::array<Position, patchSide>;
using RunVisitor = std::function<void(int left, int right, int y, const PositionRun& positions)>;

/// Visits an item a run at a time, so that no sampler is compiled once for each mapping.
void forEachRun(const Execution& on, const AnyMapping& mapping, const Patch& first, const RunVisitor& visit)
{
    const int width = first.resultSize[0];
    forEachBand(on, width, first.resultSize[1], [&](int top, int bottom) {
        PositionRun positions{};
        Patch patch = first;
        InPatch<AnyMapping> current{};
        for (int y = top; y < bottom; ++y) {
            patch.top = y & -patchSide;
            for (patch.left = 0; patch.left < width; patch.left += patchSide) {
                const int right = std::min(patch.left + patchSide, width);
                current.set(mapping, patch);
                current.held.visit([&](const auto& inPatch) {
                    for (int x = patch.left; x < right; ++x)
                        positions[x - patch.left] = inPatch(x, y);
                });
                visit(patch.left, right, y, positions);
            }
        }
    });
}

template <class Sampler>
void gatherItem(const Execution& on, const AnyMapping& mapping, int item, const Sampler& sampler,
                const ImageFinish& finish)
{
    using P = typename Sampler::Value;
    forEachRun(on, mapping, patchAt(item, 0, 0, finish.size, sampler),
               [&](int left, int right, int y, const PositionRun& positions) {
                   std::array<P, patchSide> pixels{};
                   // Each stretch of pixels that are not left alone is stored as one.
                   for (int x = left; x < right; ++x) {
                       const int start = x;
                       for (; x < right && !sampler.leavesAlone(positions[x - left]); ++x)
                           pixels[x - start] = convertTo<typename P::Channel>(sampler(positions[x - left]));
                       storeRun(finish, start, y, pixels.data(), x - start);
                   }
               });
}

} // namespace

void runOnCpu(const GatherJob& job, Execution& on)
{
    dispatch(job, [&](const auto& samplers, const ImageFinishes& finishes) {
        forEachItem(job.dst.count(), job.group, [&](int item) {
            gatherItem(on, job.positions.mapping, item, samplers.forItem(item), finishes.forItem(item));
        });
    });
}

void runOnCpu(const TextureJob& job, Execution& on)
{
    dispatch(job, [&](const auto& sampler, const ImageFinishes& finishes) {
        gatherItem(on, job.positions.mapping, 0, sampler, finishes.forItem(0));
    });
}

void runOnCpu(const VolumeJob<AffineMapping3>& job, Execution& on)
{
    dispatch(job, EachPointOnCpu{on});
}

void runOnCpu(const VolumeJob<AnyMapping3>& job, Execution& on)
{
    dispatch(job, EachPointOnCpu{on});
}

void runOnCpu(const SliceJob& job, Execution& on)
{
    dispatch(job, EachPointOnCpu{on});
}

} // namespace cv::xcuda::core
