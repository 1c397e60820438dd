#pragma once

#include <opencv2/core/cuda.hpp>

struct CUstream_st;

/// Types and their numbers differ between versions of OpenCV. This puts the version into the symbol of every function
/// that takes a tagged type, so a program that has another version's headers than the library fails to link.
#define XCUDA_OPENCV_ABI __attribute__((abi_tag("opencv_" CVAUX_STR(CV_VERSION_MAJOR) "_" CVAUX_STR(CV_VERSION_MINOR))))

namespace cv::xcuda {

/// The last argument of every call: a cuda::Stream, a `cudaStream_t`, or nothing.
///
/// With a stream, a call on the GPU only queues its work. With none, or the null stream, it returns when the result is
/// ready. A call on the CPU ignores it.
class CV_EXPORTS XCUDA_OPENCV_ABI StreamRef {
public:
    StreamRef() = default;
    StreamRef(const cuda::Stream& stream);
    StreamRef(CUstream_st* stream) : handle_(stream) {}

    CUstream_st* handle() const { return handle_; }

private:
    CUstream_st* handle_ = nullptr;
};

} // namespace cv::xcuda
