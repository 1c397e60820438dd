#include "texture/image_texture.hpp"
#include "pointwise/gain_job.hpp"
#include "runtime/device_memory.hpp"

namespace cv::xcuda::core {

void ImageTexture::check(const Tensor& pixels, const TextureSettings& settings)
{
    requireArithmeticDepth(pixels.depth(), "image's depth");
    if (pixels.type.channels > 4)
        reject("image", toText(pixels.type), "of 1 to 4 channels");
    requireStorable(pixels.depth(), settings.storage, "image's depth");
}

ImageTexture::ImageTexture(bool onGpu, const Tensor& pixels, const TextureSettings& settings,
                           std::shared_ptr<void> owner)
    : Texture(onGpu, pixels, settings, std::move(owner))
{
    if (onGpu && settings.storage != TextureStorage::Bound) {
        allocateArray();
        return;
    }
    if (stored_.data == nullptr) {
        constexpr size_t texturePitchAlignment = 32;
        stored_.steps[0] = alignUp(stored_.steps[0], onGpu ? texturePitchAlignment : 1);
        stored_.data = allocate(stored_.steps[0] * stored_.shape[0]);
    }
    if (onGpu && canBeTexture(stored_.image()))
        makeObjects(pitchedResource(stored_.image()));
}

void ImageTexture::allocateArray()
{
    const Size size = stored_.image().size;
    const auto fits = [&](Size limit) { return size.width <= limit.width && size.height <= limit.height; };
    const Size limit{deviceAttribute(cudaDevAttrMaxTexture2DWidth), deviceAttribute(cudaDevAttrMaxTexture2DHeight)};
    if (!fits(limit))
        reject("image", toText(size), "at most " + toText(limit) + " on this device, unless its storage is Bound");
    gathers_ = type().channels == 1 && fits({deviceAttribute(cudaDevAttrMaxTexture2DGatherWidth),
                                             deviceAttribute(cudaDevAttrMaxTexture2DGatherHeight)});

    const cudaChannelFormatDesc format = channelFormat({stored_.depth(), type().channels == 3 ? 4 : type().channels});
    cudaArray_t array = nullptr;
    requireSuccess(cudaMallocArray(&array, &format, size.width, size.height,
                                   gathers_ ? cudaArrayTextureGather : cudaArrayDefault));
    makeObjects(adopt(array));
}

void ImageTexture::makeObjects(const cudaResourceDesc& resource)
{
    points_.emplace(resource, stored_.depth(), false);
    filtering_.emplace(resource, stored_.depth(), true);
}

void ImageTexture::fill(Execution& on, const Tensor& pixels)
{
    const Image own = stored_.image();
    Image image = pixels.image();
    if (own.type != image.type) {
        const Image converted = array() != nullptr ? on.scratch(image.size, own.type) : own;
        on.run(GainJob{{on.batch(image), on.batch(converted)}, unitGains});
        image = converted;
    }
    if (array() == nullptr) {
        if (!samePixels(image, own))
            on.copy(on.copyIfOverlapping(image, own)[0], own);
        return;
    }

    if (image.channels() == 3) {
        const Image padded = on.scratch(image.size, {image.depth(), 4});
        padChannels(on, image, padded);
        image = padded;
    }
    requireSuccess(cudaMemcpy2DToArrayAsync(array(), 0, 0, image.data, image.step, image.rowBytes(), image.size.height,
                                            cudaMemcpyDeviceToDevice, on.stream()));
}

TextureView ImageTexture::viewOf(const Image& pixels, const Sampling<2>& sampling) const
{
    const bool objects = points_ && pixels.data == stored_.data;
    TextureView view{};
    view.texels = {objects ? points_->handle() : 0,
                   pixels.data,
                   pixels.step,
                   pixels.size.width,
                   pixels.size.height,
                   pixels.depth(),
                   pixels.channels()};
    view.filtering = objects ? filtering_->handle() : 0;
    view.filteringScale = static_cast<float>(fullScale(pixels.depth()));
    view.gathers = gathers_;
    view.filter = sampling.filter.isNearest()           ? TextureFilter::Point
                  : sampling.filter.hardware && objects ? TextureFilter::Hardware
                                                        : TextureFilter::Linear;
    view.borders = sampling.borders;
    for (int c = 0; c < 4; ++c)
        view.borderValue[c] = static_cast<float>(roundedTo(sampling.borderValue[c], type().depth));
    view.normalizedCoordinates = settings().normalizedCoordinates;
    view.readScale = readScale();
    return view;
}

} // namespace cv::xcuda::core
