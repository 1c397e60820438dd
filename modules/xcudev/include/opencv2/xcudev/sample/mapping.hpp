#pragma once

#include "opencv2/xcudev/core/one_of.hpp"
#include "opencv2/xcudev/sample/position.hpp"

// A mapping is an `operator()(x, y)` that gives the Position in the source for a pixel of the result. It may also have:
// - `forPatch(patch)`, which returns the mapping to use there: for what differs by item, or is found once for a block;
// - `quick(x, y)`, the same position with no branch, or one that is nowhere if it takes more work.

namespace cv::xcudev {

/// Patches are squares of this side, on a grid that starts at the result's corner.
constexpr int patchSide = 64;

struct Patch {
    int item;
    int left, top;
    Array<int, 2> resultSize, sourceSize;
    Array<int, 2> periods; ///< Of the source's borders, for `locate` and `locateFar`.
};

template <class Mapping, class = void>
constexpr bool differsByPatch = false;

template <class Mapping>
inline constexpr bool differsByPatch<Mapping, std::void_t<decltype(&Mapping::forPatch)>> = true;

template <class Mapping, class = void>
constexpr bool hasQuickPositions = false;

template <class Mapping>
inline constexpr bool hasQuickPositions<Mapping, std::void_t<decltype(&Mapping::quick)>> = true;

template <class Mapping>
XCUDEV_INLINE auto forPatch(const Mapping& mapping, const Patch& patch)
{
    if constexpr (differsByPatch<Mapping>)
        return mapping.forPatch(patch);
    else
        return mapping;
}

/// A mapping as it is in one patch.
template <class Mapping>
struct InPatch {
    decltype(forPatch(std::declval<const Mapping&>(), Patch{})) held;

    XCUDEV_INLINE void set(const Mapping& mapping, const Patch& patch) { held = forPatch(mapping, patch); }
};

template <class... Mappings>
struct InPatch<OneOf<Mappings...>> {
    OneOf<decltype(InPatch<Mappings>::held)...> held;

    XCUDEV_INLINE void set(const OneOf<Mappings...>& any, const Patch& patch)
    {
        any.visit([&](const auto& mapping) { held.emplace(forPatch(mapping, patch)); });
    }
};

/// The patch that holds a pixel of an item's result.
template <class Sampler>
XCUDEV_INLINE Patch patchAt(int item, int x, int y, const Array<int, 2>& resultSize, const Sampler& sampler)
{
    return {item, x & -patchSide, y & -patchSide, resultSize, sampler.size(), sampler.periods()};
}

/// The quick positions of pixels that lie `rowsApart` down a column.
template <int Count, class Mapping>
XCUDEV_INLINE Array<Position, Count> quickPositions(const Mapping& inPatch, int x, int y, int rowsApart = 0)
{
    return visitHeld(inPatch, [&](const auto& mapping) {
        Array<Position, Count> positions;
        XCUDEV_UNROLL
        for (int i = 0; i < Count; ++i) {
            if constexpr (hasQuickPositions<std::decay_t<decltype(mapping)>>)
                positions[i] = mapping.quick(x, y + i * rowsApart);
            else
                positions[i] = nowhereUnless(false, {});
        }
        return positions;
    });
}

template <class Mapping>
XCUDEV_RARE Position generalPosition(const Mapping& inPatch, int x, int y)
{
    return visitHeld(inPatch, [&](const auto& mapping) -> Position { return mapping(x, y); });
}

template <class Mapping>
XCUDEV_INLINE Position positionAt(const Mapping& inPatch, int x, int y)
{
    const Position quick = quickPositions<1>(inPatch, x, y)[0];
    return isNowhere(quick) ? generalPosition(inPatch, x, y) : quick;
}

} // namespace cv::xcudev
