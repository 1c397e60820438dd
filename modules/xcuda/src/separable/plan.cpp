#include "separable/plan.hpp"
#include "runtime/bands.hpp"
#include "separable/banded_plan.hpp"

namespace cv::xcuda::core {

namespace {

/// A shared-memory tile pays where it spares loads: for narrow pixels, and for those that several taps share.
bool walkPays(int taps, size_t pixelBytes, double ratio)
{
    if (taps > 2)
        return true;
    if (pixelBytes <= 2)
        return ratio < 1.25;
    if (pixelBytes <= 6)
        return ratio < (taps == 1 ? 0.6 : 0.85);
    if (pixelBytes == 12)
        return ratio < (taps == 1 ? 0.7 : 1.2);
    return pixelBytes <= 8 && taps == 2 && ratio < 0.55;
}

walk::Columns columnsFor(const ResizeWork& work, int taps, bool takesQuads)
{
    using walk::Columns;
    // Up to it, neighbours' positions lie at most one source pixel apart, however they are rounded to floats.
    constexpr double upscale = 0.75;
    constexpr double tooWideForFour = 1.75;
    const double ratio = work.envelope.x.ratio;
    const size_t bytes = work.type.channelBytes();
    const auto can = [&](Columns columns) {
        return isCompiled(columns, taps, bytes, takesQuads) &&
               (!areSideBySide(columns) ||
                (work.plain && work.resultBits % (countOf(columns, taps, bytes) * bytes) == 0));
    };
    if (can(Columns::Quads) && ratio <= upscale && work.type.channels <= 4 && work.sourceSteps % 4 == 0)
        return Columns::Quads;
    if (can(Columns::TwoWords) && ratio <= upscale)
        return Columns::TwoWords;
    if (can(Columns::OneWord))
        return Columns::OneWord;
    return can(Columns::FourApart) && ratio < tooWideForFour ? Columns::FourApart : Columns::FewApart;
}

/// The most source pixels that `count` neighbours in the result can read, those of the border included.
int sourcePixels(const ResizeAxis& axis, int count, int taps)
{
    constexpr int slack = 2; // One for the fraction, and one for positions that are rounded to floats.
    return static_cast<int>(
        std::min(std::ceil((count - 1) * axis.ratio) + taps + slack, double(axis.srcSize + 2 * taps + slack)));
}

/// None if the source of even a few rows is too large for a tile.
std::optional<TapPlan> planWalk(const ResizeWork& work, int taps, bool takesQuads, const Device& device)
{
    // More rows spread a thread's set-up; a smaller tile lets more blocks run.
    constexpr int minRows = 2, maxRows = 64;
    constexpr size_t limit = 20000;

    const ResizeAxes& axes = work.envelope;
    const walk::Columns columns = columnsFor(work, taps, takesQuads);
    const int width = lanes * countOf(columns, taps, work.type.channelBytes());
    const int pixels = sourcePixels(axes.x, ceilDiv(width - 1, work.type.channels) + 1, taps);
    const int step = mirrorTileStep(int(std::min(pixels * work.type.bytes(), limit)));
    const auto tileBytes = [&](int rows) {
        return (step + work.sourceSteps % wordBytes) * sourcePixels(axes.y, walk::warps * rows, taps) + wordBytes;
    };

    // With weights to find, it pays to have no more blocks than run at once.
    const int wanted = device.blocks(columns == walk::Columns::Quads ? residentBlocks(columns, taps, 1)
                                     : taps == 1                     ? 16
                                                                     : 8);
    const int across = ceilDiv(axes.x.dstSize * work.type.channels, width);
    int rows =
        clampTo(ceilDiv(axes.y.dstSize, walk::warps * std::max(wanted / across / work.items, 1)), minRows, maxRows);
    while (rows > minRows && tileBytes(rows) > limit)
        rows = rows * 3 / 4;
    if (tileBytes(rows) > limit)
        return std::nullopt;
    return TapPlan{Kernel::Walk, rows, columns, step, tileBytes(rows)};
}

TapPlan planSparse(const ResizeWork& work, int taps, const Device& device)
{
    const ResizeAxes& axes = work.envelope;
    TapPlan plan{Kernel::Sparse, 0};
    plan.channels = work.packed && sparse::takesPixels(taps, work.type.channelBytes()) ? work.type.channels : 1;
    const size_t bytes = plan.channels * work.type.channelBytes();
    const int across = ceilDiv(axes.x.dstSize * (work.type.channels / plan.channels), sparse::threads);
    plan.rows = rowsToFill(int64_t{across} * work.items, axes.y.dstSize, sparse::maxRows / (bytes <= 4 ? 1 : 2),
                           sparse::rowsInFlight(taps, bytes, plan.channels), device.blocks(11));
    // A block's threads prefetch a line each, which covers its source if that is narrow.
    plan.prefetches = taps == 2 && bytes <= 6 && axes.x.ratio < (bytes <= 3 ? 2.5 : 1.75);
    return plan;
}

/// Matrix instructions make taps almost free, but a block of the banded passes takes longer to start.
bool bandsPay(const ResizeWork& work, Filter filter, const Device& device)
{
    constexpr double leastTapsEach = 5e4; // For a multiprocessor.
    const auto& [x, y] = work.envelope;
    const int channels = work.type.channels;
    const int taps = filter.rule == Rule::Taps ? 2 * filter.radius() : filter.rule == Rule::PyramidDown ? 5 : 3;
    const double values = double(work.items) * channels * x.dstSize * (std::max(y.srcSize, y.dstSize) + y.dstSize);
    const bool shrinksMildly = x.ratio >= 1.4 && x.ratio <= 2.5;
    const bool winsOnColour = taps > 6 || (taps == 6 ? x.ratio > 1 : shrinksMildly);
    const bool wins = channels == 1 ? taps >= 6 && shrinksMildly : (channels == 3 || channels == 4) && winsOnColour;
    return work.type.depth == Depth::U8 && wins && values * taps >= leastTapsEach * device.multiprocessors;
}

} // namespace

ResizeWork ResizeWork::of(const ResizeJob& job, bool plain)
{
    ResizeWork work{job.src.type(), {}, 0};
    work.plain = plain;
    work.packed = job.src.arePacked() && (!plain || job.dst.arePacked());
    const auto widen = [](ResizeAxis& envelope, const ResizeAxis& axis) {
        envelope.srcSize = std::max(envelope.srcSize, axis.srcSize);
        envelope.dstSize = std::max(envelope.dstSize, axis.dstSize);
        envelope.ratio = std::max(envelope.ratio, axis.ratio);
    };
    forEachItem(job.src.count(), job.group, [&](int item) {
        const Image result = job.dst[item];
        widen(work.envelope.x, job.axesOf(item).x);
        widen(work.envelope.y, job.axesOf(item).y);
        work.sourceSteps |= job.src[item].step;
        work.resultBits |= reinterpret_cast<uintptr_t>(result.data) | result.step | result.rowBytes();
        ++work.items;
    });
    return work;
}

TapPlan planTaps(const ResizeWork& work, int taps, bool takesQuads, const Device& device)
{
    if (device.forces(Kernel::Walk) ||
        (!device.forces(Kernel::Sparse) && walkPays(taps, work.type.bytes(), work.envelope.y.ratio)))
        if (const auto plan = planWalk(work, taps, takesQuads, device))
            return *plan;
    return planSparse(work, taps, device);
}

bool takesBands(const ResizeWork& work, Filter filter, const Device& device)
{
    if (!tapsSuitBands({work.envelope, filter, {}}, work.type.depth) || device.forces(Kernel::Walk) ||
        device.forces(Kernel::Sparse))
        return false;
    return device.forcesBands() || bandsPay(work, filter, device);
}

} // namespace cv::xcuda::core
