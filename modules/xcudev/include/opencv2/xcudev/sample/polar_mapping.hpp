#pragma once

#include "opencv2/xcudev/sample/mapping.hpp"

namespace cv::xcudev {

/// Positions in a sector's image, for the pixels of a grid. They are nowhere outside the sector.
struct PolarMapping {
    /// `first + i * step`.
    struct Scale {
        double first, step;
    };

    /// The values at the centres of the source's outer pixels.
    struct Range {
        double first, last;
    };

    Scale across, down;  ///< From a pixel to x and z, counted from the apex.
    Range angles, radii; ///< Of the source's columns and rows.
    Array<int, 2> sourceSize{};

    XCUDEV_INLINE PolarMapping forPatch(const Patch& patch) const
    {
        return {across, down, angles, radii, patch.sourceSize};
    }

    XCUDEV_INLINE Position operator()(int x, int y) const
    {
        const double side = across.first + x * across.step;
        const double depth = down.first + y * down.step;
        return {{within(angles, atan2(side, depth), sourceSize[0]),
                 within(radii, sqrt(side * side + depth * depth), sourceSize[1])}};
    }

private:
    /// A pixel on a beam, or on the sector's edge, stays there whichever way it was rounded.
    XCUDEV_INLINE static Coordinate within(const Range& range, double value, int size)
    {
        constexpr double rounding = 1e-6;
        const double index = (value - range.first) * (size - 1) / (range.last - range.first);
        const double snapped = fabs(index - rint(index)) <= rounding ? rint(index) : index;
        return locateFar(0, snapped >= 0 && snapped <= size - 1 ? snapped : HUGE_VAL, 0);
    }
};

} // namespace cv::xcudev
