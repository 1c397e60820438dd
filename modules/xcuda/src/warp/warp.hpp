#pragma once

#include "data/results.hpp"
#include "data/sampling.hpp"
#include "runtime/execution.hpp"

namespace cv::xcuda::core {

/// `M` has `rows` x 3 numbers for each item, or for all.
void warp(Execution& on, const Images& src, ImageResults& dst, const Numbers& M, int rows, Size dsize,
          const SamplingArguments& arguments, const char* flagsName = "flags");
void rotate(Execution& on, const Images& src, ImageResults& dst, Size dsize, double angle, double xShift, double yShift,
            int interpolation);
/// `ymap` has no items if it was not given.
void remap(Execution& on, const Images& src, ImageResults& dst, const Images& xmap, const Images& ymap,
           const SamplingArguments& arguments);
void buildMaps(Execution& on, const Numbers& M, int rows, bool inverse, Size dsize, ImageResults& xmap,
               ImageResults& ymap);

} // namespace cv::xcuda::core
