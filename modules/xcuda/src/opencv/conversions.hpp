#pragma once

#include "data/gains.hpp"
#include "data/sampling.hpp"
#include "data/tensor.hpp"
#include "opencv2/xcuda/images.hpp"

#include <opencv2/imgproc.hpp>

// OpenCV's types as the core describes them.

namespace cv::xcuda {

static_assert(int(core::Depth::U8) == CV_8U && int(core::Depth::S8) == CV_8S && int(core::Depth::U16) == CV_16U &&
              int(core::Depth::S16) == CV_16S && int(core::Depth::S32) == CV_32S && int(core::Depth::F32) == CV_32F &&
              int(core::Depth::F64) == CV_64F && int(core::Depth::F16) == CV_16F);
static_assert(core::border::constant == BORDER_CONSTANT && core::border::replicate == BORDER_REPLICATE &&
              core::border::reflect == BORDER_REFLECT && core::border::wrap == BORDER_WRAP &&
              core::border::reflect101 == BORDER_REFLECT_101 && core::border::transparent == BORDER_TRANSPARENT);
static_assert(core::flag::nearest == INTER_NEAREST && core::flag::linear == INTER_LINEAR &&
              core::flag::cubic == INTER_CUBIC && core::flag::area == INTER_AREA &&
              core::flag::lanczos4 == INTER_LANCZOS4 && core::flag::linearExact == INTER_LINEAR_EXACT &&
              core::flag::nearestExact == INTER_NEAREST_EXACT && core::flag::fillOutliers == WARP_FILL_OUTLIERS &&
              core::flag::inverseMap == WARP_INVERSE_MAP && core::flag::relativeMap == WARP_RELATIVE_MAP);

inline core::PixelType pixelTypeOf(int type)
{
    return {core::Depth(CV_MAT_DEPTH(type)), CV_MAT_CN(type)};
}

inline int toOpenCv(core::PixelType type)
{
    return CV_MAKETYPE(int(type.depth), type.channels);
}

inline Size toOpenCv(core::Size size)
{
    return {size.width, size.height};
}

inline core::Size toCore(Size size)
{
    return {size.width, size.height};
}

/// As in OpenCV, a size with any side that is not positive is left for the call to choose.
inline core::Size sizeOrNone(Size size)
{
    return size.empty() ? core::Size() : toCore(size);
}

/// The depth of a type. Any other number stays as it is, for the core to take or to name.
inline int depthIn(int type)
{
    return type == CV_MAT_TYPE(type) ? CV_MAT_DEPTH(type) : type;
}

template <class T, int N>
core::Array<T, N> toCore(const Vec<T, N>& numbers)
{
    return core::bitCast<core::Array<T, N>>(numbers.val);
}

inline core::SamplingArguments samplingOf(int flags, int borderMode, const Scalar& borderValue)
{
    return {flags, core::onAllAxes(borderMode), toCore(borderValue)};
}

/// A Mat of up to two dimensions, or a GpuMat.
template <class Matrix>
core::Image imageOf(const Matrix& matrix)
{
    return {matrix.data, size_t(matrix.step), {matrix.cols, matrix.rows}, pixelTypeOf(matrix.type())};
}

core::Tensor tensorOf(const InputTensor& array);

/// Keeps a matrix's memory alive.
std::shared_ptr<void> referenceTo(const InputTensor& array);

/// What was passed as an array, such as "a UMat".
std::string kindName(InputArray array);

} // namespace cv::xcuda
