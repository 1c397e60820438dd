#include "tensors.hpp"

#include <numeric>

namespace test {
namespace {

cv::Size stackedSize(const Shape& shape)
{
    return {shape.back(), std::accumulate(shape.begin(), shape.end() - 1, 1, std::multiplies<>())};
}

} // namespace

cv::Mat stacked(const cv::Mat& tensor)
{
    const int width = tensor.size[tensor.dims - 1];
    return tensor.reshape(0, {int(tensor.total() / width), width});
}

cv::Mat shaped(const cv::Mat& image, const Shape& shape)
{
    return image.clone().reshape(0, shape);
}

cv::Mat noiseOf(const Shape& shape, int type, int seed)
{
    return shaped(noise(stackedSize(shape), type, seed), shape);
}

PlacedTensor::PlacedTensor(const cv::Mat& tensor, Place place) : place_(place)
{
    Shape outer;
    for (int i = 0; i < tensor.dims; ++i) {
        const int guard = place.roi ? 1 : 0;
        ranges_.emplace_back(guard, guard + tensor.size[i]);
        outer.push_back(tensor.size[i] + 2 * guard);
    }
    before_ = noiseOf(outer, tensor.type(), 1);
    tensor.copyTo(before_(ranges_));
    if (place.onGpu) {
        deviceParent_.upload(before_);
        device_ = deviceParent_(ranges_);
    } else {
        hostParent_ = before_.clone();
        host_ = hostParent_(ranges_);
    }
}

PlacedTensor::PlacedTensor(const Shape& shape, int type, Place place)
    : PlacedTensor(shaped(filled(stackedSize(shape), type, untouched), shape), place)
{
}

xcuda::OutputTensor PlacedTensor::tensor() const
{
    return place_.onGpu ? xcuda::OutputTensor(device_) : xcuda::OutputTensor(host_);
}

cv::Mat PlacedTensor::read() const
{
    cv::Mat parent = hostParent_.clone();
    if (place_.onGpu)
        deviceParent_.download(parent);
    const cv::Mat part = parent(ranges_).clone();
    before_(ranges_).copyTo(parent(ranges_));
    EXPECT_TRUE(sameBytes(stacked(parent), stacked(before_))) << "outside the ROI";
    return stacked(part);
}

cv::Mat runOnTensors(Place place, const cv::Mat& src, const Shape& shape, int type, const TensorOperation& operation)
{
    const PlacedTensor source(src, place);
    const PlacedTensor result(shape, type, place);
    operation(source.tensor(), result.tensor());
    EXPECT_TRUE(sameBytes(source.read(), stacked(src))) << "the source has changed";
    return result.read();
}

std::string testData(const std::string& name)
{
    const char* folder = std::getenv("XCUDA_TEST_DATA");
    return folder != nullptr && *folder != 0 ? std::string(folder) + "/" + name : "";
}

} // namespace test
