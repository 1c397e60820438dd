#pragma once

#include "data/images.hpp"
#include "opencv2/xcudev/block/tile_layout.hpp"
#include "opencv2/xcudev/sample/homography.hpp"
#include "runtime/device.hpp"

// Which kernel a warp takes, and in what tiles. The numbers were measured on an H200, and none changes an exact result.

namespace cv::xcuda::core {

/// How far a row of the result is turned in the source: by under 6 degrees, under 27, under 63, or more.
enum class Tilt { Flat, Slight, Diagonal, Steep };

/// The most that a step along each axis of the result moves along each axis of the source.
struct Slope {
    double xPerX, xPerY, yPerX, yPerY;

    /// A perspective changes the steps, and has its extremes near the corners.
    static Slope of(const Homography<double>& matrix, Size result);
    /// For a matrix that the host cannot see: any turn that shows the whole source.
    static Slope guessed(Size source, Size result);

    double ratio() const { return std::sqrt(xPerX * xPerX + yPerX * yPerX); }
    Tilt tilt() const;
};

/// What the choice of a kernel depends on.
struct GatherWork {
    int taps;
    PixelType pixel; ///< What a thread samples at once.
    bool packed;     ///< Whether the source is plain rows of such pixels.
    Size result;     ///< The largest.
    int items;
    size_t sourceSteps;               ///< Joined by OR.
    const std::vector<Slope>& slopes; ///< Of the matrices, if the mapping has some.
};

/// A block of gatherKernel.
struct GatherBlock {
    int pixelsInFlight, threads, residentBlocks;

    /// Filters with more than two taps have enough loads in one pixel.
    static constexpr GatherBlock of(int taps, size_t pixelBytes, int channels, bool packed)
    {
        if (taps > 2 || !packed)
            return {1, 128, taps <= 4 ? 8 : 4};
        const int pixels = core::pixelsInFlight(taps * taps, pixelBytes, channels);
        return pixelBytes <= 2 ? GatherBlock{pixels, 256, 4} : GatherBlock{pixels, 128, 8};
    }
};

/// The width of a tile of matrixKernel.
constexpr int stripWidth(size_t pixelBytes)
{
    return pixelBytes <= 6 ? 64 : 32;
}

/// The pitch of a shared-memory tile, with a number of 16-byte words that puts a warp's 8x4 pixels in different banks.
/// `lead` is how far the image's own pitch lies past a multiple of 16.
XCUDEV_INLINE constexpr int sourceTileStep(int width, size_t pixelBytes, Tilt tilt, int lead)
{
    const int words = mirrorRowWords(width * int(pixelBytes));
    const bool wide = tilt <= Tilt::Slight && (pixelBytes == 16 || (pixelBytes == 12 && lead != 0));
    const int padding = wide ? (4 - words) & 7 : ((pixelBytes % 4 == 0 && lead == 0 ? 2 : 1) - words) & 3;
    return (words + padding) * wordBytes + lead;
}

struct GatherPlan {
    Kernel kernel;
    int rows; ///< Of a block's tile.

    int sourceBytes = 0; ///< Room in shared memory for a tile's source.
    Tilt tilt = Tilt::Flat;

    int warpWidth = lanes;   ///< A narrower warp is taller, and meets fewer lines of a source that is turned.
    bool prefetches = false; ///< It pays if a matrix reads all of each line.
};

GatherPlan planGather(const GatherWork& work, const Device& device);

} // namespace cv::xcuda::core
