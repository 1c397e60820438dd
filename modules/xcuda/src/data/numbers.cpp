#include "data/numbers.hpp"
#include "data/checks.hpp"

namespace cv::xcuda::core {

NumberRows rowsOf(const Numbers& numbers, int perItem)
{
    const Image& values = numbers.values;
    const auto [width, height] = values.size;
    NumberRows rows{values.data, values.step, values.depth(), 0, perItem, 3};
    if (height == 1 && values.channels() == perItem) {
        rows.itemStep = values.type.bytes();
        rows.items = width;
    } else if (width * values.channels() == perItem) {
        rows.items = height;
    } else if (perItem > 4 && values.channels() == 1 && values.size == Size{3, perItem / 3}) {
        rows.items = 1;
        rows.linesApart = static_cast<int>(values.step / values.type.bytes());
    }
    if (rows.items == 1)
        rows.itemStep = 0; // It then serves every item.
    return rows;
}

NumberRows requireRows(const Numbers& numbers, int perItem, const char* name)
{
    const Image& values = numbers.values;
    const NumberRows rows = rowsOf(numbers, perItem);
    if (rows.items == 0) {
        // What the caller most likely took for an item: an element of a list, a whole matrix, or else a row.
        const auto [width, height] = values.size;
        const bool matrix = values.channels() == 1 && width == 3 && height <= 3;
        const int given = values.channels() > 1 ? values.channels() : matrix ? 3 * height : width;
        const char* kind = perItem == 4   ? "a box, such as a Rect"
                           : perItem == 6 ? "a 2x3 affine matrix, such as a Matx23d"
                                          : "a 3x3 matrix, such as a Matx33d";
        reject(name,
               formatted("%d rows of %d %s, with an item of %d numbers%s", height, width, toText(values.type).c_str(),
                         given, given == 9 ? ", as in a 3x3 matrix" : ""),
               formatted("%d numbers for each item: %s", perItem, kind));
    }
    if (!isDepthOfNumbers(rows.depth))
        reject(name, "of " + toText(rows.depth), "of CV_32S, CV_32F or CV_64F");
    return rows;
}

} // namespace cv::xcuda::core
