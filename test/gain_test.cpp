#include "support/operations.hpp"

namespace test {
namespace {

ON_EVERY_PLACE(Gain);

using reference::fullScale;

TEST_P(Gain, BrightensEveryPixelOfEveryTile)
{
    const cv::Size size(128, 128);
    EXPECT_TRUE(sameBytes(run(filled(size, CV_8U, 100), size, brightening(50)), filled(size, CV_8U, 150)));
}

TEST_P(Gain, AddsANumberToAllThreeChannels)
{
    const cv::Mat src(1, 5, CV_8UC3, cv::Scalar(10, 100, 250));
    EXPECT_TRUE(sameBytes(run(src, src.size(), brightening(10)), cv::Mat(1, 5, CV_8UC3, cv::Scalar(20, 110, 255))));
}

TEST_P(Gain, MatchesTheReferenceBetweenAllTypes)
{
    for (const int type : arithmeticTypes()) {
        const cv::Mat src = noise({301, 19}, type);
        for (const int depth : arithmeticDepths) {
            const double alphaGain = fullScale(depth) / fullScale(src.depth());
            const double gain = 0.7 * alphaGain;
            const double offset = 0.125 * fullScale(depth);
            cv::Scalar gains = cv::Scalar::all(gain);
            cv::Scalar offsets = cv::Scalar::all(offset);
            if (src.channels() == 4) {
                gains[3] = alphaGain;
                offsets[3] = 0;
            }
            const cv::Mat result =
                runAsMat(src, src.size(), CV_MAKETYPE(depth, src.channels()), scaling(gain, offset, depth));
            EXPECT_TRUE(matches(result, reference::gain(src, gains, offsets))) << cv::typeToString(type);
        }
    }
}

TEST_P(Gain, GivesTheBytesOfConvertTo)
{
    if (!cv::checkHardwareSupport(CV_CPU_FMA3))
        GTEST_SKIP() << "convertTo uses no FMA on this processor";
    cv::RNG random(1);
    for (const int from : arithmeticDepths) {
        const cv::Mat src = noise({704, 33}, CV_MAKETYPE(from, 3));
        for (const int to : arithmeticDepths) {
            const double gain = random.uniform(-2.0, 2.0);
            const double offset = random.uniform(-100.0, 100.0);
            cv::Mat expected;
            src.convertTo(expected, to, gain, offset);
            EXPECT_TRUE(sameBytes(run(src, src.size(), expected.type(), scaling(gain, offset, to)), expected)) << from;
        }
    }
}

TEST_P(Gain, RoundsTiesToEven)
{
    EXPECT_TRUE(sameBytes(run(imageOf(CV_8U, {0, 1, 2, 3}), {4, 1}, brightening(0.5)), imageOf(CV_8U, {0, 2, 2, 4})));
}

TEST_P(Gain, SaturatesInsteadOfOverflowing)
{
    EXPECT_TRUE(sameBytes(run(imageOf(CV_16U, {1, 2, 50000, 65535}), {4, 1}, scaling(50000.0, 0.0)),
                          imageOf(CV_16U, {50000, 65535, 65535, 65535})));
    const cv::Mat wild = imageOf(CV_32F, {NAN, HUGE_VAL, -HUGE_VAL, 3e9, -3e9});
    EXPECT_TRUE(sameBytes(run(wild, {5, 1}, CV_8U, scaling(1.0, 0.0, CV_8U)), imageOf(CV_8U, {0, 255, 0, 255, 0})));
    EXPECT_TRUE(sameBytes(run(wild, {5, 1}, CV_16S, scaling(1.0, 0.0, CV_16S)),
                          imageOf(CV_16S, {0, 32767, -32768, 32767, -32768})));
}

TEST_P(Gain, KeepsNanAndTinyFloats)
{
    const cv::Mat src = imageOf(CV_32F, {NAN, -NAN, 1e-40, HUGE_VAL});
    const cv::Mat result = runAsMat(src, src.size(), CV_32F, scaling(2.0, 0.0));
    EXPECT_TRUE(std::isnan(result.at<float>(0, 1)));
    EXPECT_EQ(result.at<float>(0, 2), 2 * 1e-40F);
    runAsMat(src, src.size(), CV_16F, scaling(0.0, 1.0, CV_16F));
}

TEST_P(Gain, WritesHalfFloats)
{
    EXPECT_TRUE(sameBytes(run(imageOf(CV_8U, {0, 1, 255}), {3, 1}, CV_16F, scaling(1.0, 0.0, CV_16F)),
                          imageOf(CV_16F, {0, 1, 255})));
}

TEST_P(Gain, KeepsOpaqueAlphaOpaque)
{
    for (const int from : arithmeticDepths) {
        for (const int to : arithmeticDepths) {
            const cv::Mat src = imageOf(CV_MAKETYPE(from, 4), {1, 2, 3, fullScale(from)});
            const cv::Mat expected = imageOf(CV_MAKETYPE(to, 4), {7, 9, 11, fullScale(to)});
            EXPECT_TRUE(sameBytes(run(src, {1, 1}, expected.type(), scaling(2.0, 5.0, to)), expected)) << from;
        }
    }
}

TEST_P(Gain, WorksInPlaceAtEveryAlignment)
{
    for (const int type : {CV_8UC1, CV_8UC3, CV_8UC4, CV_16UC3}) {
        for (int x = 0; x <= 16; ++x) {
            const cv::Mat src = noise({1100 + x, 21}, type);
            Placed image(src, GetParam(), {x, 1});
            xcuda::brighten(image.array(), image.array(), 5);
            EXPECT_TRUE(sameBytes(image.read(), src + cv::Scalar(5, 5, 5, 0))) << "at x = " << x;
        }
    }
}

TEST_P(Gain, ChangesTypeInPlace)
{
    const cv::Mat src = noise({33, 7}, CV_8UC3);
    cv::Mat expected;
    src.convertTo(expected, CV_32F, 2, 1);
    EXPECT_TRUE(sameBytes(runInPlace(src, scaling(2.0, 1.0, CV_32F)), expected));
}

} // namespace
} // namespace test
