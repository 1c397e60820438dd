#include "texture/texture.hpp"
#include "opencv2/xcudev/core/wide_read.hpp"
#include "runtime/device_memory.hpp"

namespace cv::xcuda::core {

Texture::Texture(bool onGpu, const Tensor& pixels, const TextureSettings& settings, std::shared_ptr<void> owner)
    : stored_(pixels), onGpu_(onGpu), type_(pixels.type), settings_(settings)
{
    if (owner) {
        memory_.push_back(std::move(owner));
        return;
    }
    const Depth depth = settings.storage == TextureStorage::Half ? Depth::F16 : type_.depth;
    stored_ = Tensor::laidOut(pixels.shape, {depth, type_.channels}, wordBytes);
}

void Texture::update(Execution& on, const Tensor& pixels, const char* name)
{
    const auto describe = [](const Tensor& tensor, PixelType type) {
        return (tensor.dims() == 2 ? toText(tensor.image().size) : toText(tensor.shape)) + " " + toText(type);
    };
    if (pixels.shape != stored_.shape || pixels.type != type_)
        reject(name, describe(pixels, pixels.type), describe(stored_, type_));
    fill(on, pixels);
}

void Texture::upload(Execution& on, const Tensor& pixels)
{
    const Tensor staged =
        stored_.data != nullptr && pixels.type == stored_.type ? stored_ : on.scratchTensor(pixels.shape, pixels.type);
    staging_.upload(on, pixels, staged);
    fill(on, staged);
}

bool Texture::canTake(const Tensor& pixels) const
{
    return onGpu_ && context_.stillExists() && stored_.shape == pixels.shape && type_ == pixels.type;
}

void Texture::keepAliveFor(cudaStream_t stream)
{
    requireCurrentContext();
    if (onGpu_)
        usedOn(stream);
}

void Texture::requireCurrentContext() const
{
    if (onGpu_)
        Execution::requireContext(context_, "the texture");
}

uint8_t* Texture::allocate(size_t bytes)
{
    memory_.push_back(onGpu_ ? allocateOnDevice(bytes) : allocateOnHost(bytes));
    return static_cast<uint8_t*>(memory_.back().get());
}

cudaResourceDesc Texture::adopt(cudaArray_t array)
{
    array_.reset(array);
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = array;
    return resource;
}

void checkSettings(const TextureSettings& settings, unsigned use)
{
    requireOneOf(settings.storage, {TextureStorage::Copy, TextureStorage::Half, TextureStorage::Bound},
                 "options.storage", "Copy, Half or Bound");
    const Filter filter = parseFilter("options.interpolation", settings.sampling.flags, use);
    if (parseBorders<3>(settings.sampling.borderModes, "options.borderMode").transparent)
        reject("options.borderMode", std::to_string(border::transparent) + ", BORDER_TRANSPARENT",
               "one of the other borders");
    if (filter.rule == Rule::Spline && settings.storage == TextureStorage::Bound)
        reject("options.storage", "Bound", "Copy or Half for INTER_BSPLINE, as coefficients do not follow changes");
}

} // namespace cv::xcuda::core
