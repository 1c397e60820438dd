#include "texture_object.hpp"

#include "device_memory.hpp"
#include "type_dispatch.hpp"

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
    const OutsideCapture outside;
    checkCuda(cudaCreateTextureObject(&handle_, &resource, &description, nullptr));
}

} // namespace cv::xcuda
