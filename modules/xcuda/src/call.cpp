#include "call.hpp"

#include "device_memory.hpp"
#include "lifetime.hpp"
#include "type_dispatch.hpp"

#include <opencv2/core/check.hpp>

#include <cfloat>
#include <climits>

namespace cv::xcuda {

using xcudev::checkCuda;

namespace {

/// Leaves room to add a tile's width to an offset in a row.
constexpr int64_t maxRowValues = INT_MAX - (1 << 20);

/// Lets any scratch image be a texture.
constexpr int scratchAlignment = 512;

} // namespace

void Call::reject(const char* name, const std::string& value, const std::string& accepted) const
{
    error(Error::StsBadArg, std::string(name) + " is " + value + "; it must be " + accepted + ".", function_, __FILE__,
          __LINE__);
}

void Call::place(bool onGpu, const char* name)
{
    const auto where = [](bool gpu) { return std::string(gpu ? "on the GPU (GpuMat)" : "on the host (Mat)"); };
    if (placedBy_ == nullptr) {
        placedBy_ = name;
        onGpu_ = onGpu;
        if (onGpu)
            outsideCapture_.emplace();
    } else if (onGpu != onGpu_) {
        reject(name, where(onGpu), where(onGpu_) + ", as " + placedBy_ + " is");
    }
}

void Call::place(InputArray array, const char* name)
{
    if (!array.isGpuMat() && !array.isMat())
        reject(name, kindName(array), "a Mat or a GpuMat");
    place(array.isGpuMat(), name);
}

Image Call::hold(InputArray array, const char* name)
{
    // A reference keeps an input alive when the same matrix is the output, and is allocated anew.
    const auto keep = [this](const auto& matrix) {
        held_.push_back(std::make_shared<std::decay_t<decltype(matrix)>>(matrix));
        return imageOf(matrix);
    };
    Image image;
    if (!array.isGpuMat())
        image = keep(array.getMat());
    else if (const auto& matrix = *static_cast<const cuda::GpuMat*>(array.getObj()); heldInPlace_ < inPlace_.size())
        image = imageOf(inPlace_[heldInPlace_++].emplace(matrix));
    else
        image = keep(matrix);
    if (image.size.height == 1)
        image.step = image.rowBytes();
    if (image.step < image.rowBytes() || !image.alignedTo(image.channelBytes()))
        reject(name, format("at address %p with a step of %zu", static_cast<void*>(image.data), image.step),
               format("aligned to %zu bytes, with a step of %zu or more", image.channelBytes(), image.rowBytes()));
    return image;
}

Image Call::input(InputArray array, const char* name)
{
    place(array, name);
    if (array.empty())
        reject(name, "empty", "an image of at least one pixel");
    if (array.dims() > 2)
        reject(name, format("an array of %d dimensions", array.dims()), "a 2D image");
    requireSize(array.size(), array.channels(), name);
    return hold(array, name);
}

void Call::checkOutput(OutputArray array, Size size, int type, const char* name)
{
    place(array, name);
    requireSize(size, CV_MAT_CN(type), name);
    if (array.fixedSize() && array.size() != size)
        reject(name, "fixed at " + toText(array.size()), toText(size));
    if (array.fixedType() && array.type() != type)
        reject(name, "fixed at " + typeToString(array.type()), typeToString(type));
}

Image Call::output(OutputArray array, Size size, int type, const char* name)
{
    checkOutput(array, size, type, name);
    allocating([&] {
        if (array.isGpuMat())
            xcudev::detail::createResult(array.getGpuMatRef(), size, type, stream_);
        else
            array.create(size, type);
    });
    return hold(array, name);
}

Image Call::partialOutput(OutputArray array, Size size, int type)
{
    checkOutput(array, size, type, "dst");
    const bool allocated = array.dims() <= 2 && array.size() == size && array.type() == type && !array.empty();
    const Image image = output(array, size, type);
    if (!allocated)
        clear(image);
    return image;
}

void Call::requireArithmeticDepth(int depth, const char* name) const
{
    if (!isArithmeticDepth(depth))
        reject(name, depthName(depth), "CV_8U, CV_16U, CV_16S, CV_16F or CV_32F");
}

void Call::requireSize(Size size, int channels, const char* name) const
{
    if (size.width < 1 || size.height < 1 || size.width > maxSide || size.height > maxSide)
        reject(name, toText(size), format("from 1 to %d pixels a side", maxSide));
    if (int64_t{size.width} * channels > maxRowValues)
        reject(name, format("%d pixels of %d channels wide", size.width, channels),
               "at most " + std::to_string(maxRowValues) + " values wide");
}

void Call::requireShape(const Image& image, Size size, int type, const char* name) const
{
    if (image.size != size || image.type != type)
        reject(name, toText(image.size) + " " + typeToString(image.type), toText(size) + " " + typeToString(type));
}

float Call::finiteFloat(double value, const char* name) const
{
    if (!(std::abs(value) <= FLT_MAX))
        reject(name, toText(value), "finite as a float");
    return static_cast<float>(value);
}

void Call::requirePositive(double value, const char* name) const
{
    if (!(finiteFloat(value, name) >= FLT_MIN))
        reject(name, toText(value), "above 0");
}

void Call::requireContext(const GpuContext& madeIn, const char* name) const
{
    const GpuContext current = GpuContext::current();
    if (madeIn.device != current.device)
        reject(name, format("on device %d", madeIn.device), format("on the current device, %d", current.device));
    if (madeIn.id != current.id)
        reject(name, "from before a device reset, or from another CUDA context", "made anew");
}

Image Call::apartFrom(const Image& source, const Image& target)
{
    if (!mayOverlap(source, target))
        return source;
    const Image separate = scratch(source.size, source.type);
    copy(source, separate);
    return separate;
}

Image Call::scratch(Size size, int type)
{
    Image image{nullptr, 0, size, type};
    image.step = alignSize(image.rowBytes(), !onGpu_                                   ? 1
                                             : image.rowBytes() < 8 * scratchAlignment ? 32
                                                                                       : scratchAlignment);
    image.data = alignPtr(scratchBytes(image.step * size.height + scratchAlignment), scratchAlignment);
    return image;
}

uint8_t* Call::scratchBytes(size_t bytes)
{
    held_.push_back(onGpu_ ? allocateOnStream(bytes, stream_) : std::shared_ptr<void>(fastMalloc(bytes), fastFree));
    return static_cast<uint8_t*>(held_.back().get());
}

uint8_t* Call::constantBytes(size_t bytes)
{
    if (!onGpu_)
        return scratchBytes(bytes);
    held_.push_back(allocateConstants(bytes, stream_));
    return static_cast<uint8_t*>(held_.back().get());
}

const uint8_t* Call::parameters(const void* data, size_t bytes)
{
    if (!onGpu_)
        return static_cast<const uint8_t*>(data);
    uint8_t* target = constantBytes(alignSize(bytes, sizeof(uint64_t)));
    writeOnStream(target, data, bytes, stream_);
    return target;
}

Carried Call::carry(const void* data, size_t bytes)
{
    Carried carried{};
    if (bytes <= sizeof(carried.own))
        std::memcpy(&carried.own, data, bytes);
    else
        carried.elsewhere = parameters(data, bytes);
    return carried;
}

void Call::copy(const Image& from, const Image& to) const
{
    if (onGpu_)
        checkCuda(cudaMemcpy2DAsync(to.data, to.step, from.data, from.step, from.rowBytes(), from.size.height,
                                    cudaMemcpyDefault, stream_));
    else
        from.hostMatrix().copyTo(to.hostMatrix());
}

void Call::clear(const Image& image) const
{
    if (onGpu_)
        checkCuda(cudaMemset2DAsync(image.data, image.step, 0, image.rowBytes(), image.size.height, stream_));
    else
        image.hostMatrix() = Scalar();
}

void Call::finish() const
{
    if (!onGpu_ || stream_ != nullptr)
        return;
    checkCuda(cudaStreamSynchronize(nullptr));
    sweepRetired();
}

std::string toText(Size size)
{
    return format("%dx%d", size.width, size.height);
}

std::string toText(double number)
{
    return format("%g", number);
}

std::string depthName(int depth)
{
    const bool named =
        depth >= 0 && depth == CV_MAT_DEPTH(depth) && depthToString(depth) != std::string("<invalid depth>");
    return named ? depthToString(depth) : std::to_string(depth);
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
