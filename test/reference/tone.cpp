#include "reference.hpp"

namespace reference {

Truth gain(const cv::Mat& src, const cv::Scalar& gains, const cv::Scalar& offsets)
{
    cv::Mat values = toDoubles(src);
    cv::Mat magnitude = values.clone();
    for (int y = 0; y < src.rows; ++y) {
        for (int i = 0; i < src.cols * src.channels(); ++i) {
            const int c = i % src.channels() % 4;
            const double scaled = values.ptr<double>(y)[i] * gains[c];
            values.ptr<double>(y)[i] = scaled + offsets[c];
            magnitude.ptr<double>(y)[i] = std::max(std::abs(scaled), std::abs(scaled + offsets[c]));
        }
    }
    return {values, values, magnitude};
}

} // namespace reference
