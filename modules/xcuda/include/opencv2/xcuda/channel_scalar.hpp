#pragma once

#include <opencv2/core.hpp>

namespace cv::xcuda {

/// A Scalar that takes a plain number for every channel, where Scalar itself would set only the first.
struct ChannelScalar : Scalar {
    using Scalar::Scalar;
    ChannelScalar() = default;
    ChannelScalar(double number) : Scalar(all(number)) {}
    ChannelScalar(const Scalar& each) : Scalar(each) {}
};

} // namespace cv::xcuda
