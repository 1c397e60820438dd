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

Filter parseFilter(const char* name, int flags, unsigned use, int mappingFlag)
{
    int wanted = flags & ~mappingFlag;
    if (use == use::warp || (use == use::texture && mappingFlag != 0)) {
        // As in OpenCV's warps.
        wanted &= ~flag::fillOutliers;
        wanted = (wanted & ~INTER_HARDWARE) == flag::area ? wanted - flag::area + flag::linear : wanted;
    }
    for (int i = 0; i < filterRows; ++i)
        if (const auto& row = rows[i]; row.flags == wanted && (row.uses & use) != 0)
            return {i, row.rule, hasFlag(wanted, INTER_HARDWARE) && row.rule == Rule::Linear};
    reject(name, std::to_string(flags),
           namesFor(use) + (use == use::texture ? " for a texture" : "") +
               (mappingFlag == 0                  ? ""
                : mappingFlag == flag::inverseMap ? ", perhaps with WARP_INVERSE_MAP"
                                                  : ", perhaps with WARP_RELATIVE_MAP"));
}

} // namespace cv::xcuda::core
