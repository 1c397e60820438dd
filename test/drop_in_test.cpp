// Arguments that OpenCV's own functions take.

#include "support/blobs.hpp"
#include "support/operations.hpp"

namespace test {
namespace {

ON_EVERY_PLACE(DropIn);

TEST_P(DropIn, TakesATypeForADepth)
{
    const cv::Mat src = noise({9, 7}, CV_8UC3);
    for (const auto& call : std::vector<std::function<void(cv::InputArray, cv::OutputArray, int)>>{
             [](auto&in, auto&out, int to) { xcuda::brightnessContrast(in, out, 0.5, 3, to); },
             [](auto&in, auto&out, int to) { xcuda::gammaCorrect(in, out, 0.7, to); },
             [](auto&in, auto&out, int to) { xcuda::srgbToLinear(in, out, to); },
             [](auto&in, auto&out, int to) { xcuda::linearToSrgb(in, out, to); },
             [](auto&in, auto&out, int to) { xcuda::autoLevels(in, out, 1, 99, to); },
             [](auto&in, auto&out, int to) {
                 xcuda::resize(in, xcuda::withGain(out, 2, 0, to), {9, 7});
             }}) {
        const auto with = [&](int to) {
            return runAt(GetParam(), src, src.size(), CV_32FC3, [&](auto& in, auto& out) { call(in, out, to); });
        };
        EXPECT_TRUE(sameBytes(with(CV_32FC3), with(CV_32F)));
    }

    BlobParams params;
    params.size = src.size();
    const cv::Mat expected = normalised({src}, params);
    params.ddepth = CV_32FC3;
    const PlacedTensor blob(blobShape(1, 3, params), CV_32F, GetParam());
    xcuda::blobFromBoxes(put(src).array(), std::vector{cv::Rect({}, src.size())}, blob.tensor(), params);
    EXPECT_TRUE(sameBytes(blob.read(), expected));
}

TEST_P(DropIn, TakesAnyEmptySize)
{
    const cv::Mat src = noise({8, 6}, CV_8U);
    for (const cv::Size none : {cv::Size(0, 5), {5, 0}, {-1, -1}}) {
        EXPECT_TRUE(
            sameBytes(run(src, {16, 18}, resizing(none, cv::INTER_LINEAR, {2, 3})), portableResize(src, {16, 18})));
        EXPECT_TRUE(sameBytes(run(src, src.size(), warping(shift(0), none, cv::INTER_LINEAR)), src));
        EXPECT_TRUE(sameBytes(run(src, src.size(), warping(cv::Matx33d::eye(), none, cv::INTER_LINEAR)), src));
        EXPECT_TRUE(
            sameBytes(run(src, src.size(), [&](auto& in, auto& out) { xcuda::rotate(in, out, none, 0); }), src));
    }
}

TEST_P(DropIn, TakesMatricesOfIntegers)
{
    const cv::Mat src = noise({8, 6}, CV_8UC3);
    const cv::Mat transposed = src.t();
    const auto expectTransposed = [&](cv::InputArray matrix) {
        const auto warp = [&](auto& in, auto& out) {
            matrix.rows() == 2 ? xcuda::warpAffine(in, out, matrix, {6, 8})
                               : xcuda::warpPerspective(in, out, matrix, {6, 8});
        };
        EXPECT_TRUE(sameBytes(run(src, {6, 8}, warp), transposed)) << cv::typeToString(matrix.type());
    };
    for (const int depth : {CV_8U, CV_8S, CV_16U, CV_16S, CV_32S}) {
        const cv::Mat swap = imageOf(depth, {0, 1, 0, 1, 0, 0, 0, 0, 1}, 3);
        expectTransposed(swap);
        expectTransposed(swap.rowRange(0, 2));
    }
    expectTransposed(cv::Matx<int, 2, 3>(0, 1, 0, 1, 0, 0));
    expectTransposed(cv::Matx<short, 2, 3>(0, 1, 0, 1, 0, 0));
}

#if CV_VERSION_MAJOR >= 5
TEST_P(DropIn, TakesAMaskOfBool)
{
    const cv::Mat src = imageOf(CV_8U, {10, 20, 30});
    std::array<bool, 3> chosen{true, false, true};
    const cv::Mat mask(1, 3, CV_Bool, chosen.data());
    const cv::cuda::GpuMat onGpu = GetParam().onGpu ? cv::cuda::GpuMat(mask) : cv::cuda::GpuMat();
    Placed image = put(src);
    xcuda::brightnessContrast(image.array(), image.array(), 2, 0, -1,
                              GetParam().onGpu ? cv::_InputArray(onGpu) : cv::_InputArray(mask));
    EXPECT_TRUE(sameBytes(image.read(), imageOf(CV_8U, {20, 20, 60})));
}
#endif

} // namespace
} // namespace test
