#include "support/operations.hpp"

#include <cuda_runtime.h>

namespace test {
namespace {

ON_EVERY_PLACE(Errors);

/// Checks that a call is refused with the given words, and leaves its result alone.
void expectRefused(Place place, const cv::Mat& src, const Operation& operation, const std::string& words)
{
    const auto refused = [&](auto& in, auto& out) {
        EXPECT_TRUE(rejects([&] { operation(in, out); }, words)) << words;
    };
    EXPECT_TRUE(sameBytes(runAt(place, src, {3, 2}, CV_16UC2, refused), filled({3, 2}, CV_16UC2, untouched))) << words;
}

TEST_P(Errors, NameTheArgumentOfATonalCall)
{
    const cv::Mat src = noise({8, 8}, CV_8U);
    expectRefused(GetParam(), noise({8, 8}, CV_64F), brightening(1), "src's depth is CV_64F; it must be CV_8U,");
    expectRefused(GetParam(), src, scaling(1.0, 0.0, CV_32S), "ddepth is CV_32S");
    expectRefused(GetParam(), src, scaling(1.0, 0.0, 99999), "ddepth is 99999");
    expectRefused(GetParam(), src, scaling(1e39, 0.0), "gain is 1e+39");
    expectRefused(GetParam(), src, brightening(NAN), "amount is nan");
    expectRefused(GetParam(), noise({8, 8}, CV_8UC(5)), scaling(cv::Scalar(1), cv::Scalar()), "gain is a Scalar");
    expectRefused(
        GetParam(), noise({8, 8}, CV_8UC3),
        [](auto& in, auto& out) { xcuda::brightnessContrast(in, out, 1, 0, -1, in); },
        "mask is 8x8 CV_8UC3; it must be 8x8 CV_8UC1");
}

TEST_P(Errors, NameTheArgumentOfAResize)
{
    const cv::Mat src = noise({8, 8}, CV_8U);
    expectRefused(GetParam(), noise({8, 8}, CV_32S), resizing({4, 4}, cv::INTER_LINEAR), "src's depth is CV_32S");
    expectRefused(GetParam(), src, resizing({4, 4}, 7), "interpolation is 7");
    expectRefused(GetParam(), src, resizing({4, 4}, cv::INTER_CUBIC | xcuda::INTER_HARDWARE), "INTER_HARDWARE");
    expectRefused(GetParam(), src, resizing({4, 4}, cv::INTER_AREA | xcuda::INTER_ANTIALIAS), "INTER_ANTIALIAS");
    expectRefused(GetParam(), src, resizing({-4, 4}, cv::INTER_LINEAR), "as dsize is empty");
    expectRefused(GetParam(), src, resizing({1, 1 << 25}, cv::INTER_LINEAR), "dsize is 1x33554432");
    expectRefused(GetParam(), src, resizing({}, cv::INTER_LINEAR), "fx is 0");
    expectRefused(GetParam(), src, resizing({}, cv::INTER_LINEAR, {1, NAN}), "fy is nan");
    expectRefused(GetParam(), src, resizing({}, cv::INTER_LINEAR, {1e300, 1}), "fx is 1e+300");
}

TEST_P(Errors, NameTheArgumentOfAWarp)
{
    const cv::Mat src = noise({8, 8}, CV_8U);
    expectRefused(GetParam(), src, warping(cv::Matx23d(1, 2, 0, 2, 4, 0), {}, cv::INTER_LINEAR),
                  "M is [1, 2, 0; 2, 4, 0]");
    expectRefused(GetParam(), src, warping(shift(NAN), {}, cv::INTER_LINEAR), "finite and invertible");
    expectRefused(GetParam(), src, warping(shift(1), {}, cv::INTER_LINEAR_EXACT), "flags is 5");
    expectRefused(GetParam(), src, warping(shift(1), {}, cv::WARP_RELATIVE_MAP), "flags is 32");
    expectRefused(GetParam(), src, warping(shift(1), {}, cv::INTER_LINEAR, {9, {}}), "borderMode is 9");
    expectRefused(GetParam(), src, warping(shift(1), {1 << 25, 3}, cv::INTER_LINEAR), "dsize is 33554432x3");
    expectRefused(
        GetParam(), src, [](auto& in, auto& out) { xcuda::warpAffine(in, out, cv::Matx33d::eye(), {}); },
        "M is 3 rows");
    expectRefused(GetParam(), src, remapping(noise({4, 4}, CV_16SC2), cv::INTER_LINEAR), "xmap is CV_16SC2");
    expectRefused(GetParam(), src, remapping(noise({4, 4}, CV_32F), cv::INTER_LINEAR), "ymap is missing");
}

TEST(MatErrors, RefuseWhatIsNoImage)
{
    cv::Mat dst;
    const cv::Mat src = noise({8, 8}, CV_8U);
    EXPECT_TRUE(rejects([&] { xcuda::brighten(cv::Mat(), dst, 1); }, "src is empty"));
    EXPECT_TRUE(rejects([&] { xcuda::brighten(cv::Mat({2, 2, 2}, CV_8U, cv::Scalar()), dst, 1); }, "3 dimensions"));
    EXPECT_TRUE(rejects([&] { xcuda::brighten(std::vector{src}, dst, 1); },
                        "src is a std::vector of Mat; it must be a Mat or a GpuMat"));
    EXPECT_TRUE(rejects([&] { xcuda::brighten(cv::UMat(), dst, 1); }, "src is a UMat"));
    EXPECT_TRUE(rejects(
        [&] {
            xcuda::LUT(src, noise({256, 1}, CV_8UC3), dst);
        },
        "table is CV_8UC3; it must be of one channel, as src is."));
    EXPECT_TRUE(rejects([&] { xcuda::brighten(src, cv::noArray(), 1); }, "dst is missing"));
    EXPECT_TRUE(rejects([&] { xcuda::resize(src, src(cv::Rect(0, 0, 2, 2)), {3, 3}); }, "dst is fixed at 2x2"));
    EXPECT_TRUE(rejects([&] { xcuda::brighten(cv::Mat(2, 2, CV_16U, src.data + 1), dst, 1); }, "aligned to 2 bytes"));
    EXPECT_TRUE(dst.empty());
}

TEST(MatErrors, RefuseAResultOnTheDevice)
{
    cv::cuda::GpuMat dst;
    EXPECT_TRUE(rejects(
        [&] {
            xcuda::brighten(noise({8, 8}, CV_8U), dst, 1);
        },
        "dst is on the GPU (GpuMat); it must be on the host (Mat), as src is"));
}

using GpuErrors = GpuTest;

TEST_F(GpuErrors, RefuseImagesOnTheHost)
{
    const cv::cuda::GpuMat src(noise({8, 8}, CV_8U));
    cv::Mat onHost;
    cv::cuda::GpuMat dst;
    EXPECT_TRUE(rejects([&] { xcuda::resize(src, onHost, {4, 4}); }, "dst is on the host"));
    EXPECT_TRUE(rejects(
        [&] {
            xcuda::remap(src, dst, noise({4, 4}, CV_32FC2), cv::noArray(), cv::INTER_LINEAR);
        },
        "xmap is on the host"));
    EXPECT_TRUE(
        rejects([&] { xcuda::warpAffine(src, dst, cv::cuda::GpuMat(cv::Mat(shift(1))), {}); }, "M is on the GPU"));
}

TEST_F(GpuErrors, AreNotTakenFromAnEarlierCall)
{
    const cv::cuda::GpuMat image(imageOf(CV_8U, {10, 20}));
    EXPECT_NE(cudaSetDevice(-1), cudaSuccess);
    EXPECT_NO_THROW(xcuda::autoLevels(image, image));
    EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidDevice);
    EXPECT_TRUE(sameBytes(cv::Mat(image), imageOf(CV_8U, {0, 255})));
}

} // namespace
} // namespace test
