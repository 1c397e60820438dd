#pragma once

/// @file
/// Arguments of more than two dimensions. InputArray takes a cuda::GpuMatND only from OpenCV 5 on, and OutputArray
/// would then replace memory that the caller owns.

#include <opencv2/core/cuda.hpp>

#include <variant>

namespace cv::xcuda {

/// A Mat or a cuda::GpuMatND of any dimensions, or a cuda::GpuMat. It refers to the matrix, as InputArray does.
class InputTensor {
public:
    using Matrix = std::variant<const Mat*, const cuda::GpuMat*, const cuda::GpuMatND*>;

    InputTensor(const Mat& matrix) : matrix_(&matrix) {}
    InputTensor(const cuda::GpuMat& matrix) : matrix_(&matrix) {}
    InputTensor(const cuda::GpuMatND& matrix) : matrix_(&matrix) {}

    const Matrix& matrix() const { return matrix_; }

private:
    Matrix matrix_;
};

/// The same, as a result. A matrix of the right shape and type is written where it is, with its own steps. Any other
/// is allocated anew, unless it is const, a temporary, or a header on memory that you own: then the call throws.
class OutputTensor : public InputTensor {
public:
    using InputTensor::InputTensor;
    OutputTensor(Mat& matrix) : InputTensor(matrix), replaceable_(true) {}
    OutputTensor(cuda::GpuMat& matrix) : InputTensor(matrix), replaceable_(true) {}
    OutputTensor(cuda::GpuMatND& matrix) : InputTensor(matrix), replaceable_(true) {}

    /// A typed matrix counts as const, since the result might have another type.
    template <class T>
    OutputTensor(Mat_<T>& matrix) : InputTensor(matrix)
    {
    }

    bool replaceable() const { return replaceable_; }

private:
    bool replaceable_ = false;
};

} // namespace cv::xcuda
