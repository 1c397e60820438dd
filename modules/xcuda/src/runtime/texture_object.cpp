#include "runtime/texture_object.hpp"

#include "data/type_dispatch.hpp"
#include "runtime/device_memory.hpp"
#include "runtime/per_context.hpp"

#include <list>
#include <tuple>

namespace cv::xcuda::core {

bool canBeTexture(const Image& image)
{
    const int channels = image.channels();
    return (channels == 1 || channels == 2 || channels == 4) &&
           reinterpret_cast<uintptr_t>(image.data) % deviceAttribute(cudaDevAttrTextureAlignment) == 0 &&
           image.step % deviceAttribute(cudaDevAttrTexturePitchAlignment) == 0 &&
           image.step <= size_t(deviceAttribute(cudaDevAttrMaxTexture2DLinearPitch)) &&
           image.size.width <= deviceAttribute(cudaDevAttrMaxTexture2DLinearWidth) &&
           image.size.height <= deviceAttribute(cudaDevAttrMaxTexture2DLinearHeight);
}

cudaChannelFormatDesc channelFormat(PixelType type)
{
    const Depth depth = type.depth;
    const auto bits = [&](int channel) { return channel < type.channels ? 8 * int(type.channelBytes()) : 0; };
    const cudaChannelFormatKind kind = depth == Depth::S16     ? cudaChannelFormatKindSigned
                                       : isIntegerDepth(depth) ? cudaChannelFormatKindUnsigned
                                                               : cudaChannelFormatKindFloat;
    return {bits(0), bits(1), bits(2), bits(3), kind};
}

cudaResourceDesc pitchedResource(const Image& image)
{
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D = {image.data, channelFormat(image.type), size_t(image.size.width), size_t(image.size.height),
                            image.step};
    return resource;
}

TextureObject::TextureObject(const cudaResourceDesc& resource, Depth depth, bool linear)
{
    cudaTextureDesc description{};
    std::fill_n(description.addressMode, 3, cudaAddressModeClamp);
    description.filterMode = linear ? cudaFilterModeLinear : cudaFilterModePoint;
    description.readMode = linear && isIntegerDepth(depth) ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
    requireSuccess(cudaCreateTextureObject(&handle_, &resource, &description, nullptr));
}

cudaTextureObject_t borrowTexture(Execution& on, const Image& image)
{
    constexpr size_t kept = 64;
    using Key = std::tuple<const uint8_t*, size_t, Size, PixelType>;
    using Entry = std::pair<Key, std::shared_ptr<BorrowedTexture>>;
    static std::mutex mutex;
    auto& recent = perContext<std::list<Entry>>();

    const Key key{image.data, image.step, image.size, image.type};
    const std::lock_guard lock(mutex);
    const auto found =
        std::find_if(recent.begin(), recent.end(), [&](const Entry& entry) { return entry.first == key; });
    if (found != recent.end())
        recent.splice(recent.begin(), recent, found);
    else
        recent.emplace_front(key, track(std::make_unique<BorrowedTexture>(image)));
    if (recent.size() > kept)
        recent.pop_back();
    on.keepAlive(recent.front().second);
    return recent.front().second->object.handle();
}

} // namespace cv::xcuda::core
