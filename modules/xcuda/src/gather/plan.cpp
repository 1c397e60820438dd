#include "gather/plan.hpp"
#include "opencv2/xcudev/sample/mapping.hpp"

#include <algorithm>

namespace cv::xcuda::core {

namespace {

/// A shared-memory tile pays unless the source shrinks, or its pixels are as wide as a load. In a steep turn no two
/// loads share a line.
bool tilePays(const GatherWork& work, double ratio, Tilt tilt)
{
    const size_t bytes = work.pixel.bytes();
    if (work.taps > 2 || (work.taps == 2 && tilt == Tilt::Steep))
        return true;
    if (bytes == 4 || bytes == 8)
        return ratio < 1.3;
    if (bytes == 12 && tilt == Tilt::Flat && work.sourceSteps % wordBytes != 0)
        return false;
    return bytes < 16 && ratio < (bytes == 1 ? 2.5 : 1.8);
}

/// The room for the source of any tile of so many rows.
int sourceBytes(const GatherWork& work, int rows, Tilt tilt)
{
    constexpr double longestReach = 4096; // Too long for any tile, and short enough for an int.
    constexpr double rounding = 0.01;
    const size_t bytes = work.pixel.bytes();
    const auto side = [&](double perX, double perY) {
        const double reach = perX * (stripWidth(bytes) - 1) + perY * (rows - 1) + rounding;
        return int(reach < longestReach ? reach : longestReach) + std::max(work.taps, 2) + 1;
    };
    int most = 0;
    for (const Slope& slope : work.slopes) {
        const int step = sourceTileStep(side(slope.xPerX, slope.xPerY), bytes, tilt, int(work.sourceSteps % wordBytes));
        most = std::max(most, step * side(slope.yPerX, slope.yPerY) + wordBytes);
    }
    return most;
}

/// A tile gets shorter until there are enough, and its source fits the smaller room, which lets more blocks run. The
/// shortest may be fewer, and take the larger.
std::optional<GatherPlan> planTiles(const GatherWork& work, Tilt tilt, const Device& device)
{
    constexpr int minRows = 16;
    // Pixels of three bytes take the most instructions, so for them fewer tiles count for more than more blocks.
    const int smallerRoom = (work.pixel.bytes() == 3 ? 35 : 24) << 10;
    constexpr int largerRoom = 39 << 10;
    const int64_t across = int64_t{ceilDiv(work.result.width, stripWidth(work.pixel.bytes()))} * work.items;
    for (int rows = patchSide; rows >= minRows; rows /= 2) {
        const bool shortest = rows == minRows;
        const int wanted = device.blocks(shortest ? 15 : 31) / 4;
        if (across * ceilDiv(work.result.height, rows) < wanted && !device.forces(Kernel::Matrix))
            continue;
        if (const int bytes = sourceBytes(work, rows, tilt); bytes <= (shortest ? largerRoom : smallerRoom))
            return GatherPlan{Kernel::Matrix, rows, bytes, tilt};
    }
    return std::nullopt;
}

GatherPlan planEachThread(const GatherWork& work, const Device& device)
{
    const auto block = GatherBlock::of(work.taps, work.pixel.bytes(), work.pixel.channels, work.packed);
    const int apart = block.threads / lanes;
    const int64_t across = int64_t{ceilDiv(work.result.width, lanes)} * work.items;
    // A taller tile spreads the time that a block takes to find its item and its mapping.
    int rows = rowsToFill(across, work.result.height, 8 * apart, 4 * apart, device.blocks(16));
    // Wide pixels come two at a time, and a thread takes a second pair only if that leaves many blocks.
    if (block.pixelsInFlight == 2)
        rows = rowsToFill(across, work.result.height, rows, 2 * apart, device.blocks(38));
    return {Kernel::Gather,
            rowsToFill(across, work.result.height, rows, apart, device.blocks(block.threads > 128 ? 15 : 48) / 4)};
}

int warpWidthFor(size_t pixelBytes, Tilt tilt)
{
    if (pixelBytes <= 8)
        return tilt == Tilt::Steep ? 8 : 16;
    return tilt == Tilt::Flat ? 32 : tilt == Tilt::Slight ? 16 : 8;
}

} // namespace

Slope Slope::of(const Homography<double>& matrix, Size result)
{
    Slope steepest{};
    for (int corner = 0; corner < (isAffine(matrix) ? 1 : 4); ++corner) {
        const auto at = [&](const LinearForm<double>& form) {
            return form.perX * (corner % 2 * result.width) + form.perY * (corner < 2 ? 0 : result.height) +
                   form.constant;
        };
        const double scale = 1 / at(matrix.w);
        const auto steepen = [&](const LinearForm<double>& form, double& perX, double& perY) {
            const double position = at(form) * scale;
            perX = std::max(std::abs((form.perX - position * matrix.w.perX) * scale), perX);
            perY = std::max(std::abs((form.perY - position * matrix.w.perY) * scale), perY);
        };
        steepen(matrix.x, steepest.xPerX, steepest.xPerY);
        steepen(matrix.y, steepest.yPerX, steepest.yPerY);
    }
    return steepest;
}

Slope Slope::guessed(Size source, Size result)
{
    const double step = 0.8 * std::min(double(source.width) / result.width, double(source.height) / result.height);
    return {step, step, step, step};
}

Tilt Slope::tilt() const
{
    return 10 * yPerX < xPerX  ? Tilt::Flat
           : 2 * yPerX < xPerX ? Tilt::Slight
           : 2 * xPerX < yPerX ? Tilt::Steep
                               : Tilt::Diagonal;
}

GatherPlan planGather(const GatherWork& work, const Device& device)
{
    if (work.slopes.empty())
        return planEachThread(work, device);

    double ratio = 0;
    Tilt tilt = Tilt::Flat;
    for (const Slope& slope : work.slopes) {
        ratio = std::max(slope.ratio(), ratio);
        tilt = std::max(slope.tilt(), tilt);
    }
    if (work.packed && !device.forces(Kernel::Gather) && (device.forces(Kernel::Matrix) || tilePays(work, ratio, tilt)))
        if (const auto tiled = planTiles(work, tilt, device))
            return *tiled;
    GatherPlan plan = planEachThread(work, device);
    plan.warpWidth = warpWidthFor(work.pixel.bytes(), tilt);
    plan.prefetches = ratio < 1.2;
    return plan;
}

} // namespace cv::xcuda::core
