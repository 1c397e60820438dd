// Per-channel gains, masks and tables.

#include "support/operations.hpp"

namespace test {
namespace {

ON_EVERY_PLACE(Tone);

TEST_P(Tone, AppliesScalarsExactlyAsGiven)
{
    const cv::Scalar gains(0.5, -1, 1.25, 0.25);
    const cv::Scalar offsets(3, 200, -7.5, 9);
    for (const int type : arithmeticTypes()) {
        const cv::Mat src = noise({301, 9}, type);
        if (src.channels() > 4)
            continue;
        for (const int depth : arithmeticDepths)
            EXPECT_TRUE(
                matches(runAsMat(src, src.size(), CV_MAKETYPE(depth, src.channels()), scaling(gains, offsets, depth)),
                        reference::gain(src, gains, offsets)));
    }
}

TEST_P(Tone, MixesAScalarAndANumber)
{
    const auto mixed = [](auto& in, auto& out) { xcuda::brightnessContrast(in, out, cv::Scalar(1, 2, 3, 1), 10); };
    EXPECT_TRUE(sameBytes(run(imageOf(CV_8UC4, {5, 5, 5, 5}), {1, 1}, mixed), imageOf(CV_8UC4, {15, 20, 25, 5})));
}

TEST_P(Tone, ChangesOnlyWhatTheMaskSelects)
{
    const cv::Size size(403, 11);
    const cv::Mat mask = noise(size, CV_8U) & 129;
    Placed placedMask = put(mask);
    for (const int type : arithmeticTypes()) {
        const cv::Mat src = noise(size, type);
        for (const int depth : arithmeticDepths) {
            const auto masked = [&](auto& in, auto& out) {
                xcuda::brightnessContrast(in, out, 0.75, 2, depth, placedMask.array());
            };
            const int resultType = CV_MAKETYPE(depth, src.channels());
            const cv::Mat everywhere = run(src, size, resultType, scaling(0.75, 2.0, depth));
            const auto over = [&](cv::Mat background) {
                everywhere.copyTo(background, mask);
                return background;
            };
            EXPECT_TRUE(sameBytes(run(src, size, resultType, masked), over(filled(size, resultType, untouched))));
            EXPECT_TRUE(sameBytes(runInPlace(src, masked),
                                  over(resultType == type ? src.clone() : filled(size, resultType, 0))));
        }
    }
}

Operation lookingUp(const cv::Mat& table, bool tableBesideImage = false)
{
    return [=](cv::InputArray src, cv::OutputArray dst) {
        Placed placed(table, {tableBesideImage && src.isGpuMat(), table.rows <= 256});
        xcuda::LUT(src, placed.array(), dst);
    };
}

TEST_P(Tone, LooksUpEveryTypeInEveryKindOfTable)
{
    int seed = 0;
    for (const int from : {CV_8U, CV_8S, CV_16U, CV_16S, CV_16F}) {
        for (const int to : {CV_8U, CV_16S, CV_32F, CV_64F}) {
            for (int channels = 1; channels <= 5; ++channels) {
                const cv::Mat src = noise({333, 7}, CV_MAKETYPE(from, channels));
                const int entries = 1 << (8 * src.elemSize1());
                for (const int tableChannels : {1, channels}) {
                    const cv::Size shape =
                        ++seed % 5 == 0 && entries == 256 ? cv::Size(1, entries) : cv::Size(entries, 1);
                    const cv::Mat table = noise(shape, CV_MAKETYPE(to, tableChannels));
                    EXPECT_TRUE(within(reference::toDoubles(run(src, src.size(), CV_MAKETYPE(to, channels),
                                                                lookingUp(table, seed % 3 == 0))),
                                       reference::lookUp(src, table), 0))
                        << from << " to " << to;
                }
            }
        }
    }
}

TEST_P(Tone, LooksUpAsTheCpuDoes)
{
    const cv::Mat table = noise({256, 1}, CV_8UC3);
    cv::Mat expected;
    cv::LUT(photograph(), table, expected);
    EXPECT_TRUE(sameBytes(runInPlace(photograph(), lookingUp(table)), expected));
}

TEST_P(Tone, LooksUpSixteenBits)
{
    cv::Mat_<uint16_t> table(1, 65536);
    table.forEach([](uint16_t& entry, const int* at) { entry = uint16_t(65535 - at[1]); });
    const cv::Mat src = imageOf(CV_16U, {0, 255, 256, 65535});
    EXPECT_TRUE(sameBytes(run(src, src.size(), lookingUp(table)), imageOf(CV_16U, {65535, 65280, 65279, 0})));
    EXPECT_TRUE(rejects([&] { run(src, src.size(), lookingUp(table.colRange(0, 256))); }, "table is 256 entries long"));
}

TEST_P(Tone, WritesOverItsOwnTable)
{
    const cv::Mat both = noise({256, 1}, CV_8U);
    cv::Mat expected;
    cv::LUT(both, both, expected);
    EXPECT_TRUE(sameBytes(runInPlace(both, [](auto& in, auto& out) { xcuda::LUT(in, in, out); }), expected));
}

} // namespace
} // namespace test
