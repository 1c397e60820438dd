#pragma once

#include "runtime/execution.hpp"

namespace cv::xcuda::core {

/// Whether the current device can read an image's own memory as a texture.
bool canBeTexture(const Image& image);

cudaChannelFormatDesc channelFormat(PixelType type);

cudaResourceDesc pitchedResource(const Image& image);

/// Owns a texture object that takes pixel coordinates and clamps them. With `linear`, it gives integers as fractions
/// of their full scale, since the texture unit filters nothing else.
class TextureObject {
public:
    TextureObject(const cudaResourceDesc& resource, Depth depth, bool linear);
    TextureObject(const TextureObject&) = delete;
    TextureObject& operator=(const TextureObject&) = delete;
    ~TextureObject() { cudaDestroyTextureObject(handle_); }

    cudaTextureObject_t handle() const { return handle_; }

private:
    cudaTextureObject_t handle_ = 0;
};

/// A filtering texture over an image that the caller owns, and may free.
struct BorrowedTexture : Tracked {
    explicit BorrowedTexture(const Image& image) : object(pitchedResource(image), image.depth(), true) {}
    bool freeingWaits() const override { return false; }

    TextureObject object;
};

/// Making a texture costs the host several launches' time, and it is only an address and a shape. So the latest are
/// kept, for programs that go round a set of buffers.
cudaTextureObject_t borrowTexture(Execution& on, const Image& image);

} // namespace cv::xcuda::core
