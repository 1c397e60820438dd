#include <opencv2/xcuda.hpp>

int main()
{
    const cv::Mat grey(4, 4, CV_8UC3, cv::Scalar::all(100));
    cv::Mat result;
    cv::xcuda::brighten(grey, result, 50);
    cv::xcuda::resize(result, result, {8, 8});
    return cv::norm(result, cv::Mat(8, 8, CV_8UC3, cv::Scalar::all(150))) == 0 ? 0 : 1;
}
