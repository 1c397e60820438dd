#include "blob/launches.hpp"
#include "separable/plan.hpp"
#include "separable/separable.hpp"

namespace cv::xcuda::core {
namespace {

constexpr std::array<Summation, 5> allSummations{Summation::PillowBytes, Summation::TapBytes, Summation::AreaBytes,
                                                 Summation::Floats, Summation::Doubles};

/// Whether OpenCV's rules may turn a linear filter into INTER_AREA, as ResizeMethod has them.
bool mayHalveByArea(const BlobJob& job)
{
    const bool linear = job.filter.rule == Rule::Linear || job.filter.rule == Rule::LinearExact;
    const bool byFactor = job.fitting.mode == DNN_PMODE_CROP_CENTER && job.fitting.rounding == SizeRounding::Dnn;
    return linear && isIntegerDepth(job.type.depth) && (byFactor || job.type.channels == 2 || job.type.channels > 4);
}

/// The summations that boxes of any size may need. The direct kernel makes all others.
unsigned possibleSummations(const BlobJob& job)
{
    const bool bytes = job.type.depth == Depth::U8;
    const Rule rule = job.filter.rule;
    const unsigned floats = bitOf(Summation::Floats), doubles = bitOf(Summation::Doubles);
    if (rule == Rule::Widening)
        return bytes ? bitOf(Summation::PillowBytes) : floats | doubles;
    if (job.filter.byAlpha)
        return rule == Rule::Area ? floats | doubles : floats;
    if (rule == Rule::Area || mayHalveByArea(job))
        return (bytes ? bitOf(Summation::AreaBytes) : floats) | doubles;
    return 0;
}

/// Each launch that may have work is made, and its blocks look whether their item is theirs.
void runUnknown(Execution& on, BlobJob& job)
{
    job.summations = possibleSummations(job);
    const Area likely{0, 0, std::min(2 * job.target.width, job.firstFrame.width),
                      std::min(2 * job.target.height, job.firstFrame.height)};
    for (const Summation summation : allSummations)
        if ((job.summations & bitOf(summation)) != 0)
            on.run(BandedJob<BlobJob>{job, {summation, job.count, {}, {job.resizeOf(job.firstFrame, likely)}, true}});
    if (job.filter.rule != Rule::Widening)
        on.run(job);
}

/// Whether the kernel that would write the blob is as fast on fixed taps as that of `resize`.
bool fusesWell(const BlobJob& job, const ResizeMethod& method, const Device& device)
{
    constexpr double upscale = 0.75, mildShrink = 2.5;
    const auto [depth, channels] = job.type;
    const Rule rule = method.filter.rule;
    const bool isColour = channels == 3 || channels == 4;
    const bool isLinear = rule == Rule::Linear || rule == Rule::Overlap;
    if (method.filter.isNearest())
        return isColour && depth != Depth::S16 && depth != Depth::F16;
    if (depth != Depth::U8)
        return isColour && isLinear && depth == Depth::F32;
    if (isLinear)
        return channels != 3 || method.y.ratio > upscale;
    return (rule == Rule::Taps && channels == 1 && method.x.ratio <= mildShrink) ||
           takesBands({job.type, method, job.count}, method.filter, device);
}

/// Whether the kernels of `resize` can take the items, and gain more than a further pass costs.
bool resizingFirstPays(const BlobJob& job, const std::vector<ItemResize>& resizes, const Device& device)
{
    constexpr double leastTapsEach = 4e4; // For a multiprocessor.
    constexpr double tapsPerSize = 1.5e5; // What the host takes to plan one.
    constexpr double mostUnused = 2;
    double pixels = 0, slowPixels = 0;
    for (const auto& [method, box, placed, frame, result] : resizes) {
        if (placed.width == 0 || !method.hasFixedTaps() || !box.liesIn(frame.width, frame.height) ||
            placed.width > mostUnused * result.width || placed.height > mostUnused * result.height ||
            double(placed.width) * job.type.channels > maxSide)
            return false;
        pixels += double(placed.width) * placed.height;
        slowPixels += method.copies() || fusesWell(job, method, device) ? 0 : double(placed.width) * placed.height;
    }
    const int taps = job.filter.isNearest() ? 1 : job.filter.rule == Rule::Taps ? 2 * job.filter.radius() : 2;
    const double values = pixels * job.type.channels * job.count / double(resizes.size());
    return device.forces(Kernel::Walk) ||
           (2 * slowPixels > pixels && values * (taps * taps + 2) >= leastTapsEach * device.multiprocessors +
                                                                         tapsPerSize * double(resizes.size()));
}

/// The boxes of the items, as images.
Images cutOut(const Images& frames, const BandedWork& work)
{
    std::vector<Image> parts(work.count);
    for (int item = 0; item < work.count; ++item) {
        const Image frame = frames[item];
        const Area box = work.resizeOf(item).box;
        parts[item] = {frame.data + box.y * frame.step + box.x * frame.type.bytes(),
                       frame.step,
                       {box.width, box.height},
                       frame.type};
    }
    return Images(std::move(parts));
}

/// Runs the items if all keep their size and lie within their frames.
bool runIfCopies(Execution& on, const BlobJob& job, const std::vector<ItemResize>& resizes)
{
    BlobCopy copy{job, false, {}};
    for (const auto& [method, box, placed, frame, result] : resizes) {
        if (!method.copies() || !box.liesIn(frame.width, frame.height))
            return false;
        copy.places.push_back({box.x, box.y, placed});
    }
    runOnGpu(copy, on);
    return true;
}

/// Resizes into scratch, and copies that to the blob.
void resizeThenCopy(Execution& on, BlobJob& job, const Images& frames, const BandedWork& work)
{
    BlobCopy copy{job, true, {}};
    std::vector<ResizeAxes> axes;
    Size largest;
    for (const ItemResize& resize : work.resizes) {
        axes.push_back(resize.method);
        copy.places.push_back({0, 0, resize.placed});
        largest = {std::max(largest.width, resize.placed.width), std::max(largest.height, resize.placed.height)};
    }

    const size_t step = alignUp(largest.width * job.type.bytes(), wordBytes);
    job.frameStep = step * largest.height;
    uint8_t* const scratch = on.constantBytes(job.frameStep * job.count);
    std::vector<Image> resized(axes.size());
    for (size_t item = 0; item < resized.size(); ++item)
        resized[item] = {scratch + item * job.frameStep, step, {axes[item].x.dstSize, axes[item].y.dstSize}, job.type};
    Results results{
        on.batch(resized.size() == 1 ? Images(resized[0], job.count, job.frameStep) : Images(std::move(resized))), {}};
    results.finishes = ImageFinishes::of(job.type, results);
    resizeItems(on, on.batch(job.kind == BlobItems::Images ? frames : cutOut(frames, work)), results, std::move(axes),
                job.filter);

    job.firstFrame = {scratch, step, largest.width, largest.height};
    job.areListed = job.areInMemory = false;
    runOnGpu(copy, on);
}

} // namespace

void runResizes(Execution& on, BlobJob& job, const Images& frames, bool areAlike, const KnownResize& resizeOf)
{
    // The direct kernel suits linear bytes of most sizes, which spares the host looking at each.
    const bool isByteLinear = job.type.depth == Depth::U8 && job.filter.rule == Rule::Linear;
    if (!resizeOf || (!areAlike && isByteLinear && possibleSummations(job) == 0))
        return runUnknown(on, job);

    BandedWork work{{}, job.count, {}, std::vector<ItemResize>(areAlike ? 1 : job.count)};
    for (int item = 0; item < int(work.resizes.size()); ++item)
        work.resizes[item] = resizeOf(item);
    if (on.onGpu() && job.target.hasShortSteps() && !on.device().forcesBands()) {
        if (runIfCopies(on, job, work.resizes))
            return;
        if (!job.nv12 && resizingFirstPays(job, work.resizes, on.device()))
            return resizeThenCopy(on, job, frames, work);
    }

    std::array<ItemGroup, allSummations.size()> groups;
    bool hasDirect = false;
    for (int item = 0; item < int(work.resizes.size()); ++item) {
        const ResizeMethod& method = work.resizes[item].method;
        if (job.wantsBands(method))
            groups.at(size_t(summationFor(method, job.type.depth))).push_back(item);
        else
            hasDirect = true;
    }
    for (const Summation summation : allSummations) {
        const ItemGroup& group = groups.at(size_t(summation));
        if (group.empty())
            continue;
        job.summations |= bitOf(summation);
        work.summation = summation;
        work.group = group.size() == work.resizes.size() ? ItemGroup() : group;
        runBoxesOrBands(on, job, work);
    }
    if (hasDirect)
        on.run(job);
}

} // namespace cv::xcuda::core
