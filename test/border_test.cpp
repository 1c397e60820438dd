#include "support/kernels.hpp"
#include "support/operations.hpp"
#include "support/volumes.hpp"

namespace test {
namespace {

ON_EVERY_PLACE(Border);

static_assert(xcuda::BORDER_FILL == reference::borderFill);

TEST_P(Border, FillEndsAtTheOuterEdgesOfTheOuterPixels)
{
    const cv::Mat src = imageOf(CV_32F, {10, 20});
    const cv::Mat map = imageOf(CV_32FC2, {-0.5001, 0, -0.5, 0, 0.5, 0.5, 1.5, -0.5, 1.5001, 0, 1, 0.5001});
    EXPECT_TRUE(sameBytes(run(src, map.size(), remapping(map, cv::INTER_LINEAR, {xcuda::BORDER_FILL, 7})),
                          imageOf(CV_32F, {7, 10, 15, 20, 7, 7})));
}

TEST_P(Border, FillKeepsTheEdgesThatRoundingPutsOutside)
{
    // The first and the last position lie on the outer edges.
    const cv::Matx23d inverse(30.0 / 11, 0, -0.5, 0, 30.0 / 11, -0.5);
    EXPECT_TRUE(
        sameBytes(run(filled({30, 30}, CV_8U, 9), {12, 12},
                      warping(inverse, {12, 12}, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, {xcuda::BORDER_FILL, {}})),
                  filled({12, 12}, CV_8U, 9)));
}

TEST_P(Border, ValueKeepsItsBitsWhereNoTapMeetsTheImage)
{
    const cv::Mat src = noise({8, 40}, CV_32F);
    const cv::Matx23d inverse(0.97, 0, -30.3, 0.01, 1, 0.4);
    withEveryKernel(GetParam().onGpu, [&] {
        for (const int filter : {cv::INTER_LINEAR, cv::INTER_CUBIC, cv::INTER_LANCZOS4}) {
            for (const float value : {0.0F, -0.0F, 0.1F}) {
                const cv::Mat result = run(src, {64, 32},
                                           warping(inverse, {64, 32}, filter | cv::WARP_INVERSE_MAP,
                                                   {cv::BORDER_CONSTANT, cv::Scalar::all(value)}));
                EXPECT_TRUE(sameBytes(result.colRange(0, 24), cv::Mat_<float>(32, 24, value)))
                    << filter << " " << value;
            }
        }
    });
}

TEST_P(Border, OfAVolumeIsNotBlendedIntoItsVoxelsByDefault)
{
    const xcuda::VolumeGrid thick{{6, 6, 6}, cv::Matx44d::diag({1, 1, 5, 1})};
    const xcuda::VolumeGrid thin = thick.withSpacing({1, 1, 1});
    const cv::Matx34d matrix = xcuda::voxelMatrix(thick.indexToWorld, thin.indexToWorld);
    const PlacedTensor volume(shaped(filled({6, 36}, CV_16S, 100), {6, 6, 6}), GetParam());
    const xcuda::Texture3D texture(volume.tensor());
    for (const xcuda::InputVolume& src : {xcuda::InputVolume(volume.tensor()), xcuda::InputVolume(texture)}) {
        for (const int flags : {int(cv::INTER_LINEAR), hardwareLinear, xcuda::INTER_BSPLINE, xcuda::INTER_LABEL}) {
            const PlacedTensor result(Shape{31, 6, 6}, CV_16S, GetParam());
            xcuda::warpAffine3D(src, result.tensor(), matrix, {6, 6, 31}, flags);
            EXPECT_TRUE(sameBytes(result.read().rowRange(0, 180), filled({6, 180}, CV_16S, 100))) << flags;
            EXPECT_TRUE(sameBytes(result.read().rowRange(180, 186), filled({6, 6}, CV_16S, 0))) << flags;
        }
    }
}

TEST_P(Border, ValueIsForEveryChannelIfItIsAPlainNumber)
{
    const cv::Mat src = noise({2, 2}, CV_8UC3);
    const cv::Mat far = imageOf(CV_32FC2, {-9, 0, -9, 0, -9, 0, -9, 0}, 2);
    xcuda::TextureOptions options;
    options.borderValue = 114;
    for (const Operation& operation : std::vector<Operation>{
             [](auto&a, auto&b) { xcuda::warpAffine(a, b, shift(9), {}, cv::INTER_LINEAR, cv::BORDER_CONSTANT, 114); },
             [&](auto&a, auto&b) {
                 xcuda::remap(a, b, put(far).array(), cv::noArray(), cv::INTER_CUBIC, xcuda::BORDER_FILL, 114);
             },
             [&](auto&a, auto&b) { xcuda::warpAffine(xcuda::Texture2D(a, options), b, shift(9), {}); },
             [](auto&a, auto&b) {
                 xcuda::scanConvert(a, b, {-0.1, 0.1, 0, 1}, {{2, 2}, 5, 6, 5, 6}, 114);
             }})
        EXPECT_TRUE(sameBytes(run(src, src.size(), operation), filled(src.size(), CV_8UC3, 114)));

    EXPECT_TRUE(
        sameBytes(run(src, {1, 1}, warping(shift(9), {1, 1}, cv::INTER_LINEAR, {cv::BORDER_CONSTANT, cv::Scalar(114)})),
                  imageOf(CV_8UC3, {114, 0, 0})));
}

} // namespace
} // namespace test
