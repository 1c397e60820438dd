#pragma once

#include <opencv2/core/cuda.hpp>

struct CUstream_st;

namespace cv::xcuda {

/// The last argument of every call: a cuda::Stream, a `cudaStream_t`, or nothing.
///
/// With a stream, a call on the GPU only queues its work. With none, or the null stream, it returns when the result is
/// ready. A call on the CPU ignores it.
class CV_EXPORTS StreamRef {
public:
    StreamRef() = default;
    StreamRef(const cuda::Stream& stream);
    StreamRef(CUstream_st* stream) : handle_(stream) {}

    CUstream_st* handle() const { return handle_; }

private:
    CUstream_st* handle_ = nullptr;
};

} // namespace cv::xcuda
