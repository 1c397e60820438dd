#pragma once

#include "data/image.hpp"
#include "opencv2/xcudev/sample/homography.hpp"

namespace cv::xcuda::core {

/// Whether a kernel can read numbers of a depth.
constexpr bool isDepthOfNumbers(Depth depth)
{
    return depth == Depth::S32 || depth == Depth::F32 || depth == Depth::F64;
}

/// Boxes, matrices or gains as a call was given them, on either side. Those on the host are continuous.
struct Numbers {
    Image values;
    bool onGpu = false;

    bool empty() const { return values.data == nullptr; }
};

/// A row of numbers for each item.
struct NumberRows {
    const uint8_t* data;
    size_t itemStep;
    Depth depth;
    int items, perItem;
    int linesApart; ///< Numbers from one line of a matrix to the next.

    /// The same rows, in a copy of their numbers.
    NumberRows movedTo(const Image& copy) const
    {
        NumberRows moved = *this;
        moved.data = copy.data;
        if (copy.size.height > 1 && items > 1)
            moved.itemStep = copy.step;
        else if (copy.size.height > 1)
            moved.linesApart = static_cast<int>(copy.step / copy.type.bytes());
        return moved;
    }

    XCUDEV_INLINE double operator()(int item, int index) const
    {
        return visitAmong<float, double, int32_t>(depth, [&](auto number) {
            return double(reinterpret_cast<const decltype(number)*>(data + item * itemStep)[index]);
        });
    }

    /// Of 6 or 9 numbers.
    XCUDEV_INLINE Homography<double> matrix(int item) const
    {
        const auto line = [&](int first) {
            return LinearForm<double>{(*this)(item, first), (*this)(item, first + 1), (*this)(item, first + 2)};
        };
        return {line(0), line(linesApart), perItem == 6 ? LinearForm<double>{0, 0, 1} : line(2 * linesApart)};
    }

    /// The matrix that takes the pixels of a result to its source. It is not finite if there is none.
    XCUDEV_INLINE Homography<double> toSource(int item, bool inverse, int width, int height) const
    {
        return snapped(inverse ? matrix(item) : inverted(matrix(item)), width, height);
    }
};

/// Takes a list of elements, or a matrix with a row for each item. With `items` of 0 if they do not have `perItem`
/// numbers each. Six or nine may also be one matrix of three columns.
NumberRows rowsOf(const Numbers& numbers, int perItem);

/// The same for boxes or matrices, with a message if they do not fit.
NumberRows requireRows(const Numbers& numbers, int perItem, const char* name);

} // namespace cv::xcuda::core
