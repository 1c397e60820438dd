#pragma once

#include "places.hpp"

namespace test {

using Shape = std::vector<int>;

inline Shape shapeOf(cv::Vec3i size)
{
    return {size[2], size[1], size[0]};
}

/// All rows of a continuous matrix, as one image.
cv::Mat stacked(const cv::Mat& tensor);

/// The reverse.
cv::Mat shaped(const cv::Mat& image, const Shape& shape);

cv::Mat noiseOf(const Shape& shape, int type, int seed = 0);

/// As Placed, for a matrix of any dimensions, in a Mat or a GpuMatND.
class PlacedTensor {
public:
    PlacedTensor(const cv::Mat& tensor, Place place);
    /// A result before the call.
    PlacedTensor(const Shape& shape, int type, Place place);

    /// It is fixed, so a call must write it where it is.
    xcuda::OutputTensor tensor() const;

    /// Its stacked rows as they are now. Fails the test if a guard byte has changed.
    cv::Mat read() const;

private:
    Place place_;
    std::vector<cv::Range> ranges_;
    cv::Mat before_, hostParent_, host_;
    cv::cuda::GpuMatND deviceParent_, device_;
};

using TensorOperation = std::function<void(const xcuda::InputTensor& src, const xcuda::OutputTensor& dst)>;

/// As runAt. It returns the result's stacked rows.
cv::Mat runOnTensors(Place place, const cv::Mat& src, const Shape& shape, int type, const TensorOperation& operation);

/// A file of the folder that XCUDA_TEST_DATA names, or nothing if that is not set.
std::string testData(const std::string& name);

#define NEED_TEST_DATA()                                                                                               \
    if (test::testData("").empty())                                                                                    \
    GTEST_SKIP() << "XCUDA_TEST_DATA is not set"

} // namespace test
