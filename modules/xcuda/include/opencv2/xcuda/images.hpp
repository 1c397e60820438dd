#pragma once

/// @file
/// Arguments that are one image, or a batch of them.
///
/// A batch is a std::vector of Mat or of GpuMat, with one type and any sizes, or a tensor: a Mat or a cuda::GpuMatND of
/// N x H x W pixels, or of N x H x W x C single channels. Each item gets the bytes that a call of its own would give.

#include "opencv2/xcuda/tensor.hpp"

#include <optional>
#include <utility>
#include <vector>

namespace cv::xcuda {

/// A gain or an offset: for all images or for each, and for all channels or for each.
struct ChannelValues {
    /// For every channel but alpha.
    ChannelValues(double number) : values(Scalar::all(number)), plain(true) {}
    /// Exactly as given, to up to four channels.
    ChannelValues(const Scalar& each) : values(each), plain(false) {}

    /// A number or a Scalar for each item.
    template <class Value>
    ChannelValues(const std::vector<Value>& items) : plain(true), rows(Mat(items, true).reshape(0, int(items.size())))
    {
    }

    /// A row for each item, or one for all, of CV_32S, CV_32F or CV_64F: one number, or one for each channel. A GpuMat
    /// is read on the stream.
    template <class Matrix,
              class = std::enable_if_t<std::is_base_of_v<Mat, Matrix> || std::is_base_of_v<cuda::GpuMat, Matrix>>>
    ChannelValues(const Matrix& items) : plain(true), rows(items)
    {
    }

    Scalar values;
    bool plain;
    std::variant<std::monostate, Mat, cuda::GpuMat> rows;
};

/// Whether a type is one that `Proxy` takes, and no GpuMatND, which that takes only from OpenCV 4.13 on.
template <class Proxy, class Array>
constexpr bool isArrayFor = std::is_convertible_v<Array, Proxy> && !std::is_same_v<std::decay_t<Array>, cuda::GpuMatND>;

/// Whatever InputArray takes, or a cuda::GpuMatND. It refers to its argument.
class InputImages {
public:
    using Argument = std::variant<_InputArray, InputTensor>;

    template <class Array, class = std::enable_if_t<isArrayFor<_InputArray, const Array&>>>
    InputImages(const Array& array) : argument_(std::in_place_type<_InputArray>, array)
    {
    }

    InputImages() = default;
    InputImages(const cuda::GpuMatND& tensor) : InputImages(InputTensor(tensor)) {}
    InputImages(const InputTensor& tensor) : argument_(tensor) {}

    const Argument& argument() const { return argument_; }

private:
    Argument argument_;
};

/// Whatever OutputArray takes, or a cuda::GpuMatND. A std::vector gets a result for each item. A batch whose results
/// have one size may go into a tensor: a cuda::GpuMatND, or a Mat if that or the source is a tensor already.
class OutputImages {
public:
    using Argument = std::variant<_OutputArray, OutputTensor>;

    /// What withGain() asks for.
    struct Conversion {
        ChannelValues gain, offset;
        int ddepth;
    };

    template <class Array, class = std::enable_if_t<isArrayFor<_OutputArray, Array>>>
    OutputImages(Array&& array) // NOLINT(bugprone-forwarding-reference-overload): it takes no OutputImages.
        : argument_(std::in_place_type<_OutputArray>, std::forward<Array>(array))
    {
    }

    OutputImages(const std::vector<cuda::GpuMat>& fixed) : argument_(_InputOutputArray(fixed)) {}
    OutputImages(std::vector<cuda::GpuMat>&& fixed) : OutputImages(std::as_const(fixed)) {}
    OutputImages(cuda::GpuMatND& tensor) : OutputImages(OutputTensor(tensor)) {}
    OutputImages(const cuda::GpuMatND& tensor) : OutputImages(OutputTensor(tensor)) {}
    OutputImages(const OutputTensor& tensor) : argument_(tensor) {}

    const Argument& argument() const { return argument_; }
    const std::optional<Conversion>& conversion() const { return conversion_; }

private:
    friend OutputImages withGain(OutputImages dst, const ChannelValues& gain, const ChannelValues& offset, int ddepth);

    Argument argument_;
    std::optional<Conversion> conversion_;
};

/// As the result of a resize or a warp: applies a gain and an offset, and changes the depth, as the pixels are stored.
/// The bytes are those of the same call followed by brightnessContrast(), but that BORDER_TRANSPARENT leaves its pixels
/// as they are.
inline OutputImages withGain(OutputImages dst, const ChannelValues& gain, const ChannelValues& offset = 0,
                             int ddepth = -1)
{
    dst.conversion_ = {gain, offset, ddepth};
    return dst;
}

} // namespace cv::xcuda
