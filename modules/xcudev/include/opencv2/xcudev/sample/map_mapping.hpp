#pragma once

#include "opencv2/xcudev/core/items.hpp"
#include "opencv2/xcudev/sample/mapping.hpp"

namespace cv::xcudev {

/// The maps of one item.
struct MapInPatch {
    ChannelView<const float> xs, ys;
    MapKind kind;
    Array<int, 2> sourceSize, periods;

    XCUDEV_INLINE Position operator()(int x, int y) const
    {
        return {{locateMapped(kind, x, xs(x, y)[0], sourceSize[0], periods[0]),
                 locateMapped(kind, y, ys(x, y)[0], sourceSize[1], periods[1])}};
    }

    XCUDEV_INLINE Position quick(int x, int y) const
    {
        const bool relative = kind == MapKind::Relative;
        const float limit = kind == MapKind::Normalized ? 0 : nearLimit;
        const float2 offset{*inGlobalMemory(xs(x, y).values), *inGlobalMemory(ys(x, y).values)};
        return nowhereUnless((fabsf(offset.x) < limit) & (fabsf(offset.y) < limit),
                             {{locateNear(relative ? x : 0, offset.x), locateNear(relative ? y : 0, offset.y)}});
    }
};

/// Positions from images of x and images of y.
struct MapMapping {
    ItemChannels<const float> xs, ys;
    MapKind kind;

    XCUDEV_INLINE MapInPatch forPatch(const Patch& patch) const
    {
        return {xs.forItem(patch.item), ys.forItem(patch.item), kind, patch.sourceSize, patch.periods};
    }
};

} // namespace cv::xcudev
