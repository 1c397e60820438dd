#include "opencv2/xcuda/stream.hpp"

#include <opencv2/core/cuda_stream_accessor.hpp>

namespace cv::xcuda {

StreamRef::StreamRef(const cuda::Stream& stream) : handle_(cuda::StreamAccessor::getStream(stream)) {}

} // namespace cv::xcuda
