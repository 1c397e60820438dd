#include "opencv2/xcuda/volume.hpp"
#include "opencv/destinations.hpp"
#include "volume/volume.hpp"

namespace cv::xcuda {

namespace {

core::SamplingArguments samplingOf(int flags, BorderModes modes, double borderValue)
{
    return {flags, {{modes.x, modes.y, modes.z}}, {{borderValue}}};
}

core::TextureSettings settingsOf(const Texture3DOptions& options)
{
    return {options.storage, samplingOf(options.interpolation, options.borderMode, options.borderValue),
            options.normalizedCoordinates, options.normalizedReads};
}

core::VolumeReader readerOf(Call& call, const InputVolume& src)
{
    if (const auto* matrix = std::get_if<InputTensor>(&src.source()))
        return {call.on, call.tensor(*matrix, "src")};
    return {call.on, Call::stateOf(*std::get<const Texture3D*>(src.source()))};
}

/// Runs a call that makes a volume of another, as `body(call, reader, result)`.
template <class Body>
void runOnVolume(const char* function, const InputVolume& src, const OutputTensor& dst, StreamRef stream,
                 const Body& body, const char* name = "dst")
{
    Call::run(function, stream, [&](Call& call) {
        TensorDestination result(call, dst, name);
        body(call, readerOf(call, src), result);
    });
}

} // namespace

void resize3D(const InputVolume& src, const OutputTensor& dst, Vec3i dsize, int interpolation, StreamRef stream)
{
    runOnVolume("xcuda::resize3D", src, dst, stream,
                [&](Call& /*call*/, const core::VolumeReader& reader, TensorDestination& result) {
                    core::resize3D(reader, result, toCore(dsize), interpolation);
                });
}

void warpAffine3D(const InputVolume& src, const OutputTensor& dst, const Matx34d& M, Vec3i dsize, int flags,
                  BorderModes borderMode, Scalar borderValue, StreamRef stream)
{
    runOnVolume("xcuda::warpAffine3D", src, dst, stream,
                [&](Call& /*call*/, const core::VolumeReader& reader, TensorDestination& result) {
                    core::warpAffine3D(reader, result, core::bitCast<core::Affine3<double>>(M.val), toCore(dsize),
                                       samplingOf(flags, borderMode, borderValue[0]));
                });
}

void remap3D(const InputVolume& src, const OutputTensor& dst, const InputTensor& map, int interpolation,
             BorderModes borderMode, Scalar borderValue, StreamRef stream)
{
    runOnVolume("xcuda::remap3D", src, dst, stream,
                [&](Call& call, const core::VolumeReader& reader, TensorDestination& result) {
                    core::remap3D(reader, result, call.tensor(map, "map"),
                                  samplingOf(interpolation, borderMode, borderValue[0]));
                });
}

void reslice(const InputVolume& src, OutputArray dst, const Slice& slice, int interpolation, BorderModes borderMode,
             Scalar borderValue, StreamRef stream)
{
    Call::run("xcuda::reslice", stream, [&](Call& call) {
        Destination result(call, dst);
        core::reslice(readerOf(call, src), result,
                      {toCore(slice.size), toCore(slice.origin), toCore(slice.right), toCore(slice.down), slice.samples,
                       toCore(slice.through), slice.projection, slice.window},
                      samplingOf(interpolation, borderMode, borderValue[0]));
    });
}

Texture3D::Texture3D(const Texture3DOptions& options) : options_(options)
{
    Call::checking("xcuda::Texture3D", [&] { core::checkSettings(settingsOf(options), core::use::volumeWarp); });
}

Texture3D::Texture3D(const InputTensor& volume, const Texture3DOptions& options, StreamRef stream) : Texture3D(options)
{
    Call::run("xcuda::Texture3D", stream, [&](Call& call) {
        state_ = core::makeTexture<core::VolumeTexture>(call.on, call.tensor(volume, "volume"), settingsOf(options),
                                                        referenceTo(volume));
    });
}

void Texture3D::upload(const Mat& volume, StreamRef stream)
{
    Call::run("xcuda::Texture3D::upload", stream, [&](Call& call) {
        core::uploadTexture(call.on, state_, Call({}).tensor(volume, "volume"), settingsOf(options_));
    });
}

void Texture3D::update(const InputTensor& volume, StreamRef stream)
{
    Call::run("xcuda::Texture3D::update", stream, [&](Call& call) {
        core::VolumeTexture& texture = core::inUse(call.on, state_);
        const core::Tensor voxels = call.tensor(volume, "volume");
        core::requireVolume(voxels, "volume");
        texture.update(call.on, voxels, "volume");
    });
}

void Texture3D::sample(const InputTensor& points, const OutputTensor& values, StreamRef stream) const
{
    const auto body = [&](Call& call, const core::VolumeReader& reader, TensorDestination& result) {
        core::sample(reader, call.tensor(points, "points"), result);
    };
    runOnVolume("xcuda::Texture3D::sample", *this, values, stream, body, "values");
}

xcudev::Texture3DView Texture3D::view() const
{
    return Call::checking("xcuda::Texture3D::view", [&] {
        Call call({});
        return core::viewOf(readerOf(call, *this));
    });
}

void Texture3D::keepAliveFor(StreamRef stream) const
{
    if (state_)
        Call::checking("xcuda::Texture3D::keepAliveFor", [&] { state_->keepAliveFor(stream.handle()); });
}

bool Texture3D::onGpu() const
{
    return state_ && state_->onGpu();
}

Vec3i Texture3D::size() const
{
    return state_ ? Vec3i(state_->stored().size().items) : Vec3i();
}

int Texture3D::type() const
{
    return state_ ? toOpenCv(state_->type()) : -1;
}

} // namespace cv::xcuda
