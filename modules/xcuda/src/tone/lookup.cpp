#include "data/overlap.hpp"
#include "pointwise/lookup_job.hpp"
#include "tone/pixel_pairs.hpp"
#include "tone/tone.hpp"

namespace cv::xcuda::core {

namespace {

/// One table for all items, or one for each.
Images checkedTables(const Images& given, const Images& src)
{
    const int entries = 1 << (8 * src.type().channelBytes());
    const auto requireEntries = [&](int64_t count) {
        if (count != entries)
            reject("table", std::to_string(count) + " entries long",
                   formatted("%d entries long, as src is %s", entries, toText(src.depth()).c_str()));
    };
    if (given.count() == 0)
        requireEntries(0);
    const Image first = given[0];
    const bool rowEach = given.count() == 1 && first.size == Size{entries, src.count()};
    Images tables =
        rowEach ? Images({first.data, first.rowBytes(), {entries, 1}, first.type}, src.count(), first.step) : given;
    requireOneOrEach(tables.count(), src.count(), "table");
    for (int item = 0; item < tables.distinctSizes(); ++item)
        requireEntries(int64_t{tables[item].size.width} * tables[item].size.height);
    if (tables.channels() != 1 && tables.channels() != src.channels())
        reject("table", toText(tables.type()),
               src.channels() == 1 ? "of one channel, as src is"
                                   : formatted("of one channel, or of %d as src is", src.channels()));
    return tables;
}

size_t bytesOf(const Image& table)
{
    return table.rowBytes() * table.size.height;
}

bool areContinuous(const Images& tables)
{
    for (int item = 0; item < (tables.isList() ? tables.count() : 1); ++item)
        if (tables[item].step != tables[item].rowBytes())
            return false;
    return true;
}

/// Each table's entries side by side, where the call runs and where its results cannot reach them.
Images continuousTables(Execution& on, const Images& tables, bool tablesOnGpu, const Images& results)
{
    const bool elsewhere = tablesOnGpu != on.onGpu();
    if (!elsewhere && areContinuous(tables) && !boundsOverlap(tables, results))
        return tables;

    const Image first = tables[0];
    const size_t bytes = bytesOf(first);
    Execution onHost(nullptr, on.parallelFor);
    Execution& side = elsewhere ? onHost : on;
    uint8_t* packed = side.constantBytes(bytes * tables.count());
    for (int item = 0; item < tables.count(); ++item) {
        const Image table = tables[item];
        side.copy(table, {packed + item * bytes, table.rowBytes(), table.size, table.type});
    }
    if (elsewhere)
        packed = const_cast<uint8_t*>(on.constants(packed, bytes * tables.count()));
    return {{packed, first.rowBytes(), first.size, first.type}, tables.count(), bytes};
}

/// As a kernel's argument a table spares a launch, but each block then reads it more slowly.
bool paysAsArgument(const Images& tables, const Images& src)
{
    constexpr double fewBytes = 1 << 22;
    return tables.count() == 1 && areContinuous(tables) && bytesOf(tables[0]) <= LookupJob::mostCarriedBytes &&
           src.totalPixels() * double(src.type().bytes()) < fewBytes;
}

} // namespace

void lookUp(Execution& on, const Images& src, const Images& tables, bool tablesOnGpu, ImageResults& dst)
{
    if (src.type().channelBytes() > 2)
        reject("src's depth", toText(src.depth()), "of 8 or 16 bits");
    const Images each = checkedTables(tables, src);
    const PixelPairs pairs = allocatePairs(on, src, dst, each.depth());
    const bool carried = on.onGpu() && !tablesOnGpu && paysAsArgument(each, src);
    on.run(LookupJob{pairs, on.batch(carried ? each : continuousTables(on, each, tablesOnGpu, pairs.dst)).items,
                     each.channels(), carried});
}

} // namespace cv::xcuda::core
