#include "opencv2/xcudev/core/launch.cuh"
#include "runtime/device_memory.hpp"

// cudaMemcpyAsync may wait for the stream when its source is pageable. A kernel's arguments are copied at the launch,
// so the bytes travel as those.

namespace cv::xcuda::core {
namespace {

/// Each address of the arguments that a warp reads takes a turn of its own, so many small blocks share them.
constexpr int threads = 2 * lanes;

template <size_t Bytes>
using Piece = Array<uint64_t, Bytes / sizeof(uint64_t)>;

template <size_t Bytes>
__global__ void writeKernel(uint64_t* target, int count, const __grid_constant__ Piece<Bytes> piece)
{
    const int index = int(blockIdx.x * threads + threadIdx.x);
    uint64_t value = piece[lesser(index, count - 1)];
    pin(value);
    awaitEarlierWork();
    if (index < count)
        target[index] = value;
}

template <size_t Bytes>
void writePieces(uint8_t* target, const uint8_t* source, size_t bytes, cudaStream_t stream)
{
    for (size_t done = 0; done < bytes; done += Bytes) {
        const auto count = int(std::min(Bytes, bytes - done) / sizeof(uint64_t));
        Piece<Bytes> piece{};
        std::memcpy(&piece, source + done, count * sizeof(uint64_t));
        launchEarly(writeKernel<Bytes>, {unsigned(ceilDiv(count, threads)), threads}, stream,
                    reinterpret_cast<uint64_t*>(target + done), count, piece);
    }
}

} // namespace

void writeConstants(uint8_t* target, const uint8_t* source, size_t bytes, cudaStream_t stream)
{
    if (isBeingCaptured(stream)) {
        // The graph owns the memory, so it is filled once and for all.
        requireSuccess(cudaMemcpyAsync(target, source, bytes, cudaMemcpyHostToDevice, sideStream()));
        return requireSuccess(cudaStreamSynchronize(sideStream()));
    }
    int driver = 0;
    requireSuccess(cudaDriverGetVersion(&driver));
    const size_t piece = pieceBytesFor(bytes, driver);
    const auto write = piece == pieceBytes[0]   ? writePieces<pieceBytes[0]>
                       : piece == pieceBytes[1] ? writePieces<pieceBytes[1]>
                       : piece == pieceBytes[2] ? writePieces<pieceBytes[2]>
                                                : writePieces<pieceBytes[3]>;
    write(target, source, bytes, stream);
}

} // namespace cv::xcuda::core
