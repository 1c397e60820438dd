#pragma once

#include "separable/spline.hpp"
#include "texture/texture.hpp"

namespace cv::xcuda::core {

/// A volume in linear memory on either side, and what is kept beside it.
class VolumeTexture : public Texture {
public:
    static constexpr const char* madeFrom = "a volume";

    static void check(const Tensor& voxels, const TextureSettings& settings);
    VolumeTexture(bool onGpu, const Tensor& voxels, const TextureSettings& settings, std::shared_ptr<void> owner);

    const std::optional<Spline>& spline() const { return spline_; }
    /// 0 if there is no array.
    cudaTextureObject_t filtering() const { return filtering_ ? filtering_->handle() : 0; }

private:
    void fill(Execution& on, const Tensor& voxels) override;

    std::optional<Spline> spline_;
    std::optional<TextureObject> filtering_;
};

/// Checks that a tensor is a volume.
void requireVolume(const Tensor& tensor, const char* name);

} // namespace cv::xcuda::core
