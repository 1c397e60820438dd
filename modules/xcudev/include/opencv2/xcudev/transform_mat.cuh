#pragma once

// transformTiles for whole matrices: it allocates, copes with overlap, and waits if there is no stream.

#include "opencv2/xcudev/block/transform_tiles.cuh"
#include "opencv2/xcudev/gpu_mat.hpp"

#include <opencv2/core/cuda_stream_accessor.hpp>
#include <opencv2/cudev/ptr2d/gpumat.hpp>

#include <memory>

namespace cv::xcudev {
namespace detail {

/// transformTiles, from a copy of the source if the target overlaps it in part.
template <class In, class Out, class Functor>
void transformApart(ImageView<const In> source, const ImageView<Out>& target, const Functor& functor,
                    cudaStream_t handle)
{
    const bool overlap = !(source.byteRows() == target.byteRows()) && source.byteRows().mayOverlap(target.byteRows());
    const bool copyWaits = overlap && deviceAttribute(cudaDevAttrMemoryPoolsSupported) == 0;
    const auto release = [=](void* memory) { copyWaits ? cudaFree(memory) : cudaFreeAsync(memory, handle); };
    std::unique_ptr<void, decltype(release)> copy(nullptr, release);
    if (overlap) {
        const size_t rowBytes = source.width * sizeof(In);
        const size_t bytes = rowBytes * source.height;
        void* memory = nullptr;
        requireSuccess(copyWaits ? cudaMalloc(&memory, bytes) : cudaMallocAsync(&memory, bytes, handle));
        copy.reset(memory);
        requireSuccess(cudaMemcpy2DAsync(memory, rowBytes, source.data, source.step, rowBytes, source.height,
                                         cudaMemcpyDeviceToDevice, handle));
        source = {static_cast<uint8_t*>(memory), rowBytes, source.width, source.height};
    }
    transformTiles(source, target, functor, handle);
    if (handle == nullptr || copyWaits)
        requireSuccess(cudaStreamSynchronize(handle));
}

} // namespace detail

/// Sets each pixel of `dst` to `functor(pixel)`, or to `functor(pixel, x, y)`, of the same pixel of `src`.
/// In and Out are types that cudev knows, such as `float` and `uchar3`.
template <class In, class Out = In, class Functor>
void transformTiles(const cuda::GpuMat& src, cuda::GpuMat& dst, const Functor& functor,
                    const cuda::Stream& stream = cuda::Stream::Null())
{
    if (src.empty() || src.type() != DataType<In>::type)
        CV_Error_(Error::StsBadArg,
                  ("src is %s; it must be a %s image.", src.empty() ? "empty" : typeToString(src.type()).c_str(),
                   typeToString(DataType<In>::type).c_str()));
    const detail::OutsideCapture outside;
    const cuda::GpuMat kept = src; // It may be the same matrix as dst.
    const ImageView<const In> source = viewOf<const In>(kept);
    const cudaStream_t handle = cuda::StreamAccessor::getStream(stream);
    detail::throwingAsOpenCv("transformTiles", [&] {
        detail::createResult(dst, kept.size(), DataType<Out>::type, handle);
        detail::transformApart(source, viewOf<Out>(dst), functor, handle);
    });
}

/// The same, for matrices that carry their types.
template <class In, class Out, class Functor>
void transformTiles(const cudev::GpuMat_<In>& src, cudev::GpuMat_<Out>& dst, const Functor& functor,
                    const cuda::Stream& stream = cuda::Stream::Null())
{
    transformTiles<In, Out>(static_cast<const cuda::GpuMat&>(src), static_cast<cuda::GpuMat&>(dst), functor, stream);
}

} // namespace cv::xcudev
