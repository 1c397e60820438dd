#pragma once

#include "opencv2/xcudev/core/wide_read.hpp"

// The room that a shared-memory tile takes.

namespace cv::xcudev {

/// The step of a tile whose rows all start on a word. It is an odd number of words, which spreads a column over
/// the banks of shared memory.
XCUDEV_INLINE constexpr int alignedTileStep(int rowBytes)
{
    return (ceilDiv(rowBytes, wordBytes) | 1) * wordBytes;
}

/// The fewest words in a row of a tile that mirrors an image. They leave room for the rest of its first and last word.
XCUDEV_INLINE constexpr int mirrorRowWords(int rowBytes)
{
    return ceilDiv(rowBytes + 2 * (wordBytes - 1), wordBytes);
}

/// The step of such a tile, before the image's own misalignment is added.
XCUDEV_INLINE constexpr int mirrorTileStep(int rowBytes)
{
    return alignedTileStep(mirrorRowWords(rowBytes) * wordBytes);
}

/// The words of shared memory that mirrorTile needs, wherever the area lies in whatever image.
XCUDEV_INLINE constexpr int mirrorTileWords(int rowBytes, int rows)
{
    return rows * (mirrorTileStep(rowBytes) / wordBytes + 1);
}

} // namespace cv::xcudev
