#pragma once

#include "data/sampling.hpp"
#include "runtime/staging.hpp"
#include "runtime/texture_object.hpp"

namespace cv::xcuda::core {

struct TextureSettings {
    TextureStorage storage;
    SamplingArguments sampling;
    bool normalizedCoordinates, normalizedReads;
};

/// What the textures of images and of volumes have in common: their memory on either side, and its life cycle.
class Texture : public Tracked {
public:
    bool freeingWaits() const override { return onGpu_; }

    bool onGpu() const { return onGpu_; }
    /// Of the pixels that it was made from.
    PixelType type() const { return type_; }
    /// The pixels in linear memory. It has no data if they are only in an array.
    const Tensor& stored() const { return stored_; }
    const TextureSettings& settings() const { return settings_; }
    PixelType resultType() const { return {settings_.normalizedReads ? Depth::F32 : type_.depth, type_.channels}; }
    float readScale() const { return settings_.normalizedReads ? static_cast<float>(1 / fullScale(type_.depth)) : 1; }

    /// Replaces the pixels by others of the same shape and type, which are where the texture is.
    void update(Execution& on, const Tensor& pixels, const char* name);
    /// The same from the host, for a texture on the GPU that `canTake` them.
    void upload(Execution& on, const Tensor& pixels);
    bool canTake(const Tensor& pixels) const;
    /// For work that the caller has queued.
    void keepAliveFor(cudaStream_t stream);
    void requireCurrentContext() const;

protected:
    /// With an `owner`, it is bound to the memory of `pixels`. Otherwise it has no memory yet.
    Texture(bool onGpu, const Tensor& pixels, const TextureSettings& settings, std::shared_ptr<void> owner);

    /// Queues a copy of pixels that are where the texture is.
    virtual void fill(Execution& on, const Tensor& pixels) = 0;

    uint8_t* allocate(size_t bytes);
    /// Takes over a CUDA array, and describes it.
    cudaResourceDesc adopt(cudaArray_t array);
    cudaArray_t array() const { return array_.get(); }

    Tensor stored_;

private:
    bool onGpu_;
    PixelType type_;
    TextureSettings settings_;
    GpuContext context_ = onGpu_ ? GpuContext::current() : GpuContext{};
    Staging staging_;
    std::vector<std::shared_ptr<void>> memory_;
    std::unique_ptr<cudaArray, cudaError_t (*)(cudaArray_t)> array_{nullptr, cudaFreeArray};
};

/// Half floats hold only some depths.
inline void requireStorable(Depth depth, TextureStorage storage, const char* name)
{
    if (storage == TextureStorage::Half && depth != Depth::S16 && depth != Depth::F16 && depth != Depth::F32)
        reject(name, toText(depth), "CV_16S, CV_16F or CV_32F for half storage");
}

/// Checks what both kinds ask of their settings. `use` is that of their filters.
void checkSettings(const TextureSettings& settings, unsigned use);

/// Checks a texture for a call, and keeps it alive for the work that the call queues.
template <class Kind>
Kind& inUse(Execution& on, const std::shared_ptr<Kind>& texture)
{
    if (!texture)
        reject("the texture", "empty", std::string("made from ") + Kind::madeFrom + " first");
    on.requireSide(texture->onGpu(), "the texture");
    texture->requireCurrentContext();
    on.keepAlive(texture);
    return *texture;
}

/// A texture where the pixels are. `owner` keeps their memory alive, if the storage is Bound.
template <class Kind>
std::shared_ptr<Kind> makeTexture(Execution& on, const Tensor& pixels, const TextureSettings& settings,
                                  std::shared_ptr<void> owner)
{
    Kind::check(pixels, settings);
    if (on.onGpu())
        sweepRetired();
    const bool bound = settings.storage == TextureStorage::Bound;
    auto texture = share(std::make_unique<Kind>(on.onGpu(), pixels, settings, bound ? std::move(owner) : nullptr));
    if (!bound)
        inUse(on, texture).update(on, pixels, "pixels");
    return texture;
}

/// Fills a texture on the GPU from the host. It is made anew unless it can take the pixels.
template <class Kind>
void uploadTexture(Execution& on, std::shared_ptr<Kind>& texture, const Tensor& pixels, const TextureSettings& settings)
{
    Kind::check(pixels, settings);
    on.requireSide(true, "the texture");
    if (!texture || !texture->canTake(pixels)) {
        sweepRetired();
        texture = track(std::make_unique<Kind>(true, pixels, settings, nullptr));
    }
    inUse(on, texture).upload(on, pixels);
}

} // namespace cv::xcuda::core
