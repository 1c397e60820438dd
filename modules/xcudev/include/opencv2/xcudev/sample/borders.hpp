#pragma once

#include "opencv2/xcudev/core/border.hpp"
#include "opencv2/xcudev/sample/position.hpp"

namespace cv::xcudev {

/// A box of pixels or voxels.
template <int Dims>
struct Box {
    Array<int, Dims> first, size;

    XCUDEV_INLINE bool liesIn(const Array<int, Dims>& whole) const
    {
        // As unsigned numbers, those below 0 are too large.
        bool inside = true;
        XCUDEV_UNROLL
        for (int axis = 0; axis < Dims; ++axis)
            inside &= unsigned(first[axis]) < unsigned(greater(whole[axis] - size[axis] + 1, 0));
        return inside;
    }
};

/// What lies around a source, along each axis.
template <int Dims>
struct Borders {
    using Size = Array<int, Dims>;

    Array<int, Dims> modes;  ///< Of the taps: OpenCV's first five.
    Array<bool, Dims> fills; ///< BORDER_FILL: a position past the outer edges of the outer pixels has the border value.
    bool transparent;        ///< BORDER_TRANSPARENT: a position past the outer pixels' centres is not stored.
    float slack;             ///< A position this little past either is not, or rounding would cost a whole edge.

    XCUDEV_INLINE bool anyFills() const
    {
        bool any = false;
        XCUDEV_UNROLL
        for (const bool fill : fills.items)
            any |= fill;
        return any;
    }

    XCUDEV_INLINE Size periods(const Size& size) const
    {
        Size result;
        XCUDEV_UNROLL
        for (int axis = 0; axis < Dims; ++axis)
            result[axis] = transparent ? 0 : borderPeriod(size[axis], modes[axis]);
        return result;
    }

    /// Whether any position with its taps in a box gives the border value. A constant border may show the source for a
    /// `fringe` beyond it.
    XCUDEV_INLINE bool giveOnlyTheirValue(const Box<Dims>& box, const Size& size, int fringe) const
    {
        bool outside = false;
        XCUDEV_UNROLL
        for (int axis = 0; axis < Dims; ++axis) {
            const int beyond = fills[axis] ? 0 : fringe;
            outside |= (modes[axis] == border::constant || fills[axis]) &&
                       (box.first[axis] >= size[axis] + beyond || box.first[axis] + box.size[axis] <= -beyond);
        }
        return outside;
    }

    template <class Real>
    XCUDEV_INLINE bool fill(const PositionIn<Dims, Real>& at, const Size& size) const
    {
        bool filled = false;
        XCUDEV_UNROLL
        for (int axis = 0; axis < Dims; ++axis)
            filled |= fills[axis] && !at[axis].liesIn(size[axis], 0.5F + slack);
        return filled;
    }

    template <class Real>
    XCUDEV_INLINE bool leaveAlone(const PositionIn<Dims, Real>& at, const Size& size) const
    {
        if (!transparent)
            return false;
        bool covered = true;
        XCUDEV_UNROLL
        for (int axis = 0; axis < Dims; ++axis)
            covered &= at[axis].liesIn(size[axis], slack);
        return !covered;
    }
};

} // namespace cv::xcudev
