#include "../device_memory.hpp"
#include "opencv2/xcudev/launch.hpp"
#include "opencv2/xcudev/pixel.hpp"
#include "tuning.hpp"

#include <opencv2/cudev/block/block.hpp>

// cudaMemcpyAsync may wait when its source is pageable, and a graph would keep only the source's address. A kernel's
// arguments are copied at the launch, so the bytes travel as those.

namespace cv::xcuda {
namespace {

using namespace xcudev;

constexpr size_t smallPieceBytes = 1024;
constexpr size_t mediumPieceBytes = 4000;

/// Arguments past 4 KB need CUDA 12.1, of the compiler and of the driver.
constexpr int firstWithLargeArguments = 12010;
constexpr size_t largePieceBytes = CUDART_VERSION >= firstWithLargeArguments ? 32000 : mediumPieceBytes;

template <size_t Bytes>
using Piece = Array<uint64_t, Bytes / sizeof(uint64_t)>;

template <size_t Bytes>
__global__ void writeKernel(uint64_t* target, int words, const __grid_constant__ Piece<Bytes> piece)
{
    awaitEarlierWork();
    cudev::blockCopy(piece.items, piece.items + words, target);
}

template <size_t Bytes>
void writePieces(uint8_t* target, const uint8_t* source, size_t bytes, cudaStream_t stream)
{
    for (size_t done = 0; done < bytes; done += Bytes) {
        const size_t count = std::min(Bytes, bytes - done);
        Piece<Bytes> piece{};
        std::memcpy(&piece, source + done, count);
        launchEarly(writeKernel<Bytes>, {1, tuning::writeThreads}, stream, reinterpret_cast<uint64_t*>(target + done),
                    ceilDiv(int(count), sizeof(uint64_t)), piece);
    }
}

} // namespace

void writeOnStream(void* target, const void* source, size_t bytes, cudaStream_t stream)
{
    int driver = 0;
    checkCuda(cudaDriverGetVersion(&driver));
    const bool large = bytes > mediumPieceBytes && driver >= firstWithLargeArguments;
    const auto write = large                     ? writePieces<largePieceBytes>
                       : bytes > smallPieceBytes ? writePieces<mediumPieceBytes>
                                                 : writePieces<smallPieceBytes>;
    write(static_cast<uint8_t*>(target), static_cast<const uint8_t*>(source), bytes, stream);
}

} // namespace cv::xcuda
