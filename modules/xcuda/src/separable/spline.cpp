#include "separable/spline.hpp"

#include "opencv2/xcudev/core/wide_read.hpp"
#include "separable/spline_pass.hpp"

namespace cv::xcuda::core {

Spline::Spline(const Tensor& volume, const Index3& borderModes, double borderValue)
    : borderModes_(borderModes), borderValue_(borderValue),
      coefficients_(Tensor::laidOut(volume.shape, {realDepthFor(volume.depth())}, wordBytes))
{
}

void Spline::compute(Execution& on, const Tensor& volume) const
{
    const Index3 size = volume.size();
    const auto pass = [&](int axis, const Tensor& src, const Tensor& dst) {
        on.run(SplinePassJob{src.anyView(), dst.anyView(), borderModes_[axis], borderValue_});
    };

    // With no padding, the first result fits where the last will be.
    Tensor first = Tensor::laidOut({size[1], size[0], size[2]}, coefficients_.type, 1);
    first.data = coefficients_.data;
    const Tensor second = on.scratchTensor({size[0], size[2], size[1]}, coefficients_.type);
    pass(2, volume, first);
    pass(1, first, second);
    pass(0, second, coefficients_);
}

bool Spline::serves(const Index3& borderModes, double borderValue) const
{
    const auto& modes = borderModes_.items;
    const bool holdsValue = std::count(modes, modes + 3, border::constant) > 0;
    return std::equal(modes, modes + 3, borderModes.items) &&
           (!holdsValue || borderValue == borderValue_ || (std::isnan(borderValue) && std::isnan(borderValue_)));
}

} // namespace cv::xcuda::core
