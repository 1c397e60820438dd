#include "separable/banded_plan.hpp"
#include "runtime/bands.hpp"

namespace cv::xcuda::core {
namespace {

// Costs count the values that a block moves or makes.
constexpr double blockCost = 8000;
constexpr double streamCost = 12000; ///< What a block that streams takes beside its share of these.
constexpr double rowCost = 48;
constexpr double launchCost = 30000;

constexpr int widestRegion = 128, tallestRegion = 256, tallestStream = 320;

constexpr int fewestBlocks = 2;

int blocksOf(const Device& device)
{
    constexpr int wantedKilobytes = 224 / bandedBlocks;
    return clampTo((device.sharedKilobytes + wantedKilobytes / 2) / wantedKilobytes, fewestBlocks, bandedBlocks);
}

int budgetOf(const Device& device, int blocks)
{
    constexpr int besideKilobytes = 2;
    return (device.sharedKilobytes / blocks - besideKilobytes) << 10;
}

Size dividedSize(const BandedItem& item)
{
    return {item.divided(alongX).size(), item.divided(alongY).size()};
}

/// If the device has room for further rows of blocks, those fill the padding, so that it holds up no region. Otherwise
/// the regions' own blocks do.
void layOutBlocks(BandedLaunch& launch, double roomForEach)
{
    constexpr int widestShare = 256, usualShare = 64;
    const BandedItem& item = launch.layout.item;
    const auto [width, height] = dividedSize(item);
    auto& [across, down] = launch.blocks;
    across = ceilDiv(width, launch.region[alongX]);
    down = ceilDiv(height, launch.region[alongY]);
    if (item.window[alongX].size() == item.size[alongX] && item.window[alongY].size() == item.size[alongY])
        return;

    across = std::max(across, ceilDiv(item.size[alongX], widestShare));
    int sharingRows = ceilDiv(item.size[alongY], usualShare);
    if (double(across) * (down + sharingRows) <= roomForEach)
        launch.firstSharingRow = down;
    else
        sharingRows = std::max(down, ceilDiv(item.size[alongY], widestShare));
    down = launch.firstSharingRow + sharingRows;
    launch.share = {
        {roundUp(ceilDiv(item.size[alongX], across), groupResults), ceilDiv(item.size[alongY], sharingRows)}};
}

struct Regions {
    PerAxis<int> size;
    int budget;
    double time; ///< In the costs of one block.
};

class Planner {
public:
    Planner(const BandedWork& work, NumberSizes sizes, const BandedItems& items, const Device& device)
        : work_(work), sizes_(sizes), channels_(std::min(items.type.channels, sizes.mostChannels())),
          channelParts_(ceilDiv(items.type.channels, channels_)),
          pixelsStream_(items.canStream(work.summation) && !device.forces(Kernel::Tiles)), device_(device),
          budget_(budgetOf(device, blocksOf(device))), resident_(device.blocks(blocksOf(device)))
    {
    }

    void planAlike(const ItemResize& resize, const ItemGroup& group, std::vector<BandedStep>& steps) const
    {
        const BandedItem item = BandedItem::of(resize, work_.summation, pixelsStream_);
        const double items = group.empty() ? work_.count : double(group.size());
        const Regions fused = fusedRegionsFor(item, items);
        if (!item.isEmpty() && !item.copies && !device_.forces(Kernel::Stream) && !device_.forces(Kernel::Tiles) &&
            (fused.time > launchCost || device_.forces(Kernel::SplitPasses))) {
            const Regions first = regionsFor(item, Passes::First, items);
            const Regions second = regionsFor(item, Passes::Second, items);
            const bool pays = first.time + second.time + launchCost < fused.time;
            if ((pays || device_.forces(Kernel::SplitPasses)) && scratchOf(item).second < INT_MAX) {
                steps.push_back({group, alike(resize, item, Passes::First, first)});
                steps.push_back({group, alike(resize, item, Passes::Second, second)});
                return;
            }
        }
        steps.push_back({group, alike(resize, item, Passes::Both, fused)});
    }

    /// The regions suit the mean item, and are many, so that the blocks of larger ones do not end long after its own.
    /// There is room for the largest to stream.
    BandedStep planMixed(const ItemResize& mean, const ItemResize& largest, const ItemGroup& group) const
    {
        const double waves = work_.isGuess ? 1.5 : 4;
        const double items = group.empty() ? work_.count : double(group.size());
        const auto asStream = [&](const ItemResize& resize) {
            BandedItem item = BandedItem::of(resize, work_.summation);
            item.mayStream = pixelsStream_;
            return streamRegionsFor(item, items / waves);
        };
        const std::optional<Regions> usual = asStream(mean), roomiest = asStream(largest);
        BandedLaunch launch{};
        launch.region =
            (usual ? *usual : regionsFor(BandedItem::of(mean, work_.summation), Passes::Both, items / waves)).size;
        launch.budget = !usual || !sizes_.areIntegers() ? budget_
                        : roomiest                      ? roomiest->budget
                                                        : budgetOf(device_, fewestBlocks);
        launch.share = launch.region;
        launch.mayStream = pixelsStream_;
        return {group, launch};
    }

    /// An item takes launches of its own if it would hold up the others, as a photograph among icons, or if its regions
    /// would all read the same pixels, as in a row that becomes a column.
    void planList(std::vector<BandedStep>& steps) const
    {
        const auto readOf = [](const ItemResize& resize) {
            const Area read = resize.box.clippedTo(resize.frame.width, resize.frame.height);
            return Size{std::max(read.width, 0), std::max(read.height, 0)};
        };
        const auto areaOf = [](int width, int height) { return double(width) * height; };
        double pixels = 0;
        forEachItem(work_.count, work_.group, [&](int item) {
            const Size read = readOf(work_.resizes[item]);
            pixels += areaOf(read.width, read.height);
        });
        const double mostInABlock = std::max(pixels / resident_, 4 * launchCost / channels_);

        ItemGroup others;
        forEachItem(work_.count, work_.group, [&](int item) {
            constexpr int usualSide = 32, mostRereads = 8;
            const ItemResize& resize = work_.resizes[item];
            const Size read = readOf(resize);
            const int across = std::max(ceilDiv(resize.placed.width, usualSide), 1),
                      down = std::max(ceilDiv(resize.placed.height, usualSide), 1);
            const double inABlock =
                areaOf(std::max(read.width / across, unitLines), std::max(read.height / down, unitLines));
            const double needed = areaOf(read.width, read.height) + areaOf(resize.placed.width, resize.placed.height);
            if (inABlock > 2 * mostInABlock ||
                inABlock * across * down > mostRereads * needed + resident_ * launchCost / channels_)
                planAlike(resize, {item}, steps);
            else
                others.push_back(item);
        });
        if (others.empty())
            return;
        const double share = 1.0 / double(others.size());
        const ItemResize mean = combined(others, [&](double sum, double ratio) { return sum + share * ratio; });
        const ItemResize largest = combined(others, [](double most, double ratio) { return std::max(most, ratio); });
        steps.push_back(planMixed(mean, largest, int(others.size()) == work_.count ? ItemGroup() : others));
    }

private:
    /// An item that stands for a group, with the largest result and with ratios that `add` has combined.
    template <class Add>
    ItemResize combined(const ItemGroup& group, const Add& add) const
    {
        ItemResize all = work_.resizes[group.front()];
        PerAxis<double> ratios{};
        for (const int item : group) {
            const ItemResize& resize = work_.resizes[item];
            ratios = {{add(ratios[alongX], resize.method.x.ratio), add(ratios[alongY], resize.method.y.ratio)}};
            all.result = {std::max(all.result.width, resize.result.width),
                          std::max(all.result.height, resize.result.height)};
        }
        const auto axisOf = [](int size, double ratio) {
            return ResizeAxis::byFactor(int(std::min<double>(size * ratio + 1, INT_MAX / 2)), size,
                                        1 / std::max(ratio, 1e-3));
        };
        all.method.x = axisOf(all.result.width, ratios[alongX]);
        all.method.y = axisOf(all.result.height, ratios[alongY]);
        return ItemResize::whole(all.method);
    }

    double costOf(const BandedItem& item, Passes passes, PerAxis<int> region) const
    {
        const int first = item.first, second = item.second();
        PerAxis<double> read{}, made{};
        for (int axis = 0; axis < 2; ++axis) {
            const bool skipped = passes == (axis == first ? Passes::Second : Passes::First);
            read[axis] = skipped ? region[axis] : item.axes[axis].extent(region[axis]);
            made[axis] = skipped ? region[axis] : roundUp(region[axis], groupResults);
        }
        const double between = std::max<double>(read[second], sizes_.grain()) * made[first];
        const double values = read[alongX] * read[alongY] + between + made[alongX] * made[alongY];
        return blockCost + rowCost * (read[alongY] + made[alongY]) + channels_ * values;
    }

    /// Tries several widths, each with the height at which the blocks just fill the device.
    Regions regionsFor(const BandedItem& whole, Passes passes, double items) const
    {
        const BandedItem item = BandedLayout::itemFor(whole, passes);
        const auto [width, height] = dividedSize(item);
        // A matrix instruction makes a group of results as fast as one, but a long span is better left to a block.
        const auto grainOf = [&](int axis) {
            const bool isLong = item.axes[axis].reach > 64 && (passes != Passes::First || axis == item.first);
            return isLong ? 1 : passes == Passes::First && axis != item.first ? unitLines : groupResults;
        };
        Regions best{{}, budget_, INFINITY};
        for (int most = widestRegion; most >= grainOf(alongX); most /= 2) {
            const int columns = std::min(roundUp(ceilDiv(width, ceilDiv(width, most)), grainOf(alongX)), width);
            const double across = ceilDiv(width, columns) * items * channelParts_;
            const int down = std::max(int(resident_ / across), ceilDiv(height, tallestRegion));
            const int rows = std::min(roundUp(ceilDiv(height, down), grainOf(alongY)), height);
            const double waves = across * ceilDiv(height, rows) / resident_;
            const double time = costOf(item, passes, {{columns, rows}}) * (waves < 4 ? std::ceil(waves) : waves + 0.5);
            if (time < best.time)
                best = {{{columns, rows}}, budget_, time};
        }
        return best;
    }

    /// The rows of strips of one width.
    Regions streamRowsFor(const BandedItem& item, int columns, double items, int blocks) const
    {
        constexpr double share = 0.5; // Of the time that tiles would take.
        constexpr int mostWaves = 6;
        const auto [width, height] = dividedSize(item);
        const double across = ceilDiv(width, columns) * items;
        Regions best{{}, budgetOf(device_, blocks), INFINITY};
        for (int wanted = 1; wanted <= mostWaves; ++wanted) {
            const int down = std::max(int(wanted * device_.blocks(blocks) / across), ceilDiv(height, tallestStream));
            const int rows = std::min(roundUp(ceilDiv(height, down), streamResults), height);
            const double waves = across * ceilDiv(height, rows) / device_.blocks(blocks);
            const double time = (share * costOf(item, Passes::Both, {{columns, rows}}) + streamCost) *
                                (waves <= 2 ? std::ceil(waves) : waves + 0.5);
            if (time < best.time)
                best = {{{columns, rows}}, best.budget, time};
            if (rows <= streamResults)
                break;
        }
        return best;
    }

    /// With as many blocks to a multiprocessor as can stream the item, if any can.
    std::optional<Regions> streamRegionsFor(const BandedItem& item, double items) const
    {
        const Size size = dividedSize(item);
        const int width = size.width;
        const int widest = BandedLayout::streamWidth(item, sizes_, channels_);
        for (int blocks = blocksOf(device_); widest > 0 && blocks >= fewestBlocks; --blocks) {
            const auto evenly = [&](int most) { return ceilDiv(width, ceilDiv(width, std::max(most, 1))); };
            Regions best =
                streamRowsFor(item, sizes_.areIntegers() ? std::min(widest, width) : evenly(widest), items, blocks);
            // Where they are few, narrower strips of floats fill the device better.
            const bool areFew =
                ceilDiv(width, widest) * items * ceilDiv(size.height, streamResults) < 2 * device_.blocks(blocks);
            for (int quarters = 3; !sizes_.areIntegers() && areFew && quarters > 0; --quarters)
                if (const Regions narrower = streamRowsFor(item, evenly(widest * quarters / 4), items, blocks);
                    narrower.time < best.time)
                    best = narrower;
            BandedLayout layout{};
            layout.item = item;
            if (layout.planStream(best.size, sizes_, channels_, best.budget))
                return best;
        }
        return std::nullopt;
    }

    Regions fusedRegionsFor(const BandedItem& item, double items) const
    {
        // A copy has no weights to spread, and is fastest in many blocks.
        if (constexpr int copyRows = 48; item.copies)
            return {{{std::min(item.size[alongX], widestRegion), std::min(item.size[alongY], copyRows)}}, budget_, 0};
        const std::optional<Regions> stream = streamRegionsFor(item, items);
        return stream ? *stream : regionsFor(item, Passes::Both, items);
    }

    /// Its shape, and its bytes for each part of the channels.
    std::pair<TileShape, double> scratchOf(const BandedItem& item) const
    {
        const auto [width, height] = BandedLayout::itemFor(item, Passes::First).size.items;
        if (double(width) * (channels_ + 1) * sizes_.between >= INT_MAX / 2)
            return {{}, INFINITY};
        const TileShape shape = TileShape::of(width, channels_, sizes_, sizes_.between);
        return {shape, double(shape.rowStep) * height};
    }

    BandedLaunch alike(const ItemResize& resize, const BandedItem& item, Passes passes, const Regions& regions) const
    {
        const PerAxis<int> region = regions.size;
        BandedLaunch launch{passes,        region, {}, 0,  {}, regions.budget, pixelsStream_, true,
                            resize.method, {},     {}, {}, 0};
        launch.layout.item = BandedLayout::itemFor(item, passes);
        launch.layout.plan(passes, region, sizes_, channels_, regions.budget);
        layOutBlocks(launch, double(resident_) / work_.count);
        if (passes != Passes::Both) {
            const auto [shape, bytes] = scratchOf(item);
            launch.scratch = shape;
            launch.scratchLines = item.sources(item.second());
            launch.scratchBytes = size_t(bytes);
        }
        return launch;
    }

    const BandedWork& work_;
    NumberSizes sizes_;
    int channels_, channelParts_;
    bool pixelsStream_;
    Device device_;
    int budget_, resident_;
};

} // namespace

std::vector<BandedStep> planBanded(const BandedWork& work, NumberSizes sizes, const BandedItems& items,
                                   const Device& device)
{
    const Planner planner(work, sizes, items, device);
    std::vector<BandedStep> steps;
    if (work.isGuess)
        steps.push_back(planner.planMixed(work.resizes[0], work.resizes[0], work.group));
    else if (work.resizes.size() == 1 || work.group.size() == 1)
        planner.planAlike(work.resizeOf(work.group.empty() ? 0 : work.group[0]), work.group, steps);
    else
        planner.planList(steps);
    return steps;
}

} // namespace cv::xcuda::core
