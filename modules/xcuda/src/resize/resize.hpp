#pragma once

#include "data/results.hpp"
#include "runtime/execution.hpp"

namespace cv::xcuda::core {

void resize(Execution& on, const Images& src, ImageResults& dst, Size dsize, double fx, double fy, int interpolation);
/// `box` is a corner and a size.
void resizeBox(Execution& on, const Images& src, ImageResults& dst, Size dsize, const Array<double, 4>& box,
               int interpolation);
void pyrDown(Execution& on, const Images& src, ImageResults& dst);
void pyrUp(Execution& on, const Images& src, ImageResults& dst);

} // namespace cv::xcuda::core
