#include "volume/reader.hpp"

namespace cv::xcuda::core {

VolumeReader::VolumeReader(Execution& execution, const Tensor& volume) : on(execution), voxels_(volume)
{
    requireVolume(volume, "src");
}

VolumeReader::VolumeReader(Execution& execution, const std::shared_ptr<VolumeTexture>& texture)
    : on(execution), texture_(&inUse(on, texture)), voxels_(texture_->stored())
{
}

Sampling<3> VolumeReader::sampling(const SamplingArguments& arguments, const char* flagsName, unsigned use,
                                   int mappingFlag) const
{
    const SamplingArguments own = texture_ != nullptr
                                      ? texture_->settings().sampling
                                      : SamplingArguments{flag::linear, onAllAxes(BORDER_FILL), arguments.borderValue};
    Sampling<3> parsed = parseSampling<3>(resolved(arguments, mappingFlag, own), flagsName, use, mappingFlag, depth());
    parsed.filter.hardware &= texture_ != nullptr && texture_->filtering() != 0;
    return parsed;
}

VolumeSource VolumeReader::source(const Sampling<3>& sampling, const Tensor& target) const
{
    const auto& [filter, borders, givenValue] = sampling;
    const bool spline = filter.rule == Rule::Spline;
    const double borderValue = spline || depth() != voxels_.depth() ? roundedTo(givenValue[0], depth()) : givenValue[0];
    const auto reading = [&](const Tensor& values) {
        return VolumeSource{values.anyView(), sampling.filter, sampling.borders, toDepth(borderValue, values.depth()),
                            sampling.filter.hardware ? texture_->filtering() : 0};
    };
    if (!spline)
        return reading(on.copyIfOverlapping(voxels_, target));
    if (texture_ != nullptr && texture_->spline() && texture_->spline()->serves(borders.modes, borderValue))
        return reading(texture_->spline()->coefficients());
    Spline made(voxels_, borders.modes, borderValue);
    made.placeAt(on.scratchBytes(made.bytes()));
    made.compute(on, voxels_);
    return reading(made.coefficients());
}

VoxelFinish VolumeReader::finishFor(const Tensor& target) const
{
    return {target.anyView(), readScale(), target.type == voxels_.type && readScale() == 1};
}

Sampling<3> atCentres(Sampling<3> sampling, bool all)
{
    if (all && sampling.filter.rule == Rule::Spline)
        sampling.filter = filterNamed(flag::nearest);
    return sampling;
}

} // namespace cv::xcuda::core
