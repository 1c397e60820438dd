#include "volume_state.hpp"

#include "opencv2/xcudev/wide_read.hpp"
#include "span_pass.hpp"
#include "volume_call.hpp"

namespace cv::xcuda {

using xcudev::checkCuda;
using Storage = TextureOptions::Storage;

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

Texture3D::State::State(const Call& call, const Tensor& volume, const Texture3DOptions& options)
    : type_(volume.type), onGpu_(call.onGpu()),
      stored_(Tensor::laidOut(volume.shape, options.storage == Storage::Half ? CV_16F : type_, xcudev::wordBytes))
{
    stored_.data = allocate(stored_.steps[0] * stored_.shape[0]);
    if (onGpu_ && options.storage != Storage::Bound && canBeArray(stored_))
        allocateArray();
    if (options.interpolation == INTER_BSPLINE) {
        const VolumeSampling sampling = samplingOf(call, options);
        spline_.emplace(stored_, sampling, asVoxel(sampling.borderValue, type_));
        spline_->placeAt(allocate(spline_->bytes()));
    }
}

Texture3D::State::State(const Call& call, const InputTensor& matrix, const Tensor& volume)
    : type_(volume.type), onGpu_(call.onGpu()), stored_(volume), memory_{referenceTo(matrix)}
{
}

uint8_t* Texture3D::State::allocate(size_t bytes)
{
    memory_.push_back(onGpu_ ? allocateOnDevice(bytes) : std::shared_ptr<void>(fastMalloc(bytes), fastFree));
    return static_cast<uint8_t*>(memory_.back().get());
}

void Texture3D::State::allocateArray()
{
    const cudaChannelFormatDesc format = channelFormat(stored_.type);
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypeArray;
    checkCuda(cudaMalloc3DArray(&resource.res.array.array, &format, extentOf(stored_)));
    array_.reset(resource.res.array.array);
    filtering_.emplace(resource, stored_.depth(), true);
}

void Texture3D::State::fill(Call& call, const Tensor& volume) const
{
    if (volume.type != stored_.type) {
        const int width = volume.side(0);
        call.queue(SpanPassJob{volume.anyView(),
                               {stored_.anyView(), 1, false, {}},
                               0,
                               ResizeAxis::bySize(width, width),
                               {SpanFilter::Area, {}}});
    } else if (volume.data != stored_.data || volume.steps != stored_.steps) {
        call.copy(call.apartFrom(volume, stored_), stored_);
    }

    if (spline_)
        spline_->compute(call, stored_);
    if (!array_)
        return;
    cudaMemcpy3DParms copy{};
    copy.extent = extentOf(stored_);
    copy.srcPtr = {stored_.data, stored_.step(1), copy.extent.width, copy.extent.height};
    copy.dstArray = array_.get();
    copy.kind = cudaMemcpyDeviceToDevice;
    checkCuda(cudaMemcpy3DAsync(&copy, call.stream()));
}

} // namespace cv::xcuda
