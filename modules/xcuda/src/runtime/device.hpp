#pragma once

#include "data/pixel_type.hpp"

#include <optional>

namespace cv::xcuda::core {

/// The kernels that a plan chooses among.
enum class Kernel { Walk, Sparse, Stream, Tiles, SplitPasses, Matrix, Gather, Curve, Table };

/// What plans know of a GPU. A plan is a pure function of this and of its job, so it can be checked with no GPU.
struct alignas(8) Device {
    int multiprocessors;
    uint16_t sharedKilobytes;   ///< Of each.
    uint16_t forcedKernels = 0; ///< A bit for each Kernel that a test wants wherever it can do the work.

    static constexpr uint16_t bitOf(Kernel kernel) { return uint16_t(1U << unsigned(kernel)); }
    bool forces(Kernel kernel) const { return (forcedKernels & bitOf(kernel)) != 0; }

    bool forcesBands() const { return forces(Kernel::Stream) || forces(Kernel::Tiles) || forces(Kernel::SplitPasses); }

    /// So many blocks for each multiprocessor.
    int blocks(int each) const { return each * multiprocessors; }

    /// About as many as start together. They prefetch while the kernel before them drains.
    int firstBlocks() const { return blocks(8); }
};

Device describeCurrentDevice();

/// For tests: all threads plan for this device from now on, or with none for their own again.
void planFor(const std::optional<Device>& device);

/// Limits the blocks that share a multiprocessor to its threads, of which Turing's has fewest.
constexpr int asManyAsFit(int blocks, int threads)
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
    constexpr int most = 1024;
#else
    constexpr int most = 1536;
#endif
    return blocks * threads <= most ? blocks : most / threads;
}

/// How many pixels of so many taps each a thread loads at once, so that they wait together and still fit in registers.
constexpr int pixelsInFlight(int taps, size_t pixelBytes, int channels)
{
    return taps * (channels == 3 && pixelBytes > 3 ? 12 : pixelBytes) <= 32 ? 4 : 2;
}

/// Halves a tile's rows, from `most` to `fewest`, until there are `wanted` tiles. Over all items, a row has `across`.
constexpr int rowsToFill(int64_t across, int height, int most, int fewest, int wanted)
{
    while (most > fewest && across * ceilDiv(height, most) < wanted)
        most /= 2;
    return most;
}

} // namespace cv::xcuda::core
