#include "volume_call.hpp"

#include "warp_arguments.hpp"

#include <opencv2/core/check.hpp>

namespace cv::xcuda {
namespace {

TextureFilter parseFilter(const Call& call, const char* name, int flags, int mappingFlag)
{
    switch (flags & ~mappingFlag) {
    case INTER_NEAREST:
    case INTER_NEAREST | INTER_HARDWARE: return TextureFilter::Point;
    case INTER_LINEAR: return TextureFilter::Linear;
    case INTER_LINEAR | INTER_HARDWARE: return TextureFilter::Hardware;
    case INTER_BSPLINE: return TextureFilter::Spline;
    case INTER_LABEL: return TextureFilter::Vote;
    default:
        call.reject(name, std::to_string(flags),
                    "INTER_NEAREST, INTER_LINEAR, INTER_LINEAR | INTER_HARDWARE, INTER_BSPLINE or INTER_LABEL");
    }
}

VolumeSampling withBorders(const Call& call, TextureFilter filter, BorderModes given, const Scalar& borderValue)
{
    const Index3 modes{{parseBorder(call, given.x), parseBorder(call, given.y), parseBorder(call, given.z)}};
    const auto transparent = std::count(modes.items, modes.items + 3, BORDER_TRANSPARENT);
    if (transparent % 3 != 0)
        call.reject("borderMode", format("%d, %d, %d", given.x, given.y, given.z),
                    "BORDER_TRANSPARENT along all axes or none");
    VolumeSampling sampling{filter, {}, {}, {transparent > 0, 0}, borderValue};
    for (int axis = 0; axis < 3; ++axis) {
        sampling.borderModes[axis] = borderOfTaps(modes[axis]);
        sampling.fills[axis] = {modes[axis] == BORDER_FILL, 0};
    }
    return sampling;
}

} // namespace

Tensor volumeInput(Call& call, const InputTensor& matrix, const char* name)
{
    Tensor volume = call.input(matrix, 3, 3, name);
    if (CV_MAT_CN(volume.type) != 1)
        call.reject(name, typeToString(volume.type), "of one channel");
    return volume;
}

void requireVoxelDepth(const Call& call, int depth, const char* name)
{
    if (!isVoxelDepth(depth))
        call.reject(name, depthName(depth), "CV_8U, CV_16U, CV_16S, CV_32S, CV_16F or CV_32F");
}

VolumeSampling samplingOf(const Call& call, const Texture3DOptions& options)
{
    checkStorage(call, options.storage);
    VolumeSampling sampling = withBorders(call, parseFilter(call, "options.interpolation", options.interpolation, 0),
                                          options.borderMode, options.borderValue);
    if (sampling.transparency.applies)
        call.reject("options.borderMode", "BORDER_TRANSPARENT", "one of the other borders");
    if (sampling.filter == TextureFilter::Spline && options.storage == TextureOptions::Storage::Bound)
        call.reject("options.storage", "Bound",
                    "Copy or Half for INTER_BSPLINE, as coefficients do not follow changes");
    return sampling;
}

double asVoxel(const Scalar& value, int depth)
{
    return fromDepth(toDepth(value, depth)[0], depth);
}

VolumeCall::VolumeCall(const char* function, const InputVolume& source, StreamRef stream) : Call(function, stream)
{
    if (const auto* matrix = std::get_if<InputTensor>(&source.source())) {
        voxels_ = volumeInput(*this, *matrix, "src");
        type_ = voxels_.type;
        return;
    }
    const Texture3D& texture = *std::get<const Texture3D*>(source.source());
    if (texture.empty())
        reject("the texture", "empty", "made from a volume first");
    state_ = texture.state_;
    options_ = texture.options_;
    place(state_->onGpu(), "the texture");
    if (onGpu())
        requireContext(state_->context(), "the texture");
    voxels_ = state_->stored();
    type_ = state_->type();
    if (options_.normalizedReads)
        readScale_ = static_cast<float>(1 / fullScale(type_));
}

int VolumeCall::resolved(int flags, int mappingFlag) const
{
    return resolveFlags(flags, mappingFlag, options_.interpolation);
}

VolumeSampling VolumeCall::sampling(const char* flagsName, int flags, int mappingFlag, BorderModes borderMode,
                                    const Scalar& borderValue) const
{
    const TextureFilter filter = parseFilter(*this, flagsName, resolved(flags, mappingFlag), mappingFlag);
    if (filter != TextureFilter::Point)
        requireArithmetic();
    const bool own = borderMode.x == FROM_TEXTURE && borderMode.y == FROM_TEXTURE && borderMode.z == FROM_TEXTURE;
    VolumeSampling parsed = withBorders(*this, filter, own ? options_.borderMode : borderMode,
                                        own && state_ ? options_.borderValue : borderValue);
    if (filter == TextureFilter::Hardware && !(state_ && state_->filtering() != 0))
        parsed.filter = TextureFilter::Linear;
    return parsed;
}

void VolumeCall::requireArithmetic() const
{
    requireVoxelDepth(*this, type_, "src's depth");
}

VolumeSource VolumeCall::source(const VolumeSampling& sampling, const Tensor& target)
{
    if (sampling.filter == TextureFilter::Spline) {
        const double borderValue = asVoxel(sampling.borderValue, type_);
        if (state_ && state_->spline() && state_->spline()->serves(sampling, borderValue))
            return state_->spline()->source(sampling, borderValue);
        Spline spline(voxels_, sampling, borderValue);
        spline.placeAt(scratchBytes(spline.bytes()));
        spline.compute(*this, voxels_);
        return spline.source(sampling, borderValue);
    }

    const Scalar borderValue = type_ == voxels_.type ? sampling.borderValue : asVoxel(sampling.borderValue, type_);
    return {apartFrom(voxels_, target).anyView(),
            sampling.filter,
            sampling.borderModes,
            sampling.fills,
            toDepth(borderValue, voxels_.depth())[0],
            sampling.filter == TextureFilter::Hardware ? state_->filtering() : 0};
}

VoxelFinish VolumeCall::finishFor(const Tensor& target, xcudev::Transparency transparency) const
{
    return {target.anyView(), readScale_, target.type == voxels_.type && readScale_ == 1, transparency};
}

void VolumeCall::resample(const Tensor& target, const VolumeSampling& sampling, const Tensor& points,
                          xcudev::MapMapping3::Kind kind)
{
    resample(target, sampling,
             xcudev::MapMapping3{apartFrom(points, target).view<const Array<float, 3>>(), kind, voxels_.size(),
                                 sampling.periods(voxels_.size())});
}

void VolumeCall::finishUse() const
{
    if (state_ && onGpu() && stream() != nullptr)
        state_->usedOn(stream());
    finish();
}

} // namespace cv::xcuda
