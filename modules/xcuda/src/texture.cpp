#include "texture_job.hpp"
#include "texture_state.hpp"
#include "warp_arguments.hpp"

namespace cv::xcuda {
namespace {

using Storage = TextureOptions::Storage;

void checkOptions(const Call& call, const TextureOptions& options)
{
    checkStorage(call, options.storage);
    const int filter = options.interpolation & ~INTER_HARDWARE;
    if (filter != INTER_NEAREST && filter != INTER_LINEAR)
        call.reject("options.interpolation", std::to_string(options.interpolation),
                    "INTER_NEAREST or INTER_LINEAR, perhaps with INTER_HARDWARE");
    call.requireOneOf<int>(
        options.borderMode,
        {BORDER_CONSTANT, BORDER_REPLICATE, BORDER_REFLECT, BORDER_WRAP, BORDER_REFLECT_101, BORDER_FILL},
        "options.borderMode",
        "BORDER_CONSTANT, BORDER_REPLICATE, BORDER_REFLECT, BORDER_WRAP, BORDER_REFLECT_101 or xcuda::BORDER_FILL");
}

Image textureInput(Call& call, InputArray array, Storage storage)
{
    const Image image = call.input(array, "image");
    call.requireArithmeticDepth(image.depth(), "image's depth");
    if (image.channels() > 4)
        call.reject("image", typeToString(image.type), "of 1 to 4 channels");
    if (storage == Storage::Half && (image.depth() == CV_8U || image.depth() == CV_16U))
        call.reject("image's depth", depthName(image.depth()), "CV_16S, CV_16F or CV_32F for half storage");
    return image;
}

/// A texture lets go of its image once queued work has ended. A BufferPool would take that for the order of release.
bool mayOutliveItsOwner(const cuda::GpuMat& image)
{
    return image.refcount == nullptr || image.allocator == cuda::GpuMat::defaultAllocator();
}

} // namespace

Texture2D::Texture2D(const TextureOptions& options) : options_(options)
{
    checkOptions(Call("xcuda::Texture2D", {}), options);
}

Texture2D::Texture2D(InputArray image, const TextureOptions& options, StreamRef stream) : Texture2D(options)
{
    Call call("xcuda::Texture2D", stream);
    const Image pixels = textureInput(call, image, options.storage);
    if (call.onGpu())
        sweepRetired();
    if (options.storage == Storage::Bound) {
        if (call.onGpu() && !mayOutliveItsOwner(image.getGpuMat()))
            call.reject("image", "from a BufferPool or another allocator of its own",
                        "from the default allocator for Bound storage, or a header on memory that you keep alive");
        state_ = share(std::make_unique<State>(image, pixels));
    } else {
        state_ = share(std::make_unique<State>(call, pixels.size, pixels.type, options.storage));
        update(image, stream);
    }
}

void Texture2D::upload(const Mat& image, StreamRef stream)
{
    const char* const function = "xcuda::Texture2D::upload";
    Call onHost(function, {});
    const Image pixels = textureInput(onHost, image, options_.storage);
    if (!onGpu() || !state_->context().stillExists() || size() != pixels.size || type() != pixels.type) {
        Call allocation(function, stream);
        allocation.place(true, "the texture");
        sweepRetired();
        state_ = track(std::make_unique<State>(allocation, pixels.size, pixels.type, options_.storage));
    }

    TextureCall call(function, *this, stream);
    const Image staged = call.scratch(pixels.size, pixels.type);
    state_->staging().upload(call, Tensor::of(pixels), Tensor::of(staged));
    state_->fill(call, staged);
    call.finishUse();
}

void Texture2D::update(InputArray image, StreamRef stream)
{
    TextureCall call("xcuda::Texture2D::update", *this, stream);
    const Image pixels = call.input(image, "image");
    call.requireShape(pixels, size(), type(), "image");
    state_->fill(call, pixels);
    call.finishUse();
}

void Texture2D::sample(InputArray points, OutputArray values, StreamRef stream) const
{
    TextureCall call("xcuda::Texture2D::sample", *this, stream);
    const Image positions = call.input(points, "points");
    call.requireShape(positions, positions.size, CV_32FC2, "points");

    const Image dst = call.output(values, positions.size, CV_32FC(CV_MAT_CN(type())), "values");
    const xcudev::TextureView reader = call.viewApartFrom(dst, call.ownSampling());
    const PointMapping mapping{call.apartFrom(positions, dst).view<const xcudev::Array<float, 2>>(), reader};
    call.queue(TextureJob<PointMapping>{reader, dst, {}, mapping});
    call.finishUse();
}

xcudev::TextureView Texture2D::view() const
{
    const TextureCall call("xcuda::Texture2D::view", *this, {});
    return state_->view(call.ownSampling(), options_);
}

void Texture2D::keepAliveFor(StreamRef stream) const
{
    if (!onGpu())
        return;
    Call("xcuda::Texture2D::keepAliveFor", stream).requireContext(state_->context(), "the texture");
    state_->usedOn(stream.handle());
}

bool Texture2D::onGpu() const
{
    return state_ && state_->onGpu();
}

Size Texture2D::size() const
{
    return state_ ? state_->stored().size : Size();
}

int Texture2D::type() const
{
    return state_ ? state_->type() : -1;
}

} // namespace cv::xcuda
