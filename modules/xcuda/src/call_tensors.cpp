// The part of Call that takes matrices of more than two dimensions.

#include "call.hpp"
#include "opencv2/xcudev/wide_read.hpp"

#include <opencv2/core/check.hpp>

namespace cv::xcuda {
namespace {

using cuda::GpuMat;
using cuda::GpuMatND;

/// Far more than any memory holds, and far less than overflows a size_t.
constexpr double maxBytes = 0x1p46;

Tensor tensorOf(const Mat& matrix)
{
    Tensor tensor{matrix.empty() ? nullptr : matrix.data, {}, {}, matrix.type()};
    for (int i = 0; i < matrix.dims; ++i) {
        tensor.shape.push_back(matrix.size[i]);
        tensor.steps.push_back(matrix.step[i]);
    }
    return tensor;
}

Tensor tensorOf(const GpuMat& matrix)
{
    return matrix.rows > 0 && matrix.cols > 0 ? Tensor::of(imageOf(matrix)) : Tensor{};
}

Tensor tensorOf(const GpuMatND& matrix)
{
    if (matrix.empty())
        return {};
    return {matrix.getDevicePtr(), Shape(matrix.size.begin(), matrix.size.end()), matrix.step, matrix.type()};
}

Tensor tensorOf(const InputTensor& array)
{
    return std::visit([](const auto* matrix) { return tensorOf(*matrix); }, array.matrix());
}

bool ownsItsMemory(const Mat& matrix)
{
    return matrix.u != nullptr;
}

bool ownsItsMemory(const GpuMat& matrix)
{
    return matrix.refcount != nullptr;
}

bool ownsItsMemory(const GpuMatND& matrix)
{
    return !matrix.external();
}

void allocate(Mat& matrix, const Shape& shape, int type)
{
    matrix = Mat(shape, type);
}

void allocate(GpuMat& matrix, const Shape& shape, int type)
{
    matrix = GpuMat(shape[0], shape[1], type);
}

void allocate(GpuMatND& matrix, const Shape& shape, int type)
{
    matrix = GpuMatND(GpuMatND::SizeArray(shape.data(), shape.data() + shape.size()), type);
}

/// Calls `visit` with the offsets in `a` and in `b` of each part that has `dims` dimensions.
template <class Visitor>
void forEachPart(const Tensor& a, const Tensor& b, int dims, const Visitor& visit, int outer = 0, size_t inA = 0,
                 size_t inB = 0)
{
    if (outer + dims >= a.dims())
        return visit(inA, inB);
    for (int i = 0; i < a.shape[outer]; ++i)
        forEachPart(a, b, dims, visit, outer + 1, inA + i * a.steps[outer], inB + i * b.steps[outer]);
}

/// How many inner dimensions have rows that are all one step apart.
int dimsOfOneImage(const Tensor& tensor)
{
    int dims = 2;
    while (dims < tensor.dims() && tensor.step(dims) == tensor.step(dims - 1) * tensor.side(dims - 1) &&
           double(tensor.step(dims)) / double(tensor.step(1)) * tensor.side(dims) <= Call::maxSide)
        ++dims;
    return dims;
}

Image innerImage(const Tensor& tensor, int dims, size_t offset)
{
    Image image{tensor.data + offset, tensor.step(1), {tensor.side(0), 1}, tensor.type};
    for (int axis = 1; axis < dims; ++axis)
        image.size.height *= tensor.side(axis);
    return image;
}

} // namespace

void release(const OutputTensor& array)
{
    std::visit(
        [&](const auto* matrix) {
            if (array.replaceable() && ownsItsMemory(*matrix))
                const_cast<std::decay_t<decltype(*matrix)>&>(*matrix).release();
        },
        array.matrix());
}

std::shared_ptr<void> referenceTo(const InputTensor& array)
{
    return std::visit(
        [](const auto* matrix) -> std::shared_ptr<void> {
            return std::make_shared<std::decay_t<decltype(*matrix)>>(*matrix);
        },
        array.matrix());
}

Tensor Call::hold(const InputTensor& array, const char* name)
{
    held_.push_back(referenceTo(array));
    Tensor tensor = tensorOf(array);
    for (int i = tensor.dims() - 2; i >= 0; --i) {
        const size_t least = tensor.steps[i + 1] * tensor.shape[i + 1];
        if (tensor.shape[i] == 1)
            tensor.steps[i] = least;
        if (tensor.steps[i] < least)
            reject(name, format("laid out with a step of %zu", tensor.steps[i]), format("%zu or more there", least));
    }
    if (const size_t bytes = CV_ELEM_SIZE1(tensor.type); !tensor.alignedTo(bytes))
        reject(name, format("at address %p", static_cast<void*>(tensor.data)),
               format("aligned to %zu bytes, and so must its steps", bytes));
    return tensor;
}

Tensor Call::input(const InputTensor& array, int fewest, int most, const char* name)
{
    place(!std::holds_alternative<const Mat*>(array.matrix()), name);
    const Tensor tensor = tensorOf(array);
    if (tensor.empty() || tensor.dims() < fewest || tensor.dims() > most)
        reject(name, tensor.empty() ? "empty" : toText(tensor.shape),
               fewest == most ? format("a matrix of %d dimensions", most)
                              : format("a matrix of %d to %d dimensions", fewest, most));
    requireShape(tensor.shape, tensor.type, name);
    return hold(array, name);
}

Tensor Call::output(const OutputTensor& array, const Shape& shape, int type, const char* name, bool partial)
{
    place(!std::holds_alternative<const Mat*>(array.matrix()), name);
    requireShape(shape, type, name);
    const Tensor given = tensorOf(array);
    if (!given.empty() && given.shape == shape && given.type == type)
        return hold(array, name);

    const std::string wanted = toText(shape) + " " + typeToString(type);
    if (std::holds_alternative<const GpuMat*>(array.matrix()) && shape.size() != 2)
        reject(name, "a GpuMat", "a GpuMatND, to hold " + wanted);
    if (onGpu_ && !given.empty())
        xcudev::detail::requireReplaceable(stream_);
    std::visit(
        [&](const auto* matrix) {
            if (!array.replaceable() || (!given.empty() && !ownsItsMemory(*matrix)))
                reject(name, "fixed at " + toText(given.shape) + " " + typeToString(given.type), wanted);
            allocating([&] { allocate(const_cast<std::decay_t<decltype(*matrix)>&>(*matrix), shape, type); });
        },
        array.matrix());

    Tensor tensor = hold(array, name);
    if (partial) {
        const int dims = dimsOfOneImage(tensor);
        forEachPart(tensor, tensor, dims, [&](size_t offset, size_t) { clear(innerImage(tensor, dims, offset)); });
    }
    return tensor;
}

void Call::requireShape(const Shape& shape, int type, const char* name) const
{
    double bytes = CV_ELEM_SIZE(type);
    for (const int side : shape) {
        if (side < 1 || side > maxSide)
            reject(name, toText(shape), format("from 1 to %d elements a side", maxSide));
        bytes *= side;
    }
    if (bytes > maxBytes)
        reject(name, toText(shape), "64 TiB or less");
}

Tensor Call::apartFrom(const Tensor& source, const Tensor& target)
{
    if (!mayOverlap(source, target))
        return source;
    Tensor separate = scratchTensor(source.shape, source.type);
    copy(source, separate);
    return separate;
}

Image Call::apartFrom(const Image& source, const Tensor& target)
{
    return mayOverlap(Tensor::of(source), target) ? apartFrom(source, source) : source;
}

Tensor Call::scratchTensor(const Shape& shape, int type)
{
    Tensor tensor = Tensor::laidOut(shape, type, xcudev::wordBytes);
    tensor.data = scratchBytes(tensor.steps[0] * shape[0]);
    return tensor;
}

void Call::copy(const Tensor& from, const Tensor& to) const
{
    const int dims = std::min(dimsOfOneImage(from), dimsOfOneImage(to));
    forEachPart(from, to, dims,
                [&](size_t inFrom, size_t inTo) { copy(innerImage(from, dims, inFrom), innerImage(to, dims, inTo)); });
}

std::string toText(const Shape& shape)
{
    std::string text;
    for (const int side : shape)
        text += (text.empty() ? "" : " x ") + std::to_string(side);
    return "[" + text + "]";
}

} // namespace cv::xcuda
