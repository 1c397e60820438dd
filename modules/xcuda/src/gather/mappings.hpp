#pragma once

#include "data/pixel_type.hpp"
#include "opencv2/xcudev/sample/map_mapping.hpp"
#include "opencv2/xcudev/sample/matrix_mapping.hpp"
#include "opencv2/xcudev/sample/polar_mapping.hpp"

namespace cv::xcuda::core {

/// Every mapping of images. A block chooses among them as it starts, so one more takes no kernel.
using AnyMapping = OneOf<MatrixMapping, MapMapping, PolarMapping>;

} // namespace cv::xcuda::core
