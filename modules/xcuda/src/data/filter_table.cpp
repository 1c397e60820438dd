#include "data/filter_table.hpp"
#include "data/checks.hpp"

#include <array>

namespace cv::xcuda::core {
namespace {

constexpr auto rows = std::apply(
    [](auto... row) {
        return std::array{FilterRow<void>{row.flags, row.name, row.rule, row.uses}...};
    },
    filterTable);

std::string namesFor(unsigned use)
{
    std::string names;
    for (const auto& row : rows)
        if ((row.uses & use) != 0)
            names += (names.empty() ? "" : ", ") + std::string(row.name);
    return names.replace(names.rfind(", "), 2, " or ");
}

} // namespace

Filter parseFilter(const char* name, int flags, unsigned use, int otherFlags)
{
    int wanted = flags & ~otherFlags;
    if (use == use::warp || (use == use::texture && otherFlags != 0)) {
        // As in OpenCV's warps.
        wanted &= ~flag::fillOutliers;
        wanted = (wanted & ~INTER_HARDWARE) == flag::area ? wanted - flag::area + flag::linear : wanted;
    }
    for (int i = 0; i < filterRows; ++i)
        if (const auto& row = rows[i]; row.flags == wanted && (row.uses & use) != 0)
            return {i, row.rule, hasFlag(wanted, INTER_HARDWARE) && row.rule == Rule::Linear, false, false};
    reject(name, std::to_string(flags),
           namesFor(use) + (use == use::texture ? " for a texture" : "") +
               (otherFlags == 0                   ? ""
                : otherFlags == flag::inverseMap  ? ", perhaps with WARP_INVERSE_MAP"
                : otherFlags == flag::relativeMap ? ", perhaps with WARP_RELATIVE_MAP"
                                                  : ", perhaps with INTER_ALPHA or INTER_TORCH"));
}

Filter parseResizeFilter(const char* name, int flags, unsigned use, PixelType type)
{
    Filter filter = parseFilter(name, flags, use, INTER_ALPHA | INTER_TORCH);
    if (hasFlag(flags, INTER_TORCH) && filter.rule != Rule::Widening)
        reject(name, "INTER_TORCH without INTER_ANTIALIAS", "with both, or with neither");
    if (hasFlag(flags, INTER_ALPHA) && type.channels != 2 && type.channels != 4)
        reject(name, "INTER_ALPHA for " + toText(type), "without it, unless the images have 2 or 4 channels");
    filter.byAlpha = hasFlag(flags, INTER_ALPHA) && !filter.isNearest();
    filter.asTorch = hasFlag(flags, INTER_TORCH) && type.depth == Depth::U8;
    filter.hardware &= !filter.byAlpha;
    return filter;
}

} // namespace cv::xcuda::core
