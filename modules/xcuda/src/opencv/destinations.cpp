#include "opencv/destinations.hpp"

namespace cv::xcuda {

using core::reject;
using cuda::GpuMat;
using cuda::GpuMatND;

namespace {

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

void replace(Mat& matrix, const core::Shape& shape, int type)
{
    matrix = Mat(shape, type);
}

void replace(GpuMat& matrix, const core::Shape& shape, int type)
{
    matrix = GpuMat(shape[0], shape[1], type);
}

void replace(GpuMatND& matrix, const core::Shape& shape, int type)
{
    matrix = GpuMatND(GpuMatND::SizeArray(shape.data(), shape.data() + shape.size()), type);
}

/// When OpenCV runs out of device memory, it throws and also leaves the error for the next launch to find.
template <class Allocate>
void allocating(bool onGpu, const Allocate& allocate)
try {
    allocate();
} catch (const Exception&) {
    if (onGpu)
        cudaGetLastError();
    throw;
}

template <class Matrix>
bool fits(const Matrix& matrix, const core::Image& shape)
{
    return !matrix.empty() && _InputArray(matrix).dims() <= 2 && matrix.size() == toOpenCv(shape.size) &&
           matrix.type() == toOpenCv(shape.type);
}

template <class Matrix>
std::string describe(const Matrix& matrix)
{
    return toText(toCore(Size(matrix.cols, matrix.rows))) + " " + toText(pixelTypeOf(matrix.type()));
}

} // namespace

core::Tensor TensorDestination::allocate(const core::Shape& shape, core::PixelType type, bool clears)
{
    core::Execution& on = call_.on;
    on.requireSide(!std::holds_alternative<const Mat*>(array_.matrix()), name_);
    core::requireShape(shape, type, name_);
    const core::Tensor given = tensorOf(array_);
    if (!given.empty() && given.shape == shape && given.type == type)
        return core::wellLaidOut(given, name_);

    const std::string wanted = core::toText(shape) + " " + toText(type);
    if (std::holds_alternative<const GpuMat*>(array_.matrix()) && shape.size() != 2)
        reject(name_, "a GpuMat", "a GpuMatND, to hold " + wanted);
    std::visit(
        [&](const auto* matrix) {
            if (!array_.replaceable() || (!given.empty() && !ownsItsMemory(*matrix)))
                reject(name_, "fixed at " + core::toText(given.shape) + " " + toText(given.type), wanted);
            if (on.onGpu() && !given.empty())
                xcudev::detail::requireReplaceable(on.stream());
            allocating(on.onGpu(),
                       [&] { replace(const_cast<std::decay_t<decltype(*matrix)>&>(*matrix), shape, toOpenCv(type)); });
        },
        array_.matrix());

    core::Tensor tensor = core::wellLaidOut(tensorOf(array_), name_);
    if (clears)
        on.clear(tensor);
    return tensor;
}

void TensorDestination::release()
{
    std::visit(
        [&](const auto* matrix) {
            if (array_.replaceable() && ownsItsMemory(*matrix))
                const_cast<std::decay_t<decltype(*matrix)>&>(*matrix).release();
        },
        array_.matrix());
}

Destination::Destination(Call& call, const OutputImages& images, const char* name)
    : call_(call), argument_(images.argument()), name_(name)
{
    if (const auto& given = images.conversion())
        conversion = call.gain(given->gain, given->offset, given->ddepth);
}

bool Destination::isList() const
{
    const auto* array = std::get_if<_OutputArray>(&argument_);
    return array != nullptr && call_.form() != Call::Form::OneImage &&
           (array->isMatVector() || array->isGpuMatVector());
}

std::optional<OutputTensor> Destination::tensor() const
{
    if (const auto* given = std::get_if<OutputTensor>(&argument_))
        return *given;
    const auto& array = std::get<_OutputArray>(argument_);
    const Call::Form form = call_.form();
    if (!array.isMat() || form == Call::Form::OneImage || (form == Call::Form::List && array.dims() <= 2))
        return std::nullopt;
    Mat& matrix = array.getMatRef();
    return array.fixedSize() ? OutputTensor(std::as_const(matrix)) : OutputTensor(matrix);
}

void Destination::check(const core::Images& shapes)
{
    for (int item = 0; item < shapes.distinctSizes(); ++item)
        core::requireSize(shapes[item].size, shapes.channels(), name_);
    if (tensor()) {
        if (!shapes.haveOneSize())
            reject(name_, "a tensor", "a std::vector, as the results differ in size");
        return;
    }
    const auto& array = std::get<_OutputArray>(argument_);
    if (isList())
        return call_.on.requireSide(array.isGpuMatVector(), name_);
    call_.requireImageKind(array, name_);
    if (call_.form() != Call::Form::OneImage)
        reject("src",
               call_.form() != Call::Form::List ? "a tensor"
               : call_.on.onGpu()               ? "a std::vector of GpuMat"
                                                : "a std::vector of Mat",
               "a Mat or a GpuMat of one image, unless dst is a std::vector or a tensor too");
    if (array.fixedSize() && array.size() != toOpenCv(shapes[0].size))
        reject(name_, "fixed at " + toText(toCore(array.size())), toText(shapes[0].size));
    requireType(shapes.type());
}

void Destination::requireType(core::PixelType type) const
{
    const auto* array = std::get_if<_OutputArray>(&argument_);
    if (array == nullptr || !array->fixedType())
        return;
    if (const core::PixelType fixed = pixelTypeOf(isList() ? array->getFlags() : array->type()); fixed != type)
        reject(name_, "fixed at " + toText(fixed), toText(type));
}

template <class Matrix>
core::Image Destination::allocateImage(Matrix& matrix, const core::Image& shape, bool clears)
{
    if (fits(matrix, shape))
        return core::wellLaidOut(imageOf(matrix), name_);
    if constexpr (std::is_same_v<Matrix, GpuMat>)
        allocating(true, [&] {
            xcudev::detail::createResult(matrix, toOpenCv(shape.size), toOpenCv(shape.type), call_.on.stream());
        });
    else
        matrix.create(toOpenCv(shape.size), toOpenCv(shape.type));
    const core::Image image = core::wellLaidOut(imageOf(matrix), name_);
    if (clears)
        call_.on.clear(image);
    return image;
}

template <class Matrix>
core::Images Destination::allocateList(const core::Images& shapes, bool clears)
{
    const auto& array = std::get<_OutputArray>(argument_);
    auto& matrices = *static_cast<std::vector<Matrix>*>(array.getObj());
    const auto count = size_t(shapes.count());
    if (array.fixedSize() && matrices.size() != count)
        reject(name_, core::formatted("fixed at %zu images", matrices.size()), core::formatted("a list of %zu", count));
    for (size_t item = 0; item < count && array.fixedSize(); ++item)
        if (const core::Image shape = shapes[int(item)]; !fits(matrices[item], shape))
            reject(core::itemName(name_, int(item)), "fixed at " + describe(matrices[item]),
                   toText(shape.size) + " " + toText(shape.type));
    if (!array.fixedSize())
        requireType(shapes.type());

    if (call_.on.onGpu() && matrices.size() > count)
        xcudev::detail::requireReplaceable(call_.on.stream());
    matrices.resize(count);
    std::vector<core::Image> images(count);
    for (size_t item = 0; item < count; ++item)
        images[item] = allocateImage(matrices[item], shapes[int(item)], clears);
    return core::Images(std::move(images));
}

/// A tensor that fits in any form is kept. A new one has the form of the source, or after a list that of the old one.
core::Images Destination::allocateTensor(const OutputTensor& array, const core::Images& shapes, bool clears)
{
    const auto [width, height] = shapes[0].size;
    const core::PixelType type = shapes.type();
    const core::Shape pixels{shapes.count(), height, width};
    const core::Shape channels{shapes.count(), height, width, type.channels};
    const core::Tensor given = tensorOf(array);
    const bool ofPixels = given.shape == pixels && given.type == type;
    const bool ofChannels =
        (given.shape == channels && given.type == core::PixelType{type.depth}) ||
        (!ofPixels &&
         (call_.form() == Call::Form::List ? given.dims() == 4 : call_.form() == Call::Form::TensorOfChannels));
    requireType(ofChannels ? core::PixelType{type.depth} : type);

    TensorDestination result(call_, array, name_);
    if (!ofPixels && !ofChannels && call_.form() == Call::Form::OneImage)
        return result.allocate({height, width}, type, clears).image();
    const core::Tensor items =
        ofChannels ? result.allocate(channels, {type.depth}, clears) : result.allocate(pixels, type, clears);
    if (items.steps[2] != type.bytes())
        reject(name_, "laid out with gaps between its pixels", "without");
    return {{items.data, items.steps[1], shapes[0].size, type}, shapes.count(), items.steps[0]};
}

core::Images Destination::allocate(const core::Images& shapes, bool clears)
{
    check(shapes);
    if (const auto array = tensor())
        return allocateTensor(*array, shapes, clears);
    const auto& array = std::get<_OutputArray>(argument_);
    if (isList())
        return array.isMatVector() ? allocateList<Mat>(shapes, clears) : allocateList<GpuMat>(shapes, clears);
    return array.isMat() ? allocateImage(array.getMatRef(), shapes[0], clears)
                         : allocateImage(array.getGpuMatRef(), shapes[0], clears);
}

void Destination::release()
{
    if (const auto array = tensor())
        return TensorDestination(call_, *array, name_).release();
    const auto& array = std::get<_OutputArray>(argument_);
    if (!isList() || array.fixedSize())
        return;
    if (array.isMatVector())
        static_cast<std::vector<Mat>*>(array.getObj())->clear();
    else
        array.getGpuMatVecRef().clear();
}

} // namespace cv::xcuda
