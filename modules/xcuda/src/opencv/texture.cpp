#include "opencv/destinations.hpp"
#include "texture/image_texture.hpp"

namespace cv::xcuda {

namespace {

core::TextureSettings settingsOf(const TextureOptions& options)
{
    return {options.storage, samplingOf(options.interpolation, options.borderMode, options.borderValue),
            options.normalizedCoordinates, options.normalizedReads};
}

/// A texture lets go of its image once queued work has ended. A BufferPool would take that for the order of release.
std::shared_ptr<void> lastingReferenceTo(InputArray image)
{
    if (!image.isGpuMat())
        return referenceTo(image.getMat());
    const cuda::GpuMat matrix = image.getGpuMat();
    if (matrix.refcount != nullptr && matrix.allocator != cuda::GpuMat::defaultAllocator())
        core::reject("image", "from a BufferPool or another allocator of its own",
                     "from the default allocator for Bound storage, or a header on memory that you keep alive");
    return referenceTo(matrix);
}

/// Runs a call that makes an image of a texture, as `body(call, texture, result)`.
template <class Body>
void runOnTexture(const char* function, const Texture2D& src, const OutputImages& dst, StreamRef stream,
                  const Body& body, const char* name = "dst")
{
    Call::run(function, stream, [&](Call& call) {
        const core::ImageTexture& texture = core::inUse(call.on, Call::stateOf(src));
        Destination result(call, dst, name);
        body(call, texture, result);
    });
}

} // namespace

Texture2D::Texture2D(const TextureOptions& options) : options_(options)
{
    Call::checking("xcuda::Texture2D", [&] { core::checkSettings(settingsOf(options), core::use::texture); });
}

Texture2D::Texture2D(InputArray image, const TextureOptions& options, StreamRef stream) : Texture2D(options)
{
    Call::run("xcuda::Texture2D", stream, [&](Call& call) {
        const core::Tensor pixels = core::Tensor::of(call.image(image, "image"));
        state_ = core::makeTexture<core::ImageTexture>(
            call.on, pixels, settingsOf(options),
            options.storage == TextureStorage::Bound ? lastingReferenceTo(image) : nullptr);
    });
}

void Texture2D::upload(const Mat& image, StreamRef stream)
{
    Call::run("xcuda::Texture2D::upload", stream, [&](Call& call) {
        core::uploadTexture(call.on, state_, core::Tensor::of(Call({}).image(image, "image")), settingsOf(options_));
    });
}

void Texture2D::update(InputArray image, StreamRef stream)
{
    Call::run("xcuda::Texture2D::update", stream, [&](Call& call) {
        core::ImageTexture& texture = core::inUse(call.on, state_);
        texture.update(call.on, core::Tensor::of(call.image(image, "image")), "image");
    });
}

void Texture2D::sample(InputArray points, OutputArray values, StreamRef stream) const
{
    const auto body = [&](Call& call, const core::ImageTexture& texture, Destination& result) {
        texture.sample(call.on, call.image(points, "points"), result);
    };
    runOnTexture("xcuda::Texture2D::sample", *this, values, stream, body, "values");
}

xcudev::TextureView Texture2D::view() const
{
    return Call::checking("xcuda::Texture2D::view", [&] {
        Call call({});
        return core::inUse(call.on, state_).view();
    });
}

void Texture2D::keepAliveFor(StreamRef stream) const
{
    if (state_)
        Call::checking("xcuda::Texture2D::keepAliveFor", [&] { state_->keepAliveFor(stream.handle()); });
}

bool Texture2D::onGpu() const
{
    return state_ && state_->onGpu();
}

Size Texture2D::size() const
{
    return state_ ? toOpenCv(state_->stored().image().size) : Size();
}

int Texture2D::type() const
{
    return state_ ? toOpenCv(state_->type()) : -1;
}

void warpAffine(const Texture2D& src, const OutputImages& dst, InputArray M, Size dsize, int flags, int borderMode,
                ChannelScalar borderValue, StreamRef stream)
{
    runOnTexture("xcuda::warpAffine", src, dst, stream,
                 [&](Call& call, const core::ImageTexture& texture, Destination& result) {
                     texture.warp(call.on, result, call.matrices(M), 2, toCore(dsize),
                                  samplingOf(flags, borderMode, borderValue));
                 });
}

void warpPerspective(const Texture2D& src, const OutputImages& dst, InputArray M, Size dsize, int flags, int borderMode,
                     ChannelScalar borderValue, StreamRef stream)
{
    runOnTexture("xcuda::warpPerspective", src, dst, stream,
                 [&](Call& call, const core::ImageTexture& texture, Destination& result) {
                     texture.warp(call.on, result, call.matrices(M), 3, toCore(dsize),
                                  samplingOf(flags, borderMode, borderValue));
                 });
}

void remap(const Texture2D& src, const OutputImages& dst, InputArray xmap, InputArray ymap, int interpolation,
           int borderMode, ChannelScalar borderValue, StreamRef stream)
{
    runOnTexture("xcuda::remap", src, dst, stream,
                 [&](Call& call, const core::ImageTexture& texture, Destination& result) {
                     const core::Images xs = call.optional(xmap, "xmap");
                     texture.remap(call.on, result, xs, call.optional(ymap, "ymap"),
                                   samplingOf(interpolation, borderMode, borderValue));
                 });
}

} // namespace cv::xcuda
