#include <opencv2/xcuda.hpp>

namespace {

template <class Matrix>
bool runsTheMainJob()
{
    Matrix image(cv::Mat(4, 4, CV_8UC3, cv::Scalar::all(100)));
    cv::xcuda::brighten(image, image, 50);
    cv::xcuda::resize(image, image, {8, 8});
    cv::xcuda::warpAffine(image, image, cv::Matx23d(0, 1, 0, -1, 0, 7), {});
    return cv::norm(cv::Mat(image), cv::Mat(8, 8, CV_8UC3, cv::Scalar::all(150))) == 0;
}

} // namespace

int main()
{
    const bool hasGpu = cv::cuda::getCudaEnabledDeviceCount() > 0;
    return runsTheMainJob<cv::Mat>() && (!hasGpu || runsTheMainJob<cv::cuda::GpuMat>()) ? 0 : 1;
}
