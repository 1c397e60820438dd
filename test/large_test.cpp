// Kernels and tilings that only an image large enough to fill the GPU takes. Other tests hold a Mat to the reference.

#include "support/operations.hpp"

namespace test {
namespace {

using GpuLarge = GpuTest;

/// With no padding, each row of an odd width is aligned in its own way.
cv::Mat runUnpadded(const cv::Mat& src, cv::Size size, const Operation& operation)
{
    cv::cuda::GpuMat source = cv::cuda::createContinuous(src.size(), src.type());
    cv::cuda::GpuMat result = cv::cuda::createContinuous(size, src.type());
    source.upload(src);
    result.upload(filled(size, src.type(), untouched));
    operation(cv::_InputOutputArray(source), cv::_InputOutputArray(result));
    return cv::Mat(result);
}

void expectSameAsMat(const cv::Mat& src, cv::Size size, const Operation& operation)
{
    const cv::Mat expected = runAt({false, false}, src, size, src.type(), operation);
    SCOPED_TRACE(testing::Message() << cv::typeToString(src.type()) << src.size() << " to " << size);
    EXPECT_TRUE(sameBytes(runAt({true, false}, src, size, src.type(), operation), expected));
    EXPECT_TRUE(sameBytes(runAt({true, true}, src, size, src.type(), operation), expected));
    EXPECT_TRUE(sameBytes(runUnpadded(src, size, operation), expected));
}

/// Its tiles lie inside a source of `smallSource`, across each edge, and outside.
const cv::Size warpedSize(1031, 520);
const cv::Size smallSource(641, 400);

class GpuLargeWarp : public GpuTest, public testing::WithParamInterface<int> {};

TEST_P(GpuLargeWarp, GivesTheBytesOfAMat)
{
    const int flags = warpFilters.at(GetParam()).flags;
    const cv::Matx33d affine = centredTurn(smallSource, warpedSize, 25, 1.1);
    const cv::Matx33d perspective = cv::Matx33d(1, 0, 0, 0, 1, 0, 2e-4, -1e-4, 1) * affine;
    int count = GetParam();
    for (const int type : arithmeticTypes()) {
        const reference::Border border = allBorders().at(++count % allBorders().size());
        SCOPED_TRACE(testing::Message() << "border " << border.mode);
        expectSameAsMat(noise(smallSource, type), warpedSize,
                        (count + count / 14) % 2 == 0 ? warping(affinePart(affine), warpedSize, flags, border)
                                                      : warping(perspective, warpedSize, flags, border));
    }
}

INSTANTIATE_TEST_SUITE_P(, GpuLargeWarp, testing::Range(0, int(warpFilters.size())));

TEST_F(GpuLarge, WarpsMatchTheReferenceInTilesOfEveryHeight)
{
    const cv::Mat src = noise(smallSource, CV_8U);
    for (const int height : {520, 1030, 2060}) {
        const cv::Size size(warpedSize.width, height);
        const cv::Matx33d inverse = centredTurn(smallSource, size, -40, 1.7).inv();
        const Operation warp = warping(affinePart(inverse), size, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP);
        EXPECT_TRUE(matches(
            runAt({true, false}, src, size, CV_8U, warp),
            reference::sample(src, reference::positionsOf(inverse, size), reference::Filter::Linear, {}, matrixSlack)));
    }
}

TEST_F(GpuLarge, WarpsSteeplyFlatlyAndWhileShrinking)
{
    for (const int type : {CV_8UC1, CV_8UC4, CV_16UC3, CV_32FC3, CV_32FC4}) {
        for (const auto& [degrees, scale] : {std::pair(80, 1.0), {2, 1.0}, {15, 1.0}, {-3, 0.45}}) {
            const cv::Matx23d matrix = affinePart(centredTurn(smallSource, warpedSize, degrees, scale));
            expectSameAsMat(noise(smallSource, type), warpedSize, warping(matrix, warpedSize, cv::INTER_LINEAR));
        }
    }
}

TEST_F(GpuLarge, WarpsGiveOneNanForAHalfFloatBorder)
{
    expectSameAsMat(noise(smallSource, CV_16FC4), warpedSize,
                    warping(shift(100, 50), warpedSize, cv::INTER_CUBIC, {cv::BORDER_CONSTANT, cv::Scalar::all(NAN)}));
}

TEST_F(GpuLarge, WarpsIgnoreTapsOfNoWeightAndFillTheirBorder)
{
    for (const int type : {CV_32FC1, CV_16FC3, CV_8UC3}) {
        cv::Mat src = noise(smallSource, type);
        filled({1, 1}, type, INFINITY).copyTo(src(cv::Rect(77, 60, 1, 1)));
        for (const FilterPair& pair : warpFilters)
            expectSameAsMat(src, warpedSize,
                            warping(shift(100, 50.25), warpedSize, pair.flags, {xcuda::BORDER_FILL, {1, 2, 3}}));
    }
}

TEST_F(GpuLarge, WarpsAcrossAHorizon)
{
    const cv::Matx33d inverse(0.3, 0, 0, 0, 0.3, 0, 0, -1 / 400.5, 1);
    expectSameAsMat(noise(smallSource, CV_8UC3), warpedSize,
                    warping(inverse, warpedSize, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, {cv::BORDER_WRAP, {}}));
}

TEST_F(GpuLarge, WarpsThroughATexture)
{
    const cv::Matx23d matrix = affinePart(centredTurn(smallSource, warpedSize, 25));
    int count = 0;
    for (const int type : arithmeticTypes()) {
        if (CV_MAT_CN(type) == 3 || CV_MAT_CN(type) > 4)
            continue;
        const cv::Mat src = noise(smallSource, type);
        const reference::Border border = allBorders().at(++count % allBorders().size());
        const auto with = [&](int flags) {
            return runAt({true, false}, src, warpedSize, type, warping(matrix, warpedSize, flags, border));
        };
        const cv::Mat exact = with(cv::INTER_LINEAR);
        const cv::Mat hardware = with(cv::INTER_LINEAR | xcuda::INTER_HARDWARE);
        EXPECT_TRUE(within(hardware, exact, hardwareError(src.depth())));
        EXPECT_FALSE(sameBytes(hardware, exact)) << "the texture unit was not used";
    }
}

TEST_F(GpuLarge, ResizesGiveTheBytesOfAMat)
{
    const cv::Size large(2050, 1203);
    const std::vector<int> types{CV_8UC1, CV_8UC3, CV_8UC4, CV_16UC3, CV_32FC1, CV_32FC4};
    size_t count = 0;
    for (const FilterPair& pair : resizeFilters) {
        SCOPED_TRACE(testing::Message() << "flags " << pair.flags);
        const cv::Size other(1501, 905);
        expectSameAsMat(noise(other / 2, types[count++ % types.size()]), large, resizing(large, pair.flags));
        expectSameAsMat(noise(large, types[count++ * 5 / 2 % types.size()]), other, resizing(other, pair.flags));
    }
}

TEST_F(GpuLarge, WholeBoxesGiveTheBytesOfAMat)
{
    // The edges cut the last boxes at some of these ratios.
    const cv::Size size(1199, 95);
    for (const int type : arithmeticTypes()) {
        for (const cv::Size ratio : {cv::Size(2, 2), {3, 4}, {1, 5}, {8, 1}, {16, 16}}) {
            const cv::Point2d factor(1.0 / ratio.width, 1.0 / ratio.height);
            expectSameAsMat(
                noise(size, type), {cvRound(size.width * factor.x), cvRound(size.height * factor.y)},
                [&](auto& in, auto& out) { xcuda::resize(in, out, {}, factor.x, factor.y, cv::INTER_AREA); });
        }
    }
}

TEST_F(GpuLarge, BytesTakeATableOfTheCurve)
{
    expectSameAsMat(noise({2050, 1030}, CV_8UC4), {2050, 1030},
                    [](auto& in, auto& out) { xcuda::gammaCorrect(in, out, 0.45); });
}

TEST_F(GpuLarge, LooksUpATableFromTheHost)
{
    const cv::Mat table = noise({256, 1}, CV_8UC3);
    expectSameAsMat(noise({1400, 1030}, CV_8UC3), {1400, 1030},
                    [&](auto& in, auto& out) { xcuda::LUT(in, table, out); });
}

} // namespace
} // namespace test
