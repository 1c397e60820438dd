#include "opencv/conversions.hpp"

namespace cv::xcuda {

namespace {

core::Tensor described(const Mat& matrix)
{
    core::Tensor tensor{matrix.empty() ? nullptr : matrix.data, {}, {}, pixelTypeOf(matrix.type())};
    for (int i = 0; i < matrix.dims; ++i) {
        tensor.shape.push_back(matrix.size[i]);
        tensor.steps.push_back(matrix.step[i]);
    }
    return tensor;
}

core::Tensor described(const cuda::GpuMat& matrix)
{
    return matrix.rows > 0 && matrix.cols > 0 ? core::Tensor::of(imageOf(matrix)) : core::Tensor{};
}

core::Tensor described(const cuda::GpuMatND& matrix)
{
    if (matrix.empty())
        return {};
    return {matrix.getDevicePtr(), core::Shape(matrix.size.begin(), matrix.size.end()), matrix.step,
            pixelTypeOf(matrix.type())};
}

} // namespace

core::Tensor tensorOf(const InputTensor& array)
{
    return std::visit([](const auto* matrix) { return described(*matrix); }, array.matrix());
}

std::shared_ptr<void> referenceTo(const InputTensor& array)
{
    return std::visit(
        [](const auto* matrix) -> std::shared_ptr<void> {
            return std::make_shared<std::decay_t<decltype(*matrix)>>(*matrix);
        },
        array.matrix());
}

std::string kindName(InputArray array)
{
    switch (array.kind()) {
    case _InputArray::NONE: return "missing";
    case _InputArray::MAT: return "a Mat";
    case _InputArray::MATX: return "a Matx, a Vec or a std::array";
    case _InputArray::STD_VECTOR:
    case _InputArray::STD_BOOL_VECTOR: return "a std::vector";
    case _InputArray::STD_VECTOR_VECTOR: return "a std::vector of std::vector";
    case _InputArray::STD_VECTOR_MAT: return "a std::vector of Mat";
    case _InputArray::STD_ARRAY_MAT: return "a std::array of Mat";
    case _InputArray::UMAT: return "a UMat";
    case _InputArray::STD_VECTOR_UMAT: return "a std::vector of UMat";
    case _InputArray::CUDA_GPU_MAT: return "a GpuMat";
    case _InputArray::STD_VECTOR_CUDA_GPU_MAT: return "a std::vector of GpuMat";
    case _InputArray::CUDA_HOST_MEM: return "a HostMem";
    case _InputArray::OPENGL_BUFFER: return "an ogl::Buffer";
    default: return "a GpuMatND, or a std::vector of them"; // OpenCV 4.10 has no names for these.
    }
}

} // namespace cv::xcuda
