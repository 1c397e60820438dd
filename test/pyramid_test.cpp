#include "support/operations.hpp"

namespace test {
namespace {

ON_EVERY_PLACE(Pyramid);

const std::array<cv::Size, 6> sizes{{{1, 1}, {2, 2}, {3, 1}, {5, 4}, {66, 35}, {301, 70}}};

TEST_P(Pyramid, GoesDownAsTheCpuDoes)
{
    for (const int type : arithmeticTypes()) {
        for (const cv::Size size : sizes) {
            const cv::Mat src = noise(size, type);
            const reference::Truth truth = reference::pyrDown(src);
            const cv::Mat result = run(src, truth.low.size(), [](auto& in, auto& out) { xcuda::pyrDown(in, out); });
            EXPECT_TRUE(matches(result, truth));
            if (isInteger(src.depth())) {
                cv::Mat expected;
                cv::pyrDown(src, expected);
                EXPECT_TRUE(sameBytes(result, expected));
            }
        }
    }
}

TEST_P(Pyramid, GoesUpAsTheCpuDoes)
{
    for (const int type : arithmeticTypes()) {
        for (const cv::Size size : sizes) {
            const cv::Mat src = noise(size, type);
            const cv::Mat result = run(src, size * 2, [](auto& in, auto& out) { xcuda::pyrUp(in, out); });
            EXPECT_TRUE(matches(result, reference::pyrUp(src)));
            if (isInteger(src.depth())) {
                cv::Mat expected;
                cv::pyrUp(src, expected);
                EXPECT_TRUE(sameBytes(result, expected));
            }
        }
    }
}

} // namespace
} // namespace test
