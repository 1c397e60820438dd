#pragma once

#include "data/results.hpp"
#include "opencv/call.hpp"

namespace cv::xcuda {

/// The result of a call that makes a tensor.
class TensorDestination final : public core::TensorResult {
public:
    TensorDestination(Call& call, const OutputTensor& array, const char* name = "dst")
        : call_(call), array_(array), name_(name)
    {
    }

    core::Tensor allocate(const core::Shape& shape, core::PixelType type, bool clears) override;
    void release() override;

private:
    Call& call_;
    OutputTensor array_;
    const char* name_;
};

/// The results of a call that makes images.
class Destination final : public core::ImageResults {
public:
    /// For a call that takes batches, after its source.
    Destination(Call& call, const OutputImages& images, const char* name = "dst");

    void check(const core::Images& shapes) override;
    core::Images allocate(const core::Images& shapes, bool clears) override;
    /// For a batch with no items.
    void release();

private:
    bool isList() const;
    /// Throws if the result is a Mat_, or const, and has another type.
    void requireType(core::PixelType type) const;
    /// None unless the results go into a tensor.
    std::optional<OutputTensor> tensor() const;
    core::Images allocateTensor(const OutputTensor& array, const core::Images& shapes, bool clears);
    template <class Matrix>
    core::Images allocateList(const core::Images& shapes, bool clears);
    template <class Matrix>
    core::Image allocateImage(Matrix& matrix, const core::Image& shape, bool clears);

    Call& call_;
    OutputImages::Argument argument_;
    const char* name_;
};

/// Runs a call that makes an image of each of its images, as `body(call, sources, results)`.
template <class Body>
void runOnImages(const char* function, const InputImages& src, const OutputImages& dst, StreamRef stream,
                 const Body& body)
{
    Call::run(function, stream, [&](Call& call) {
        const core::Images sources = call.source(src, "src");
        Destination results(call, dst);
        if (sources.count() == 0)
            results.release();
        else
            body(call, sources, results);
    });
}

} // namespace cv::xcuda
