#include "texture_state.hpp"

#include "border_value.hpp"
#include "gain_job.hpp"
#include "warp_arguments.hpp"

namespace cv::xcuda {

using xcudev::checkCuda;
using Storage = TextureOptions::Storage;

Texture2D::State::State(const Call& call, Size size, int type, Storage storage)
    : type_(type),
      onGpu_(call.onGpu()), stored_{nullptr, 0, size, storage == Storage::Half ? CV_16FC(CV_MAT_CN(type)) : type}
{
    if (!onGpu_) {
        const Mat memory(size, stored_.type);
        bind(memory, imageOf(memory));
        return;
    }
    if (storage == Storage::Bound) {
        const cuda::GpuMat memory(size, type);
        bind(memory, imageOf(memory));
    } else {
        allocateArray(call);
    }
}

Texture2D::State::State(InputArray matrix, const Image& image) : type_(image.type), onGpu_(matrix.isGpuMat())
{
    bind(matrix, image);
}

void Texture2D::State::bind(InputArray matrix, const Image& image)
{
    stored_ = image;
    if (!onGpu_) {
        hostMemory_ = matrix.getMat();
        return;
    }
    deviceMemory_ = matrix.getGpuMat();
    if (canBeTexture(image))
        makeObjects(pitchedResource(image));
}

void Texture2D::State::allocateArray(const Call& call)
{
    const Size size = stored_.size;
    const auto fits = [&](Size limit) { return size.width <= limit.width && size.height <= limit.height; };
    const Size limit(deviceAttribute(cudaDevAttrMaxTexture2DWidth), deviceAttribute(cudaDevAttrMaxTexture2DHeight));
    if (!fits(limit))
        call.reject("image", toText(size), "at most " + toText(limit) + " on this device, unless its storage is Bound");
    gathers_ = stored_.channels() == 1 && fits({deviceAttribute(cudaDevAttrMaxTexture2DGatherWidth),
                                                deviceAttribute(cudaDevAttrMaxTexture2DGatherHeight)});

    const cudaChannelFormatDesc format =
        channelFormat(stored_.channels() == 3 ? CV_MAKETYPE(stored_.depth(), 4) : stored_.type);
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypeArray;
    checkCuda(cudaMallocArray(&resource.res.array.array, &format, size.width, size.height,
                              gathers_ ? cudaArrayTextureGather : cudaArrayDefault));
    array_.reset(resource.res.array.array);
    makeObjects(resource);
}

void Texture2D::State::makeObjects(const cudaResourceDesc& resource)
{
    points_.emplace(resource, stored_.depth(), false);
    filtering_.emplace(resource, stored_.depth(), true);
}

void Texture2D::State::fill(Call& call, const Image& image)
{
    Image pixels = image;
    if (stored_.type != image.type) {
        pixels = array_ ? call.scratch(image.size, stored_.type) : stored_;
        call.queue(GainJob{{image, pixels}, Vec4f::all(1), Vec4f::all(0)});
    }
    if (!array_) {
        if (!samePixels(pixels, stored_))
            call.copy(call.apartFrom(pixels, stored_), stored_);
        return;
    }

    if (pixels.channels() == 3) {
        const Image padded = call.scratch(pixels.size, CV_MAKETYPE(pixels.depth(), 4));
        padChannelsOnGpu(pixels, padded, call.stream());
        pixels = padded;
    }
    checkCuda(cudaMemcpy2DToArrayAsync(array_.get(), 0, 0, pixels.data, pixels.step, pixels.rowBytes(),
                                       pixels.size.height, cudaMemcpyDeviceToDevice, call.stream()));
}

xcudev::TextureView Texture2D::State::view(const Sampling& sampling, const TextureOptions& options,
                                           const Image* copy) const
{
    using xcudev::TextureFilter;
    const Image& image = copy != nullptr ? *copy : stored_;
    const bool objects = points_ && copy == nullptr;

    xcudev::TextureView view{};
    view.texels = {objects ? points_->handle() : 0,
                   image.data,
                   image.step,
                   image.size.width,
                   image.size.height,
                   image.depth(),
                   image.channels()};
    view.filtering = objects ? filtering_->handle() : 0;
    view.filteringScale = static_cast<float>(fullScale(image.depth()));
    view.gathers = gathers_;
    view.filter = sampling.filter == INTER_NEAREST ? TextureFilter::Point
                  : sampling.hardware && objects   ? TextureFilter::Hardware
                                                   : TextureFilter::Linear;
    view.borderMode = borderOfTaps(sampling.borderMode);
    view.fill = sampling.fill();
    for (int c = 0; c < 4; ++c)
        view.borderValue[c] = static_cast<float>(fromDepth(sampling.borderValue[c], CV_MAT_DEPTH(type_)));
    view.normalizedCoordinates = options.normalizedCoordinates;
    view.readScale = options.normalizedReads ? static_cast<float>(1 / fullScale(CV_MAT_DEPTH(type_))) : 1;
    return view;
}

TextureCall::TextureCall(const char* function, const Texture2D& texture, StreamRef stream)
    : Call(function, stream), state_(texture.state_), options_(texture.options_)
{
    if (!state_)
        reject("the texture", "empty", "made from an image first");
    place(state_->onGpu(), "the texture");
    if (onGpu())
        requireContext(state_->context(), "the texture");
}

Sampling TextureCall::sampling(const char* flagsName, int flags, int mappingFlag, int borderMode,
                               const Scalar& borderValue) const
{
    const int resolved = resolveFlags(flags, mappingFlag, options_.interpolation);
    if (const int filter = filterOfWarp(resolved, mappingFlag); filter != INTER_NEAREST && filter != INTER_LINEAR)
        reject(flagsName, std::to_string(flags), "FROM_TEXTURE, INTER_NEAREST or INTER_LINEAR for a texture");
    const bool ownBorder = borderMode == FROM_TEXTURE;
    return parseSampling(*this, flagsName, resolved, mappingFlag, ownBorder ? options_.borderMode : borderMode,
                         ownBorder ? options_.borderValue : borderValue, CV_MAT_DEPTH(state_->type()));
}

xcudev::TextureView TextureCall::viewApartFrom(const Image& target, const Sampling& sampling)
{
    const Image& stored = state_->stored();
    if (stored.data == nullptr || !mayOverlap(stored, target))
        return state_->view(sampling, options_);
    const Image copy = apartFrom(stored, target);
    return state_->view(sampling, options_, &copy);
}

void TextureCall::finishUse() const
{
    if (onGpu() && stream() != nullptr)
        state_->usedOn(stream());
    finish();
}

} // namespace cv::xcuda
