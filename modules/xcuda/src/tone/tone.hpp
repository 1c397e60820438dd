#pragma once

#include "data/results.hpp"
#include "opencv2/xcuda/options.hpp"
#include "opencv2/xcudev/color/curves.hpp"
#include "runtime/execution.hpp"

namespace cv::xcuda::core {

/// `masks` has no items if there is none.
void applyGain(Execution& on, const Images& src, ImageResults& dst, const GainArguments& arguments,
               const Images& masks);
/// The tables may be on the host for images on the GPU.
void lookUp(Execution& on, const Images& src, const Images& tables, bool tablesOnGpu, ImageResults& dst);
void gammaCorrect(Execution& on, const Images& src, ImageResults& dst, double gamma, int ddepth);
void srgbToLinear(Execution& on, const Images& src, ImageResults& dst, int ddepth);
void linearToSrgb(Execution& on, const Images& src, ImageResults& dst, int ddepth);
void windowLevel(Execution& on, const Images& src, ImageResults& dst, const Window& window);
void autoLevels(Execution& on, const Images& src, ImageResults& dst, double lowPercent, double highPercent, int ddepth);

/// Checks a window.
WindowCurve windowCurve(const Window& window);

} // namespace cv::xcuda::core
