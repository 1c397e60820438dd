#pragma once

#include "data/results.hpp"
#include "gather/gather_job.hpp"
#include "opencv2/xcudev/sample/texture_view.hpp"
#include "texture/texture.hpp"

namespace cv::xcuda::core {

/// An image in a CUDA array, or in pitched memory on either side.
class ImageTexture : public Texture {
public:
    static constexpr const char* madeFrom = "an image";

    static void check(const Tensor& pixels, const TextureSettings& settings);
    ImageTexture(bool onGpu, const Tensor& pixels, const TextureSettings& settings, std::shared_ptr<void> owner);

    TextureView view() const { return viewOf(stored().image(), ownSampling()); }
    void sample(Execution& on, const Image& points, ImageResults& values) const;
    void warp(Execution& on, ImageResults& dst, const Numbers& M, int rows, Size dsize,
              const SamplingArguments& arguments) const;
    void remap(Execution& on, ImageResults& dst, const Images& xmap, const Images& ymap,
               const SamplingArguments& arguments) const;

private:
    void fill(Execution& on, const Tensor& pixels) override;
    void allocateArray();
    void makeObjects(const cudaResourceDesc& resource);

    Sampling<2> samplingFor(const SamplingArguments& arguments, const char* flagsName, int mappingFlag) const;
    Sampling<2> ownSampling() const { return samplingFor(settings().sampling, "interpolation", 0); }
    /// `pixels` are the stored ones, or a copy of them.
    TextureView viewOf(const Image& pixels, const Sampling<2>& sampling) const;
    /// The stored pixels, or a copy that writing the results does not disturb.
    Image pixelsApartFrom(Execution& on, const Images& results) const;
    void gather(Execution& on, const Results& results, const Sampling<2>& sampling, const Positions& positions) const;

    bool gathers_ = false;
    std::optional<TextureObject> points_, filtering_;
};

/// Widens pixels of three channels to four, as a CUDA array has no format for three.
void padChannels(Execution& on, const Image& src, const Image& dst);

} // namespace cv::xcuda::core
