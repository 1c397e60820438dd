#pragma once

#include "opencv2/xcudev/core/image_view.hpp"
#include "opencv2/xcudev/core/launch.cuh"
#include "opencv2/xcudev/sample/row_weights.hpp"
#include "separable/tap_arithmetic.hpp"

namespace cv::xcuda::core {

/// ByteLinearArithmetic's `across` on two neighbouring pixels of N bytes in any row, from aligned 32-bit loads.
template <int N>
class ShiftedColumn {
public:
    static constexpr int channels = N;

    /// `left` and `right` are the taps' bytes in a row, and may be the same.
    __device__ ShiftedColumn(const ImageView<const uint8_t>& image, int left, int right,
                             const Array<uint32_t, 2>& weights)
        : step_(unsigned(image.step)), weights_(right == left ? weights[0] + weights[1] : weights[0] | weights[1] << 16)
    {
        const int lead = misalignment(image.data + left, 4);
        words_ = image.data + left - lead;
        shift_ = 8 * lead;
        count_ = ceilDiv(lead + right - left + N, 4);
        suits_ = image.step % 4 == 0 && image.step <= UINT_MAX && words_ >= image.data &&
                 words_ + 4 * count_ <= image.data + image.width;
    }

    /// Whether it may be used: the rows are aligned alike, and it loads nothing beside them.
    __device__ bool suits() const { return suits_; }

    __device__ Array<uint32_t, N> operator()(unsigned row) const
    {
        const auto* words = inGlobalMemory(reinterpret_cast<const uint32_t*>(words_ + uint64_t{row} * step_));
        const Array<uint32_t, 3> loaded{{words[0], count_ > 1 ? words[1] : 0, count_ > 2 ? words[2] : 0}};
        const Array<uint32_t, 2> parts{
            {__funnelshift_r(loaded[0], loaded[1], shift_), __funnelshift_r(loaded[1], loaded[2], shift_)}};
        Array<uint32_t, N> sums{};
        addByteProducts<N>(sums, parts, weights_);
        XCUDEV_UNROLL
        for (uint32_t& sum : sums.items)
            sum = ByteLinearArithmetic::RoundAcross()(sum);
        return sums;
    }

private:
    const uint8_t* words_;
    unsigned step_, shift_;
    int count_;
    uint32_t weights_;
    bool suits_;
};

} // namespace cv::xcuda::core
