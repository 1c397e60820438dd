#pragma once

// Where xcudev meets cuda::GpuMat and cv::Exception.

#include "opencv2/xcudev/core/driver.hpp"
#include "opencv2/xcudev/core/image_view.hpp"

#include <opencv2/core/cuda.hpp>

namespace cv::xcudev {

/// Views a GpuMat as pixels of type T, such as `const uchar3`. Throws if they have another size or alignment.
template <class T>
ImageView<T> viewOf(const cuda::GpuMat& image)
{
    if (image.elemSize() != sizeof(T))
        CV_Error_(Error::StsUnmatchedFormats,
                  ("image has pixels of %zu bytes; the view's type has %zu", image.elemSize(), sizeof(T)));
    if ((reinterpret_cast<uintptr_t>(image.data) | image.step) % alignof(T) != 0)
        CV_Error_(Error::BadAlign, ("image's address and step must be multiples of %zu for this type", alignof(T)));
    return {image.data, image.step, image.cols, image.rows};
}

namespace detail {

/// Runs the body of a function, and throws any failure on as a cv::Exception.
template <class Body>
auto throwingAsOpenCv(const char* function, const Body& body)
try {
    return body();
} catch (const Failure& failure) {
    error(failure.cause() == Failure::Cause::Cuda ? Error::GpuApiCallError : Error::StsBadArg, failure.what(), function,
          __FILE__, __LINE__);
} catch (const std::bad_alloc&) {
    error(Error::StsNoMem, "The host is out of memory.", function, __FILE__, __LINE__);
}

/// `dst.create`, for a matrix that the call may also hold as its source. New memory then does not come from the old
/// one's allocator: a BufferPool must get its buffers back last one first.
inline void createResult(cuda::GpuMat& dst, Size size, int type, cudaStream_t stream)
{
    if ((dst.size() != size || dst.type() != type) && dst.refcount != nullptr) {
        requireReplaceable(stream);
        if (CV_XADD(dst.refcount, 0) > 1)
            dst = cuda::GpuMat();
    }
    dst.create(size, type);
}

} // namespace detail

/// Throws cv::Exception if a call of the CUDA runtime failed.
inline void checkCuda(cudaError_t status)
{
    detail::throwingAsOpenCv("checkCuda", [&] { requireSuccess(status); });
}
} // namespace cv::xcudev
