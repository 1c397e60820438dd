#pragma once

#include "opencv/conversions.hpp"
#include "opencv2/xcuda/stream.hpp"
#include "opencv2/xcuda/texture3d.hpp"
#include "opencv2/xcudev/gpu_mat.hpp"
#include "runtime/execution.hpp"

#include <array>

namespace cv::xcuda {

/// What every public function does around its work: it describes its arguments to the core, and keeps them alive until
/// the work is queued. The first one that it meets decides where the call runs.
class Call {
public:
    /// How the images of a call were given.
    enum class Form { OneImage, List, TensorOfPixels, TensorOfChannels };

    /// Calls `body(call)`, and waits for the result unless there is a stream. A failure becomes a cv::Exception.
    template <class Body>
    static void run(const char* function, StreamRef stream, const Body& body)
    {
        checking(function, [&] {
            Call call(stream);
            body(call);
            call.on.complete();
        });
    }

    /// For a function that queues nothing.
    template <class Body>
    static auto checking(const char* function, const Body& body)
    {
        return xcudev::detail::throwingAsOpenCv(function, body);
    }

    explicit Call(StreamRef stream);

    core::Image image(InputArray array, const char* name);
    /// The images that the results follow. A std::vector may be empty.
    core::Images source(const InputImages& images, const char* name);
    /// Further images, which have no items if they are empty or missing.
    core::Images optional(const InputImages& images, const char* name);
    /// The same for tables, which may stay on the host, and be any array there. Sets `onGpu`.
    core::Images tables(const InputImages& images, const char* name, bool& onGpu);
    /// It may be empty.
    core::Tensor tensor(const InputTensor& array, const char* name);
    /// Boxes or matrices, which may stay on the host.
    core::Numbers numbers(InputArray array, const char* name);
    /// The same for the matrices of a warp, after its source.
    core::Numbers matrices(InputArray M);
    core::GainArguments gain(const ChannelValues& gain, const ChannelValues& offset, int ddepth);

    Form form() const { return form_; }
    /// Throws unless an array is a Mat or a GpuMat, where the call runs.
    void requireImageKind(InputArray array, const char* name);

    template <class Texture>
    static const auto& stateOf(const Texture& texture)
    {
        return texture.state_;
    }

    core::Execution on;

private:
    core::Images batchOf(const InputImages& images, const char* name, Form& form);
    core::Images itemsOf(const InputTensor& array, const char* name, Form& form);
    core::Image hold(const Mat& matrix, const char* name);
    core::Image hold(const cuda::GpuMat& matrix, const char* name);
    template <class Matrix>
    core::Images hold(const std::vector<Matrix>& matrices, const char* name);

    Form form_ = Form::OneImage;
    /// The first images on the GPU. Held by `on`, each would cost a small call an allocation.
    std::array<std::optional<cuda::GpuMat>, 4> held_;
    size_t heldCount_ = 0;
};

} // namespace cv::xcuda
