#include "texture_object.hpp"

#include "device_memory.hpp"
#include "per_context.hpp"
#include "type_dispatch.hpp"

#include <list>
#include <tuple>

namespace cv::xcuda {

using xcudev::checkCuda;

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

cudaChannelFormatDesc channelFormat(int type)
{
    const int depth = CV_MAT_DEPTH(type);
    const auto bits = [&](int channel) { return channel < CV_MAT_CN(type) ? 8 * int(CV_ELEM_SIZE1(type)) : 0; };
    const cudaChannelFormatKind kind = depth == CV_16S         ? cudaChannelFormatKindSigned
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

TextureObject::TextureObject(const cudaResourceDesc& resource, int depth, bool linear)
{
    cudaTextureDesc description{};
    std::fill_n(description.addressMode, 3, cudaAddressModeClamp);
    description.filterMode = linear ? cudaFilterModeLinear : cudaFilterModePoint;
    description.readMode = linear && isIntegerDepth(depth) ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
    checkCuda(cudaCreateTextureObject(&handle_, &resource, &description, nullptr));
}

std::shared_ptr<BorrowedTexture> borrowTexture(const Image& image)
{
    constexpr size_t kept = 64;
    using Key = std::tuple<const uint8_t*, size_t, Size, int>;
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
    return recent.front().second;
}

} // namespace cv::xcuda
