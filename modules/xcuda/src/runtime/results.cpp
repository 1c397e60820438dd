#include "runtime/results.hpp"
#include "data/overlap.hpp"

namespace cv::xcuda::core {
namespace {

/// A row is always an item, so that its meaning does not depend on how many there are.
NumberRows gainRows(const Numbers& numbers)
{
    const Image& values = numbers.values;
    const int items = values.size.height;
    return {values.data, items == 1 ? 0 : values.step, values.depth(), items, values.size.width * values.channels(), 0};
}

bool fit(const NumberRows& rows, const Images& src)
{
    return (rows.items == 1 || rows.items == src.count()) && isDepthOfNumbers(rows.depth) &&
           (rows.perItem == 1 || rows.perItem == src.channels() || rows.perItem == 4);
}

void check(const ChannelNumbers& given, const Images& src, const char* name)
{
    const NumberRows rows = given.rows ? gainRows(*given.rows) : NumberRows{};
    if (given.rows && !fit(rows, src))
        reject(name, formatted("%d rows of %d %s", rows.items, rows.perItem, toText(rows.depth).c_str()),
               formatted("a row of CV_32S, CV_32F or CV_64F for all or for each of the %d images: one number, or one "
                         "for each channel",
                         src.count()));
    if (src.channels() > 4 && (given.rows ? rows.perItem > 1 : !given.plain))
        reject(name, "a Scalar", formatted("one number, as src has %d channels", src.channels()));
    for (int c = 0; c < std::min(src.channels(), 4); ++c) {
        finiteFloat(given.values[c], name);
        for (int item = 0; given.rows && !given.rows->onGpu && item < rows.items; ++item)
            finiteFloat(rows(item, std::min(c, rows.perItem - 1)), name);
    }
}

ItemNumbers itemNumbers(Execution& on, const ChannelNumbers& given, const Images& targets, float forAlpha)
{
    ItemNumbers numbers{};
    for (int c = 0; c < std::min(targets.channels(), 4); ++c)
        numbers.common[c] = static_cast<float>(given.values[c]);
    if (given.rows)
        numbers.each = on.list(*given.rows, gainRows(*given.rows), targets);
    numbers.keepsAlpha = hasAlpha(targets.type()) && (given.rows ? numbers.each.perItem == 1 : given.plain);
    if (numbers.keepsAlpha)
        numbers.common[alphaChannel] = forAlpha;
    return numbers;
}

} // namespace

Depth checkDepths(Depth from, int ddepth)
{
    requireArithmeticDepth(from, "src's depth");
    const Depth depth = ddepth < 0 ? from : Depth(ddepth);
    requireArithmeticDepth(depth, "ddepth");
    return depth;
}

PixelType checkGain(const GainArguments& arguments, const Images& src)
{
    const Depth depth = checkDepths(src.depth(), arguments.ddepth);
    check(arguments.gain, src, "gain");
    check(arguments.offset, src, arguments.offsetName);
    return {depth, src.channels()};
}

ItemGains itemGains(Execution& on, const GainArguments& arguments, PixelType from, const Images& targets)
{
    return {itemNumbers(on, arguments.gain, targets, rescaling(from.depth, targets.depth())),
            itemNumbers(on, arguments.offset, targets, 0)};
}

Images allocateApart(ImageResults& dst, const Images& shapes, bool clears)
{
    Images targets = dst.allocate(shapes, clears);
    if (targets.isList()) {
        const OverlapFinder finder(targets);
        for (int item = 0; item < targets.count(); ++item)
            if (const auto other = finder.find(targets[item], item))
                reject(itemName("dst", item), "in the memory of " + itemName("dst", *other), "apart from it");
    }
    return targets;
}

Results allocateResults(Execution& on, ImageResults& dst, const Images& shapes, bool clears)
{
    if (!dst.conversion) {
        const Batch targets = on.batch(allocateApart(dst, shapes, clears));
        return {targets, ImageFinishes::of(shapes.type(), targets)};
    }
    const Batch targets = on.batch(allocateApart(dst, shapes.reshaped(checkGain(*dst.conversion, shapes)), clears));
    const ItemGains gains = itemGains(on, *dst.conversion, shapes.type(), targets);
    return {targets, ImageFinishes::of(shapes.type(), targets, &gains)};
}

} // namespace cv::xcuda::core
