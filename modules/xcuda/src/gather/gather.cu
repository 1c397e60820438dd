#include "gather/gather.cuh"
#include "runtime/bands.hpp"
#include "runtime/texture_object.hpp"

namespace cv::xcuda::core {

namespace {

/// A texture's handle is fastest as a kernel's own argument, so each item has its own launch.
void gatherByTextureUnit(const GatherJob& job, Execution& on, int item)
{
    const cudaTextureObject_t texture = borrowTexture(on, job.src[item]);
    const std::vector<Slope>& all = job.positions.slopes;
    const std::vector<Slope> own = all.size() > 1 ? std::vector{all[item]} : all;
    visitDepth(job.src.depth(), [&](auto element) {
        visitPixel<decltype(element)>(job.src.channels(), [&](auto pixel) {
            using P = decltype(pixel);
            if constexpr (P::channels != 3)
                launchGather(on, {job.dst, {item}, job.src[item].step, own}, job.positions.mapping,
                             HardwareSamplers<P>{samplersOf<LinearFilter>(job.src.view<const P>(), job), texture},
                             job.dst.finishes);
        });
    });
}

} // namespace

bool takesTextureUnit(const Batch& src, const Results& dst, int item)
{
    return canBeTexture(src[item]) && (dst.finishes.conversion.applies || Images(dst[item]).arePacked());
}

void runOnGpu(const GatherJob& job, Execution& on)
{
    ItemGroup exact = job.group;
    if (job.sampling.filter.hardware) {
        exact.clear();
        forEachItem(job.dst.count(), job.group, [&](int item) {
            if (takesTextureUnit(job.src, job.dst, item))
                gatherByTextureUnit(job, on, item);
            else
                exact.push_back(item);
        });
        if (exact.empty())
            return;
    }
    dispatch(job, [&](const auto& samplers, const ImageFinishes& finishes) {
        launchGather(on, {job.dst, exact, job.src.stepBits(), job.positions.slopes}, job.positions.mapping, samplers,
                     finishes);
    });
}

} // namespace cv::xcuda::core
