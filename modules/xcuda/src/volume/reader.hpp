#pragma once

#include "gather/volume_job.hpp"
#include "texture/volume_texture.hpp"

namespace cv::xcuda::core {

/// How a call reads a volume, or a texture of one.
class VolumeReader {
public:
    VolumeReader(Execution& execution, const Tensor& volume);
    VolumeReader(Execution& execution, const std::shared_ptr<VolumeTexture>& texture);

    /// As they are stored.
    const Tensor& voxels() const { return voxels_; }
    /// Null for a plain volume.
    const VolumeTexture* texture() const { return texture_; }
    Depth depth() const { return texture_ != nullptr ? texture_->type().depth : voxels_.depth(); }
    PixelType resultType() const { return texture_ != nullptr ? texture_->resultType() : voxels_.type; }
    float readScale() const { return texture_ != nullptr ? texture_->readScale() : 1; }

    /// Checks the arguments, in which FROM_TEXTURE stands for a texture's own or else the defaults.
    Sampling<3> sampling(const SamplingArguments& arguments, const char* flagsName, unsigned use,
                         int mappingFlag = 0) const;

    /// What to sample, which writing `target` does not disturb. It queues a spline's prefilter if none is kept.
    VolumeSource source(const Sampling<3>& sampling, const Tensor& target) const;
    VoxelFinish finishFor(const Tensor& target) const;

    template <class Mapping>
    void resample(const Tensor& target, const Sampling<3>& sampling, const Mapping& mapping) const
    {
        on.run(VolumeJob<Mapping>{source(sampling, target), finishFor(target), mapping});
    }

    Execution& on;

private:
    const VolumeTexture* texture_ = nullptr;
    Tensor voxels_;
};

/// For positions that are `all` voxel centres. A spline passes through the voxels, but its sum would round them.
Sampling<3> atCentres(Sampling<3> sampling, bool all);

} // namespace cv::xcuda::core
