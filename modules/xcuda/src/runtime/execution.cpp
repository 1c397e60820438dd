#include "runtime/execution.hpp"
#include "opencv2/xcudev/core/wide_read.hpp"
#include "runtime/device_memory.hpp"

namespace cv::xcuda::core {

void Execution::requireSide(bool onGpu, const char* name)
{
    const auto where = [](bool gpu) { return std::string(gpu ? "on the GPU (GpuMat)" : "on the host (Mat)"); };
    if (sideGivenBy_ == nullptr) {
        sideGivenBy_ = name;
        onGpu_ = onGpu;
        if (onGpu)
            outsideCapture_.emplace();
    } else if (onGpu != onGpu_) {
        reject(name, where(onGpu), where(onGpu_) + ", as " + sideGivenBy_ + " is");
    }
}

void Execution::requireContext(const GpuContext& madeIn, const char* name)
{
    const GpuContext current = GpuContext::current();
    if (madeIn.device != current.device)
        reject(name, formatted("on device %d", madeIn.device), formatted("on the current device, %d", current.device));
    if (madeIn.id != current.id)
        reject(name, "from before a device reset, or from another CUDA context", "made anew");
}

const Device& Execution::device()
{
    return device_ ? *device_ : device_.emplace(describeCurrentDevice());
}

void Execution::complete()
{
    if (!onGpu_)
        return;
    if (stream_ == nullptr) {
        requireSuccess(cudaStreamSynchronize(nullptr));
        return sweepRetired();
    }
    for (const std::shared_ptr<Tracked>& resource : used_)
        resource->usedOn(stream_);
}

Image Execution::scratch(Size size, PixelType type)
{
    constexpr size_t textureAlignment = 512;
    constexpr size_t texturePitchAlignment = 32;
    Image image{nullptr, 0, size, type};
    image.step = alignUp(image.rowBytes(), !onGpu_                                   ? 1
                                           : image.rowBytes() < 8 * textureAlignment ? texturePitchAlignment
                                                                                     : textureAlignment);
    uint8_t* memory = scratchBytes(image.step * size.height + textureAlignment);
    image.data = memory + (textureAlignment - misalignment(memory, textureAlignment)) % textureAlignment;
    return image;
}

Tensor Execution::scratchTensor(const Shape& shape, PixelType type)
{
    Tensor tensor = Tensor::laidOut(shape, type, wordBytes);
    tensor.data = scratchBytes(tensor.steps[0] * shape[0]);
    return tensor;
}

uint8_t* Execution::scratchBytes(size_t bytes)
{
    const std::shared_ptr<void> memory = onGpu_ ? allocateOnStream(bytes, stream_) : allocateOnHost(bytes);
    hold(memory);
    return static_cast<uint8_t*>(memory.get());
}

uint8_t* Execution::constantBytes(size_t bytes)
{
    const std::shared_ptr<void> memory = onGpu_ ? allocateConstants(bytes, stream_) : allocateOnHost(bytes);
    hold(memory);
    return static_cast<uint8_t*>(memory.get());
}

const uint8_t* Execution::constants(const void* data, size_t bytes)
{
    if (!onGpu_)
        return static_cast<uint8_t*>(std::memcpy(constantBytes(bytes), data, bytes));

    constexpr size_t usualRoom = 64 << 10;
    const size_t padded = alignUp(bytes, wordBytes);
    if (unsent_.size() + padded > roomForConstants_) {
        sendConstants();
        roomForConstants_ = std::max(padded, usualRoom);
        unsentTarget_ = constantBytes(roomForConstants_);
    }
    const size_t offset = unsent_.size();
    unsent_.resize(offset + padded);
    std::memcpy(&unsent_[offset], data, bytes);
    return unsentTarget_ + offset;
}

void Execution::sendConstants()
{
    if (unsent_.empty())
        return;
    writeConstants(unsentTarget_, unsent_.data(), unsent_.size(), stream_);
    unsentTarget_ += unsent_.size();
    roomForConstants_ -= unsent_.size();
    unsent_.clear();
}

KernelList Execution::asKernelArgument(const void* data, size_t bytes)
{
    KernelList list{};
    if (bytes <= sizeof(list.own))
        std::memcpy(&list.own, data, bytes);
    else
        list.elsewhere = constants(data, bytes);
    return list;
}

NumberRows Execution::list(const Numbers& numbers, NumberRows rows, const Images& targets)
{
    listsComeLate_ = true;
    if (numbers.onGpu)
        return rows.movedTo(copyIfOverlapping(numbers.values, targets)[0]);
    rows.data = constants(rows.data, numbers.values.size.height * numbers.values.step);
    return rows;
}

Batch Execution::batch(const Images& images)
{
    const auto described = [&](int item) {
        const Image image = images[item];
        return ItemImages::Bytes{image.data, image.step, image.size.width, image.size.height};
    };
    Batch batch{images, {{described(0), nullptr}, images.itemStep()}};
    if (images.isList()) {
        std::vector<ItemImages::Bytes> all(images.count());
        for (int item = 0; item < images.count(); ++item)
            all[item] = described(item);
        batch.items.images.list = list(all);
    }
    return batch;
}

} // namespace cv::xcuda::core
