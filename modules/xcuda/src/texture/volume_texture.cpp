#include "texture/volume_texture.hpp"
#include "runtime/device_memory.hpp"
#include "separable/banded_slices.hpp"

namespace cv::xcuda::core {
namespace {

cudaExtent extentOf(const Tensor& volume)
{
    return {size_t(volume.side(0)), size_t(volume.side(1)), size_t(volume.side(2))};
}

/// Whether the texture unit of the current device can filter a volume.
bool canBeArray(const Tensor& volume)
{
    return isArithmeticDepth(volume.depth()) && volume.side(0) <= deviceAttribute(cudaDevAttrMaxTexture3DWidth) &&
           volume.side(1) <= deviceAttribute(cudaDevAttrMaxTexture3DHeight) &&
           volume.side(2) <= deviceAttribute(cudaDevAttrMaxTexture3DDepth);
}

} // namespace

void requireVolume(const Tensor& tensor, const char* name)
{
    requireDims(tensor, 3, 3, name);
    if (tensor.type.channels != 1)
        reject(name, toText(tensor.type), "of one channel");
}

void VolumeTexture::check(const Tensor& voxels, const TextureSettings& settings)
{
    requireVolume(voxels, "volume");
    requireVoxelDepth(voxels.depth(), "volume's depth");
    requireStorable(voxels.depth(), settings.storage, "volume's depth");
    if (settings.normalizedReads && voxels.depth() == Depth::S32)
        reject("volume's depth", toText(voxels.depth()), "one with a full scale, for normalizedReads");
}

VolumeTexture::VolumeTexture(bool onGpu, const Tensor& voxels, const TextureSettings& settings,
                             std::shared_ptr<void> owner)
    : Texture(onGpu, voxels, settings, std::move(owner))
{
    if (stored_.data == nullptr)
        stored_.data = allocate(stored_.steps[0] * stored_.shape[0]);
    if (onGpu && settings.storage != TextureStorage::Bound && canBeArray(stored_)) {
        const cudaChannelFormatDesc format = channelFormat(stored_.type);
        cudaArray_t array = nullptr;
        requireSuccess(cudaMalloc3DArray(&array, &format, extentOf(stored_)));
        filtering_.emplace(adopt(array), stored_.depth(), true);
    }
    if (const SamplingArguments& own = settings.sampling; own.flags == INTER_BSPLINE) {
        spline_.emplace(stored_, parseBorders<3>(own.borderModes, "options.borderMode").modes,
                        roundedTo(own.borderValue[0], type().depth));
        spline_->placeAt(allocate(spline_->bytes()));
    }
}

void VolumeTexture::fill(Execution& on, const Tensor& voxels)
{
    if (voxels.type != stored_.type) {
        // To its own size, a resize only converts.
        resizeVoxels(on, voxels.anyView(), {stored_.anyView(), 1, false}, axesBetween(voxels.size(), voxels.size()),
                     filterNamed(flag::area));
    } else if (voxels.data != stored_.data || voxels.steps != stored_.steps) {
        on.copy(on.copyIfOverlapping(voxels, stored_), stored_);
    }

    if (spline_)
        spline_->compute(on, stored_);
    if (array() == nullptr)
        return;
    cudaMemcpy3DParms copy{};
    copy.extent = extentOf(stored_);
    copy.srcPtr = {stored_.data, stored_.step(1), copy.extent.width, copy.extent.height};
    copy.dstArray = array();
    copy.kind = cudaMemcpyDeviceToDevice;
    requireSuccess(cudaMemcpy3DAsync(&copy, on.stream()));
}

} // namespace cv::xcuda::core
