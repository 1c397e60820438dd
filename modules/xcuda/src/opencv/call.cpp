#include "opencv/call.hpp"

namespace cv::xcuda {

using core::formatted;
using core::reject;
using cuda::GpuMat;

namespace {

void onOpenCvsThreads(int count, double parts, const std::function<void(int first, int end)>& work)
{
    parallel_for_(
        {0, count}, [&](const Range& range) { work(range.start, range.end); }, parts);
}

template <class Matrix>
core::Image checked(const Matrix& matrix, const char* name)
{
    if (matrix.empty())
        reject(name, "empty", "an image of at least one pixel");
    if constexpr (std::is_same_v<Matrix, Mat>) {
        if (matrix.dims > 2)
            reject(name, formatted("an array of %d dimensions", matrix.dims), "a 2D image");
    }
    core::requireSize(toCore(matrix.size()), matrix.channels(), name);
    return core::wellLaidOut(imageOf(matrix), name);
}

template <class T>
const T& objectOf(InputArray array)
{
    return *static_cast<const T*>(array.getObj());
}

/// The one matrix that an array stands for.
Mat matrixOf(InputArray array, const char* name)
{
    if (array.kind() == _InputArray::STD_VECTOR_VECTOR || array.kind() == _InputArray::STD_ARRAY_MAT ||
        array.isUMatVector())
        reject(name, kindName(array), "a matrix, or a std::vector of Mat or of elements such as Matx");
    return array.getMat();
}

/// Any array of numbers on the host, as a continuous matrix. Each Mat of a list becomes a row.
Mat hostNumbers(InputArray array, const char* name)
{
    if (array.kind() == _InputArray::STD_VECTOR) { // OpenCV 5 cannot even count elements as large as a Matx33d.
        const auto& bytes = objectOf<std::vector<uchar>>(array);
        const int type = CV_MAT_TYPE(array.getFlags());
        return bytes.empty()
                   ? Mat()
                   : Mat(1, int(bytes.size() / CV_ELEM_SIZE(type)), type, const_cast<uchar*>(bytes.data())).clone();
    }
    if (!array.isMatVector())
        return matrixOf(array, name).clone();

    const auto& items = objectOf<std::vector<Mat>>(array);
    Mat rows;
    for (size_t item = 0; item < items.size(); ++item) {
        Mat numbers;
        items[item].convertTo(numbers, CV_64F);
        const size_t count = numbers.total() * numbers.channels();
        if (count == 0 || (item > 0 && count != size_t(rows.cols)))
            reject(name, formatted("a list with an item of %zu numbers", count),
                   "a list of items that are alike, and not empty");
        if (numbers.rows > 1 && numbers.cols > 1 && numbers.cols != 3)
            reject(core::itemName(name, int(item)), formatted("a matrix of %d columns", numbers.cols), "one of 3");
        rows.push_back(numbers.reshape(1, 1));
    }
    return rows;
}

} // namespace

Call::Call(StreamRef stream) : on(stream.handle(), onOpenCvsThreads) {}

// A reference keeps an input alive when the same matrix is the output, and is allocated anew.
core::Image Call::hold(const Mat& matrix, const char* name)
{
    on.hold(std::make_shared<Mat>(matrix));
    return checked(matrix, name);
}

core::Image Call::hold(const GpuMat& matrix, const char* name)
{
    if (heldCount_ < held_.size())
        held_[heldCount_++].emplace(matrix);
    else
        on.hold(std::make_shared<GpuMat>(matrix));
    return checked(matrix, name);
}

template <class Matrix>
core::Images Call::hold(const std::vector<Matrix>& matrices, const char* name)
{
    if (matrices.empty())
        return {};
    on.hold(std::make_shared<std::vector<Matrix>>(matrices));
    std::vector<core::Image> images(matrices.size());
    for (size_t item = 0; item < images.size(); ++item) {
        try {
            images[item] = checked(matrices[item], name);
        } catch (const core::Failure&) { // Only now is the item's name worth making.
            checked(matrices[item], (core::itemName(name, int(item)) + ": an image").c_str());
        }
        if (images[item].type != images[0].type)
            reject(core::itemName(name, int(item)), toText(images[item].type),
                   toText(images[0].type) + ", as the first is");
    }
    return core::Images(std::move(images));
}

void Call::requireImageKind(InputArray array, const char* name)
{
    if (!array.isGpuMat() && !array.isMat())
        reject(name, kindName(array), "a Mat or a GpuMat");
    on.requireSide(array.isGpuMat(), name);
}

core::Image Call::image(InputArray array, const char* name)
{
    requireImageKind(array, name);
    return array.isGpuMat() ? hold(objectOf<GpuMat>(array), name) : hold(objectOf<Mat>(array), name);
}

core::Tensor Call::tensor(const InputTensor& array, const char* name)
{
    on.requireSide(!std::holds_alternative<const Mat*>(array.matrix()), name);
    on.hold(referenceTo(array));
    const core::Tensor given = tensorOf(array);
    return given.empty() ? given : core::wellLaidOut(given, name);
}

core::Images Call::itemsOf(const InputTensor& array, const char* name, Form& form)
{
    core::Tensor items = tensor(array, name);
    core::requireDims(items, 2, 4, name);
    form = items.dims() == 2 ? Form::OneImage : items.dims() == 3 ? Form::TensorOfPixels : Form::TensorOfChannels;
    if (form == Form::TensorOfPixels && items.type.channels == 1 && items.side(0) <= core::maxTunedChannels)
        reject(name, core::toText(items.shape) + ", an array of 3 dimensions that may be one image or several",
               "N x H x W x C");
    if (form == Form::TensorOfChannels) {
        if (items.type.channels != 1 || items.side(0) > CV_CN_MAX || items.step(1) != items.side(0) * items.step(0))
            reject(name, core::toText(items.shape) + " " + toText(items.type),
                   formatted("N x H x W x C single channels, with up to %d side by side", CV_CN_MAX));
        items.type.channels = items.side(0);
        items.shape.pop_back();
        items.steps.pop_back();
    }
    core::requireSize(items.image().size, items.type.channels, name);
    return {items.image(), items.side(2), items.step(2)};
}

core::Images Call::batchOf(const InputImages& images, const char* name, Form& form)
{
    if (const auto* matrix = std::get_if<InputTensor>(&images.argument()))
        return itemsOf(*matrix, name, form);
    const auto& array = std::get<_InputArray>(images.argument());
    if (array.isMatVector() || array.isGpuMatVector()) {
        form = Form::List;
        on.requireSide(array.isGpuMatVector(), name);
        return array.isMatVector() ? hold(objectOf<std::vector<Mat>>(array), name)
                                   : hold(objectOf<std::vector<GpuMat>>(array), name);
    }
    if (array.isMat() && array.dims() > 2)
        return itemsOf(objectOf<Mat>(array), name, form);
    form = Form::OneImage;
    return image(array, name);
}

core::Images Call::source(const InputImages& images, const char* name)
{
    return batchOf(images, name, form_);
}

core::Images Call::optional(const InputImages& images, const char* name)
{
    const auto* array = std::get_if<_InputArray>(&images.argument());
    Form form{};
    return array != nullptr && array->empty() ? core::Images() : batchOf(images, name, form);
}

core::Images Call::tables(const InputImages& images, const char* name, bool& onGpu)
{
    const auto* array = std::get_if<_InputArray>(&images.argument());
    onGpu = array == nullptr ? on.onGpu() : array->isGpuMat() || array->isGpuMatVector();
    if (onGpu || array == nullptr || array->empty())
        return optional(images, name);
    return array->isMatVector() ? hold(objectOf<std::vector<Mat>>(*array), name) : hold(matrixOf(*array, name), name);
}

core::Numbers Call::numbers(InputArray array, const char* name)
{
    if (array.isGpuMatVector() && !array.empty())
        reject(name, "a list of GpuMat", "one GpuMat with a row for each item");
    if (array.kind() != _InputArray::STD_VECTOR && array.empty())
        return {};
    if (array.isGpuMat())
        return {image(array, name), true};
    const auto copy = std::make_shared<Mat>(hostNumbers(array, name));
    if (copy->dims > 2)
        reject(name, formatted("an array of %d dimensions", copy->dims), "a list or a 2D matrix");
    if (!copy->empty() && !core::isDepthOfNumbers(core::Depth(copy->depth())))
        copy->convertTo(*copy, CV_64F);
    on.hold(copy);
    return {copy->empty() ? core::Image{} : core::wellLaidOut(imageOf(*copy), name)};
}

core::Numbers Call::matrices(InputArray M)
{
    if (M.isGpuMat() && form_ == Form::OneImage)
        reject("M", "on the GPU", "on the host, unless src is a batch");
    // A Matx is the caller's own, and so spares a small call a copy.
    if (M.kind() == _InputArray::MATX && core::isDepthOfNumbers(core::Depth(M.depth())))
        return {imageOf(M.getMat())};
    if (M.isMat() && M.dims() == 3)
        return numbers(
            M.getMat().clone().reshape(1, {M.getMat().size[0], M.getMat().size[1] * M.getMat().size[2] * M.channels()}),
            "M");
    return numbers(M, "M");
}

core::GainArguments Call::gain(const ChannelValues& gain, const ChannelValues& offset, int ddepth)
{
    const auto numbersOf = [&](const ChannelValues& given, const char* name) {
        core::ChannelNumbers result{toCore(given.values), given.plain, {}};
        if (const auto* onHost = std::get_if<Mat>(&given.rows))
            result.rows = numbers(*onHost, name);
        else if (const auto* onGpu = std::get_if<GpuMat>(&given.rows))
            result.rows = numbers(*onGpu, name);
        return result;
    };
    return {numbersOf(gain, "gain"), numbersOf(offset, "offset"), depthIn(ddepth)};
}

} // namespace cv::xcuda
