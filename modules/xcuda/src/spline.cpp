#include "spline.hpp"

#include "opencv2/xcudev/wide_read.hpp"
#include "spline_pass.hpp"

namespace cv::xcuda {

Spline::Spline(const Tensor& volume, const VolumeSampling& sampling, double borderValue)
    : borderModes_(sampling.borderModes), borderValue_(borderValue),
      coefficients_(Tensor::laidOut(volume.shape, realDepthFor(volume.depth()), xcudev::wordBytes))
{
}

void Spline::compute(Call& call, const Tensor& volume) const
{
    const Index3 size = volume.size();
    const auto pass = [&](int axis, const Tensor& src, const Tensor& dst) {
        call.queue(SplinePassJob{src.anyView(), dst.anyView(), borderModes_[axis], borderValue_});
    };

    // With no padding, the first result fits where the last will be.
    Tensor first = Tensor::laidOut({size[1], size[0], size[2]}, coefficients_.type, 1);
    first.data = coefficients_.data;
    const Tensor second = call.scratchTensor({size[0], size[2], size[1]}, coefficients_.type);
    pass(2, volume, first);
    pass(1, first, second);
    pass(0, second, coefficients_);
}

bool Spline::serves(const VolumeSampling& sampling, double borderValue) const
{
    const auto& modes = borderModes_.items;
    const bool holdsValue = std::count(modes, modes + 3, BORDER_CONSTANT) > 0;
    return std::equal(modes, modes + 3, sampling.borderModes.items) &&
           (!holdsValue || borderValue == borderValue_ || (std::isnan(borderValue) && std::isnan(borderValue_)));
}

VolumeSource Spline::source(const VolumeSampling& sampling, double borderValue) const
{
    return {coefficients_.anyView(),
            TextureFilter::Spline,
            borderModes_,
            sampling.fills,
            toDepth(borderValue, coefficients_.depth())[0],
            0};
}

} // namespace cv::xcuda
