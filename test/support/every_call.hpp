#pragma once

#include "tensors.hpp"

#include <optional>

namespace test {

/// Each public function that queues work, on small images on the GPU, with a result of its own.
class EveryCall {
public:
    explicit EveryCall(int seed = 0);

    /// Returns how many results it wrote. It makes at least as many calls.
    int queue(xcuda::StreamRef stream);

    /// Runs without a stream, and then clears what that wrote.
    std::vector<cv::Mat> expectedResults();
    testing::AssertionResult gave(const std::vector<cv::Mat>& expected) const;

    /// Lets go of the textures and the beamformer.
    void dropObjects();

private:
    void queueTone(xcuda::StreamRef stream);
    void queueResampling(xcuda::StreamRef stream);
    void queueBatches(xcuda::StreamRef stream);
    void queueVolumes(xcuda::StreamRef stream);
    void queueBlobs(xcuda::StreamRef stream);
    void queueEchoes(xcuda::StreamRef stream);

    cv::cuda::GpuMat& nextImage() { return images_.at(imagesUsed_++); }
    cv::cuda::GpuMatND& nextTensor() { return tensors_.at(tensorsUsed_++); }
    /// So many images in a row, to be filled as a batch.
    template <class Queue>
    void intoImages(int count, const Queue& queue);
    std::vector<cv::Mat> results() const;

    int seed_;
    cv::cuda::GpuMat image_, mask_, map_, points_, rf_, numbers_;
    cv::cuda::GpuMatND volume_, displacements_;
    cv::Mat table_;
    xcuda::Texture2D texture_;
    xcuda::Texture3D volumeTexture_;
    std::optional<xcuda::DelayAndSum> beamformer_;
    std::array<cv::cuda::GpuMat, 60> images_;
    std::array<cv::cuda::GpuMatND, 10> tensors_;
    int imagesUsed_ = 0, tensorsUsed_ = 0;
};

} // namespace test
