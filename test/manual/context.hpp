#pragma once

// What the examples in the manual take as given.

#include <opencv2/xcuda.hpp>

namespace xcuda = cv::xcuda;

extern cv::Mat photo, hostImage, hostVolume;
extern cv::cuda::GpuMat src, dst, bgra, gpuImage, nextGpuImage, points, values, frame, detections, rf;
extern std::vector<cv::cuda::GpuMat> frames;
extern cv::Matx23d matrix;
extern cv::Matx44d indexToWorld, transform;
extern cv::Size size;
extern cv::Rect2d box;
extern void* binding;
extern cv::cuda::Stream stream;
