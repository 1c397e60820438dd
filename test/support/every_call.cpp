#include "every_call.hpp"

#include "scans.hpp"
#include "volumes.hpp"

#include <cuda_runtime.h>

namespace test {
namespace {

const cv::Size size(70, 40);
const xcuda::ImageGrid grid{{12, 9}, -2e-3, 2e-3, 8e-3, 10e-3};

Scan scan()
{
    Scan plane = Scan(9, 20e6, grid).plane(0);
    plane.params.storage = xcuda::DelayAndSum::Storage::HalfTexture;
    return plane;
}

template <class Texture>
void uploadAndSpoil(Texture& texture, cv::Mat data, xcuda::StreamRef stream)
{
    texture.upload(data, stream);
    data = cv::Scalar();
}

} // namespace

EveryCall::EveryCall(int seed)
    : seed_(seed), image_(noise(size, CV_8UC4, seed)), mask_(cv::Mat(noise(size, CV_8U, seed) > 127)),
      map_(noise(size, CV_32FC2, seed)), points_(noise(size, CV_32FC3, seed)), rf_(noise({90, 9}, CV_16S, seed)),
      numbers_(noise({6, 2}, CV_32F, seed)), table_(noise({256, 1}, CV_16UC4, seed)), texture_(image_),
      beamformer_(scan().params)
{
    volume_.upload(noiseOf({6, 7, 9}, CV_16S, seed));
    displacements_.upload(noiseOf({3, 4, 5}, CV_32FC3, seed));
    volumeTexture_ = xcuda::Texture3D(volume_);
}

void EveryCall::queueTone(xcuda::StreamRef stream)
{
    xcuda::brighten(image_, nextImage(), seed_, stream);
    xcuda::brightnessContrast(image_, nextImage(), 0.9, seed_, CV_16F, mask_, stream);
    xcuda::LUT(image_, table_.clone(), nextImage(), stream);
    xcuda::gammaCorrect(image_, nextImage(), 0.8, CV_16U, stream);
    xcuda::srgbToLinear(image_, nextImage(), CV_32F, stream);
    xcuda::linearToSrgb(map_, nextImage(), -1, stream);
    xcuda::windowLevel(rf_, nextImage(), seed_, 9000, xcuda::WindowFunction::Linear, stream);
    xcuda::autoLevels(image_, nextImage(), 1, 99, -1, stream);
    xcuda::autoLevels(rf_, nextImage(), 0, 100, -1, stream);
    xcuda::recordThreads({2, 1, 1}, {8, 1 + seed_, 1}, nextImage(), stream);
}

void EveryCall::queueResampling(xcuda::StreamRef stream)
{
    const cv::Matx33d matrix = turn(size, 10 + seed_);
    xcuda::resize(image_, nextImage(), {90, 50}, 0, 0, cv::INTER_CUBIC, stream);
    xcuda::resize(image_, nextImage(), {30, 17}, 0, 0, cv::INTER_AREA, stream);
    xcuda::resize(image_, nextImage(), {14, 10}, 0, 0, cv::INTER_AREA, stream);
    xcuda::pyrDown(image_, nextImage(), stream);
    xcuda::pyrUp(image_, nextImage(), stream);
    cv::cuda::GpuMat& turned = nextImage();
    xcuda::rotate(image_, turned, size, 5 + seed_, 0, 0, cv::INTER_LINEAR, stream);
    xcuda::warpAffine(turned, turned, affinePart(matrix), {}, hardwareLinear, cv::BORDER_WRAP, {}, stream);
    xcuda::warpPerspective(image_, nextImage(), matrix, {}, cv::INTER_CUBIC, cv::BORDER_REFLECT, {}, stream);
    xcuda::remap(image_, nextImage(), map_, cv::noArray(), hardwareLinear | cv::WARP_RELATIVE_MAP, cv::BORDER_REPLICATE,
                 {}, stream);
    xcuda::buildWarpAffineMaps(affinePart(matrix), true, size, nextImage(), nextImage(), stream);
    xcuda::buildWarpPerspectiveMaps(matrix, false, size, nextImage(), nextImage(), stream);

    texture_.update(image_, stream);
    texture_.sample(map_, nextImage(), stream);
    xcuda::warpAffine(texture_, nextImage(), affinePart(matrix), {}, hardwareLinear, xcuda::FROM_TEXTURE, {}, stream);
    uploadAndSpoil(texture_, noise(size, CV_8UC4, seed_ + 1), stream);
    xcuda::warpPerspective(texture_, nextImage(), matrix, {}, xcuda::FROM_TEXTURE, xcuda::FROM_TEXTURE, {}, stream);
    xcuda::remap(texture_, nextImage(), map_, cv::noArray(), xcuda::FROM_TEXTURE, xcuda::FROM_TEXTURE, {}, stream);
}

template <class Queue>
void EveryCall::intoImages(int count, const Queue& queue)
{
    std::vector<cv::cuda::GpuMat> batch(images_.begin() + imagesUsed_, images_.begin() + imagesUsed_ + count);
    queue(batch);
    for (const cv::cuda::GpuMat& image : batch)
        nextImage() = image;
}

void EveryCall::queueBatches(xcuda::StreamRef stream)
{
    const std::vector<cv::cuda::GpuMat> batch{image_, image_.rowRange(seed_, 30)};
    intoImages(2, [&](auto& dst) { xcuda::brighten(batch, dst, std::vector<double>{1, 2.0 + seed_}, stream); });
    intoImages(2, [&](auto& dst) { xcuda::autoLevels(batch, dst, 1, 99, -1, stream); });
    intoImages(2, [&](auto& dst) {
        xcuda::resize(batch, xcuda::withGain(dst, 0.5, numbers_.col(0), CV_32F), {35, 20}, 0, 0, cv::INTER_AREA,
                      stream);
    });
    intoImages(2, [&](auto& dst) {
        xcuda::warpAffine(batch, dst, std::vector{shift(seed_), shift(0.5)}, {}, cv::INTER_LINEAR, cv::BORDER_WRAP, {},
                          stream);
    });
    xcuda::warpAffine(batch, nextTensor(), numbers_, {20, 9}, cv::INTER_LINEAR, cv::BORDER_REFLECT, {}, stream);
}

void EveryCall::queueVolumes(xcuda::StreamRef stream)
{
    volumeTexture_.update(volume_, stream);
    volumeTexture_.sample(points_, nextImage(), stream);
    xcuda::warpAffine3D(volumeTexture_, nextTensor(), oblique, {}, hardwareLinear, cv::BORDER_REPLICATE, {}, stream);
    xcuda::warpAffine3D(volume_, nextTensor(), oblique, {}, xcuda::INTER_BSPLINE, cv::BORDER_WRAP, {}, stream);
    xcuda::remap3D(volume_, nextTensor(), displacements_, cv::INTER_LINEAR | cv::WARP_RELATIVE_MAP, cv::BORDER_CONSTANT,
                   seed_, stream);
    xcuda::resize3D(volume_, nextTensor(), {5, 9, 4}, cv::INTER_LINEAR, stream);
    xcuda::resize3D(volume_, nextTensor(), {5, 3, 4}, cv::INTER_AREA, stream);
    uploadAndSpoil(volumeTexture_, noiseOf({6, 7, 9}, CV_16S, seed_ + 1), stream);
    xcuda::Slice slice;
    slice.size = {8, 8};
    slice.samples = 3 + seed_;
    xcuda::reslice(volumeTexture_, nextImage(), slice, xcuda::FROM_TEXTURE, xcuda::FROM_TEXTURE, {}, stream);
}

void EveryCall::queueBlobs(xcuda::StreamRef stream)
{
    xcuda::Image2BlobParams params;
    params.size = {16, 12};
    xcuda::blobFromImages(std::vector{image_, image_.rowRange(seed_, 30)}, nextTensor(), params, stream);
    xcuda::blobFromImages(std::vector{image_}, nextTensor(), params, stream);
    xcuda::blobFromBoxes(image_, std::vector<cv::Rect>(2, {seed_, -2, 30, 20}), nextTensor(), params,
                         xcuda::BoxFormat::CornerAndSize, stream);
    xcuda::blobFromWarps(image_, std::vector{shift(-seed_)}, nextTensor(), params, stream);
}

void EveryCall::queueEchoes(xcuda::StreamRef stream)
{
    cv::cuda::GpuMat& iq = nextImage();
    cv::cuda::GpuMat& beams = nextImage();
    cv::cuda::GpuMat& levels = nextImage();
    xcuda::demodulate(rf_, iq, {20e6, 9.95e-6, 5e6}, 0, 1, stream);
    beamformer_->apply(iq, beams, stream);
    xcuda::envelope(beams, nextImage(), stream);
    xcuda::logCompress(beams, levels, 60, 0, stream);
    xcuda::scanConvert(levels, nextImage(), {-0.3, 0.3, 0, 0.02}, grid, {}, stream);
}

int EveryCall::queue(xcuda::StreamRef stream)
{
    imagesUsed_ = tensorsUsed_ = 0;
    queueTone(stream);
    queueResampling(stream);
    queueBatches(stream);
    queueVolumes(stream);
    queueBlobs(stream);
    queueEchoes(stream);
    return imagesUsed_ + tensorsUsed_;
}

std::vector<cv::Mat> EveryCall::results() const
{
    std::vector<cv::Mat> all(images_.begin(), images_.begin() + imagesUsed_);
    for (int i = 0; i < tensorsUsed_; ++i) {
        cv::Mat tensor;
        tensors_.at(i).download(tensor);
        all.push_back(stacked(tensor));
    }
    return all;
}

std::vector<cv::Mat> EveryCall::expectedResults()
{
    queue({});
    std::vector<cv::Mat> expected = results();
    for (int i = 0; i < imagesUsed_; ++i)
        images_.at(i).upload(filled(images_.at(i).size(), images_.at(i).type(), 0));
    for (int i = 0; i < tensorsUsed_; ++i)
        CV_Assert(cudaMemset(tensors_.at(i).getDevicePtr(), 0, tensors_.at(i).totalMemSize()) == cudaSuccess);
    CV_Assert(cudaStreamSynchronize(nullptr) == cudaSuccess);
    return expected;
}

testing::AssertionResult EveryCall::gave(const std::vector<cv::Mat>& expected) const
{
    const std::vector<cv::Mat> actual = results();
    for (size_t i = 0; i < expected.size(); ++i)
        if (auto same = sameBytes(actual.at(i), expected[i]); !same)
            return same << " in result " << i;
    return testing::AssertionSuccess();
}

void EveryCall::dropObjects()
{
    texture_ = xcuda::Texture2D();
    volumeTexture_ = xcuda::Texture3D();
    beamformer_.reset();
}

} // namespace test
