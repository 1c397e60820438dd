#include "places.hpp"

#include <cstdlib>
#include <future>

namespace test {

Placed::Placed(const cv::Mat& image, Place place, cv::Point roiOffset)
    : place_(place), rect_(place.roi ? roiOffset : cv::Point(), image.size())
{
    before_ = place.roi ? noise(cv::Size(rect_.br()) + cv::Size(2, 1), image.type(), 1) : image.clone();
    image.copyTo(before_(rect_));
    if (place.onGpu) {
        deviceParent_.upload(before_);
        device_ = deviceParent_(rect_);
    } else {
        hostParent_ = before_.clone();
        host_ = hostParent_(rect_);
    }
}

cv::_InputOutputArray Placed::array()
{
    return place_.onGpu ? cv::_InputOutputArray(device_) : cv::_InputOutputArray(host_);
}

cv::Mat Placed::read() const
{
    if (place_.roi) {
        const cv::Mat parent = place_.onGpu ? cv::Mat(deviceParent_) : hostParent_.clone();
        before_(rect_).copyTo(parent(rect_));
        EXPECT_TRUE(sameBytes(parent, before_)) << "outside the ROI " << rect_;
    }
    return place_.onGpu ? cv::Mat(device_) : host_.clone();
}

cv::Mat runAt(Place place, const cv::Mat& src, cv::Size size, int type, const Operation& operation)
{
    Placed source(src, place);
    Placed result(filled(size, type, untouched), place, {5, 2});
    operation(source.array(), result.array());
    EXPECT_TRUE(sameBytes(source.read(), src)) << "the source has changed";
    return result.read();
}

void needGpu()
{
    static const bool present = cv::cuda::getCudaEnabledDeviceCount() > 0;
    if (present)
        return;
    const char* required = std::getenv("XCUDA_REQUIRE_GPU");
    if (required != nullptr && std::string(required) != "0")
        FAIL() << "there is no GPU, and XCUDA_REQUIRE_GPU is set";
    GTEST_SKIP() << "there is no GPU";
}

bool soaking()
{
    return std::getenv("XCUDA_SOAK") != nullptr;
}

void onEightThreads(const std::function<void(int)>& work)
{
    std::array<std::future<void>, 8> threads;
    const auto policy = std::getenv("XCUDA_ONE_THREAD") != nullptr ? std::launch::deferred : std::launch::async;
    for (size_t i = 0; i < threads.size(); ++i)
        threads.at(i) = std::async(policy, work, int(i));
    for (std::future<void>& thread : threads)
        thread.get();
}

void PlaceTest::SetUp()
{
    if (GetParam().onGpu)
        needGpu();
}

cv::Mat PlaceTest::runAsMat(const cv::Mat& src, cv::Size size, int type, const Operation& operation)
{
    cv::Mat result = run(src, size, type, operation);
    if (GetParam().onGpu || GetParam().roi) {
        EXPECT_TRUE(sameBytes(result, runAt({false, false}, src, size, type, operation))) << "against a whole Mat";
    }
    return result;
}

cv::Mat PlaceTest::runInPlace(const cv::Mat& image, const Operation& operation)
{
    Placed both = put(image);
    operation(both.array(), both.array());
    return both.read();
}

std::string placeName(const testing::TestParamInfo<Place>& info)
{
    return std::string(info.param.onGpu ? "GpuMat" : "Mat") + (info.param.roi ? "Roi" : "");
}

} // namespace test
