#pragma once

#include "data/filter_table.hpp"
#include "opencv2/xcudev/block/tile_layout.hpp"
#include "runtime/device.hpp"
#include "separable/resize_job.hpp"

// Which kernel a resize takes, and in what tiles. The numbers were measured on an H200, and none changes a result.

namespace cv::xcuda::core {

/// What the choice of a kernel depends on.
struct ResizeWork {
    PixelType type;
    ResizeAxes envelope; ///< The greatest sizes and ratios of the items.
    int items = 1;
    size_t sourceSteps = 0; ///< Joined by OR.
    size_t resultBits = 0;  ///< The addresses, steps and row lengths in bytes, joined by OR.
    bool packed = true;     ///< Whether whole pixels can be loaded and stored.
    bool plain = true;      ///< Whether results are stored as they are.

    static ResizeWork of(const ResizeJob& job, bool plain);
};

namespace walk {

/// A block's warps lie one below the other, so they share the work of finding the columns' taps.
constexpr int warps = 4;

/// The elements of a row that a thread owns.
enum class Columns {
    Quads,     ///< Bytes side by side, as ByteQuads: 16 with two taps, and 8 with four.
    TwoWords,  ///< 64 bits side by side. In an upscale with few taps, neighbouring threads still read neighbouring
               ///< banks.
    OneWord,   ///< 32 bits of narrow elements side by side.
    FourApart, ///< Four that lie a warp apart.
    FewApart
};

XCUDEV_INLINE constexpr bool areSideBySide(Columns columns)
{
    return columns < Columns::FourApart;
}

XCUDEV_INLINE constexpr int countOf(Columns columns, int taps, size_t elementBytes)
{
    const int perWord = greater(int(4 / elementBytes), 1);
    return columns == Columns::Quads       ? 2 * wordBytes / taps
           : columns == Columns::TwoWords  ? 2 * perWord
           : columns == Columns::OneWord   ? perWord
           : columns == Columns::FourApart ? 4
                                           : greater(perWord, 2);
}

constexpr bool isCompiled(Columns columns, int taps, size_t elementBytes, bool takesQuads)
{
    return columns == Columns::Quads       ? takesQuads
           : columns == Columns::TwoWords  ? taps <= 2 && elementBytes <= 4
           : columns == Columns::OneWord   ? elementBytes < 4
           : columns == Columns::FourApart ? taps <= 4 && elementBytes > 1 && elementBytes <= 4
                                           : true;
}

/// How many blocks share a multiprocessor, which limits their registers. 0 leaves that to the compiler.
constexpr int residentBlocks(Columns columns, int taps, size_t elementBytes)
{
    if (columns == Columns::Quads || (columns == Columns::FourApart && taps > 2))
        return 5;
    return elementBytes == 1 && areSideBySide(columns) && taps > 1 && taps <= 4 ? 8 : 0;
}

} // namespace walk

namespace sparse {

constexpr int threads = 128;
constexpr int maxRows = 8;

constexpr int rowsInFlight(int taps, size_t pixelBytes, int channels)
{
    return taps > 2 ? 1 : taps == 2 && pixelBytes == 8 ? 2 : pixelsInFlight(taps * taps, pixelBytes, channels);
}

/// Whether a thread can take a whole pixel.
constexpr bool takesPixels(int taps, size_t elementBytes)
{
    return taps <= 2 && elementBytes <= sizeof(float);
}

} // namespace sparse

struct TapPlan {
    Kernel kernel;
    int rows; ///< Of a warp of the walk, or of a sparse block.

    walk::Columns columns{};
    int tileStep = 0; ///< Before an image's own misalignment is added.
    size_t tileBytes = 0;

    int channels = 1; ///< That a sparse thread owns.
    bool prefetches = false;
};

/// `takesQuads` says whether the arithmetic has a ByteQuad.
TapPlan planTaps(const ResizeWork& work, int taps, bool takesQuads, const Device& device);

/// Whether the banded passes are to take a filter with fixed taps.
bool takesBands(const ResizeWork& work, Filter filter, const Device& device);

} // namespace cv::xcuda::core
