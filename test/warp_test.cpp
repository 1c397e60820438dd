#include "support/operations.hpp"

namespace test {
namespace {

ON_EVERY_PLACE(Warp);

constexpr int inverseLinear = cv::INTER_LINEAR | cv::WARP_INVERSE_MAP;

/// Checks a warp by an inverse matrix against the reference and, for integers, against a whole Mat.
void expectRight(Place place, const cv::Mat& src, const cv::Matx33d& matrix, cv::Size size, const FilterPair& pair,
                 const reference::Border& border)
{
    SCOPED_TRACE(testing::Message() << "flags " << pair.flags << ", border " << border.mode << ", " << matrix);
    const int flags = pair.flags | cv::WARP_INVERSE_MAP;
    const bool affine = matrix.row(2) == cv::Matx13d(0, 0, 1);
    const Operation warp =
        affine ? warping(affinePart(matrix), size, flags, border) : warping(matrix, size, flags, border);
    const cv::Mat result = runAt(place, src, size, src.type(), warp);
    EXPECT_TRUE(matches(
        result, reference::sample(src, reference::positionsOf(matrix, size), pair.filter, border, matrixSlack)));
    if (isInteger(src.depth())) {
        EXPECT_TRUE(sameBytes(result, runAt({false, false}, src, size, src.type(), warp)));
    }
}

cv::Matx33d tilted(cv::Matx33d matrix, double perX, double perY)
{
    matrix(2, 0) = perX;
    matrix(2, 1) = perY;
    return matrix;
}

TEST_P(Warp, MatchesTheReferenceForEveryTypeFilterAndBorder)
{
    const cv::Size size(35, 19);
    for (const int type : arithmeticTypes())
        for (const FilterPair& pair : warpFilters)
            for (const reference::Border& border : allBorders())
                expectRight(GetParam(), noise({27, 15}, type), turn(size, 25, 1.6), size, pair, border);
}

TEST_P(Warp, MatchesTheReferenceFarFromTheBorder)
{
    const cv::Matx33d inside(0.8, 0.45, 9.3, -0.4, 0.85, 61.7, 0, 0, 1);
    for (const int type : arithmeticTypes()) {
        for (const FilterPair& pair : warpFilters) {
            expectRight(GetParam(), noise({180, 190}, type), inside, {77, 67}, pair, {});
            expectRight(GetParam(), noise({180, 190}, type), tilted(inside, 4e-4, -7e-4), {70, 37}, pair, {});
        }
    }
}

TEST_P(Warp, MatchesTheReferenceForRandomMatrices)
{
    cv::RNG random(4);
    const std::vector<int> types = arithmeticTypes();
    for (int i = 0; i < 96; ++i) {
        const cv::Mat src = noise({1 + int(random(400)), 1 + int(random(400))}, types[random(int(types.size()))]);
        const cv::Size size{1 + int(random(200)), 1 + int(random(130))};
        cv::Matx33d matrix = turn(size, random.uniform(0.0, 360.0), std::exp(random.uniform(-2.0, 2.5)));
        matrix(0, 2) += (src.cols - size.width) / 2.0;
        matrix(1, 2) += (src.rows - size.height) / 2.0;
        if (random(2) == 0)
            matrix = tilted(matrix, random.gaussian(3e-3), random.gaussian(3e-3));
        expectRight(GetParam(), src, matrix, size, warpFilters.at(i % 4), allBorders().at(i / 4 % 6));
    }
}

TEST_P(Warp, KeepsPositionsFineInALongImage)
{
    const cv::Mat src = noise({1 << 22, 2}, CV_16U);
    const FilterPair linear = warpFilters[1];
    expectRight(GetParam(), src, {0.731, 0, 4193000.3, 0, 1, 0.25, 0, 0, 1}, {2000, 1}, linear, {});
    expectRight(GetParam(), src, {2097.123, 0, 0.3, 0, 1, 0.25, 0, 0, 1}, {2000, 1}, linear, {});
}

TEST_P(Warp, InvertsAForwardMatrixAsTheCpuDoes)
{
    const cv::Mat src = photograph();
    const cv::Matx33d matrix = turn(src.size(), 30, 1.1);
    const cv::Matx33d perspective = tilted(matrix, 1e-4, 2e-4);
    const double distance = CV_VERSION_MAJOR >= 5 ? 1 : 8; // OpenCV 4 rounds positions to 1/32 pixel.
    cv::Mat expected;
    cv::warpAffine(src, expected, affinePart(matrix), src.size());
    EXPECT_TRUE(within(run(src, src.size(), warping(affinePart(matrix), {}, cv::INTER_LINEAR)), expected, distance));
    cv::warpPerspective(src, expected, perspective, src.size());
    EXPECT_TRUE(within(run(src, src.size(), warping(perspective, {}, cv::INTER_LINEAR)), expected, distance));
}

TEST_P(Warp, TurnsByRightAnglesWithoutLoss)
{
    const cv::Mat src = noise({200, 200}, CV_16UC3);
    cv::Mat expected;
    cv::rotate(src, expected, cv::ROTATE_90_COUNTERCLOCKWISE);
    for (const FilterPair& pair : warpFilters) {
        EXPECT_TRUE(
            sameBytes(run(src, src.size(), warping(affinePart(turn(src.size(), 90)), {}, pair.flags)), expected));
        const auto rotate = [&](auto& in, auto& out) { xcuda::rotate(in, out, src.size(), 90, 0, 199, pair.flags); };
        EXPECT_TRUE(sameBytes(run(src, src.size(), rotate), expected));
    }
}

TEST_P(Warp, RoundsNearestTiesUp)
{
    const cv::Mat src = imageOf(CV_8U, {10, 20, 30, 40});
    const auto shifted = [&](double by) {
        return run(src, {4, 1},
                   warping(shift(by), {}, cv::INTER_NEAREST | cv::WARP_INVERSE_MAP, {cv::BORDER_REPLICATE, {}}));
    };
    EXPECT_TRUE(sameBytes(shifted(0.75), imageOf(CV_8U, {20, 30, 40, 40})));
    EXPECT_TRUE(sameBytes(shifted(0.5), imageOf(CV_8U, {20, 30, 40, 40})));
    EXPECT_TRUE(sameBytes(shifted(-0.5), src));
}

TEST_P(Warp, CopiesEveryDepthWithNearest)
{
    for (const int type : {CV_8SC3, CV_32SC2, CV_64FC1, CV_64FC4}) {
        const cv::Mat src = noise({9, 4}, type);
        cv::Mat expected;
        cv::copyMakeBorder(src, expected, 1, 0, 2, 0, cv::BORDER_CONSTANT, {-1, 2, -3, 4});
        const Operation warp =
            warping(shift(2, 1), expected.size(), cv::INTER_NEAREST, {cv::BORDER_CONSTANT, {-1, 2, -3, 4}});
        EXPECT_TRUE(sameBytes(run(src, expected.size(), warp), expected));
    }
}

TEST_P(Warp, WorksOntoItsOwnSource)
{
    EXPECT_TRUE(sameBytes(runInPlace(imageOf(CV_8U, {1, 2, 3, 4}), warping(shift(1), {}, cv::INTER_LINEAR)),
                          imageOf(CV_8U, {0, 1, 2, 3})));
    const cv::Mat src = noise({700, 500}, CV_8UC3);
    const Operation warp = warping(affinePart(turn(src.size(), 170)), {}, cv::INTER_LINEAR);
    EXPECT_TRUE(sameBytes(runInPlace(src, warp), run(src, src.size(), warp)));
}

TEST_P(Warp, FollowsTheBorderAtHugeCoordinates)
{
    const cv::Mat flat = filled({2, 2}, CV_8U, 50);
    EXPECT_TRUE(sameBytes(run(flat, {2, 2}, warping(shift(6e9), {}, inverseLinear, {cv::BORDER_REPLICATE, {}})), flat));
    for (const reference::Border& border : allBorders())
        for (const double by : {6e9 + 0.25, -6e9 - 0.25, 1.07e9, -1.07e9})
            expectRight(GetParam(), noise({7, 5}, CV_16U), {1, 0, by, 0, 1, -by, 0, 0, 1}, {9, 6}, warpFilters[2],
                        border);
}

TEST_P(Warp, GivesTheBorderValueWherePositionsAreNotFinite)
{
    const cv::Mat flat = filled({3, 1}, CV_8U, 50);
    const reference::Border border{cv::BORDER_REPLICATE, {9}};
    EXPECT_TRUE(
        sameBytes(run(flat, {3, 1}, warping(cv::Matx33d(1, 0, 0, 0, 1, 0, 1, 0, -1), {}, inverseLinear, border)),
                  imageOf(CV_8U, {50, 9, 50})));
    EXPECT_TRUE(sameBytes(run(flat, {3, 1}, warping(shift(NAN), {}, inverseLinear, border)), filled({3, 1}, CV_8U, 9)));
}

TEST_P(Warp, SaturatesTheBorderValue)
{
    const Operation warp = warping(shift(9), {}, cv::INTER_CUBIC, {cv::BORDER_CONSTANT, {1e12, -1e12, 6.5, NAN}});
    EXPECT_TRUE(sameBytes(run(noise({1, 1}, CV_8UC4), {1, 1}, warp), imageOf(CV_8UC4, {255, 0, 6, 0})));
}

TEST_P(Warp, KeepsTheEdgesThatRoundingPutsOutsideATransparentBorder)
{
    for (const auto& [from, to] : {std::pair(30, 12), {33, 61}, {100, 24}, {128, 202}}) {
        const double step = (from - 1.0) / (to - 1);
        for (const cv::Matx23d& corners :
             {cv::Matx23d(step, 0, 0, 0, step, 0), cv::Matx23d(-step, 0, from - 1, 0, -step, from - 1)})
            EXPECT_TRUE(sameBytes(
                run(filled({from, from}, CV_8U, 9), {to, to},
                    warping(corners, {to, to}, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, {cv::BORDER_TRANSPARENT, {}})),
                filled({to, to}, CV_8U, 9)));
    }
}

TEST_P(Warp, ClearsANewResultUnderATransparentBorder)
{
    const Operation warp = warping(shift(1), {4, 1}, cv::INTER_LINEAR, {cv::BORDER_TRANSPARENT, {}});
    EXPECT_TRUE(sameBytes(run(imageOf(CV_8U, {5, 6}), {1, 1}, warp), imageOf(CV_8U, {0, 5, 6, 0})));
}

} // namespace
} // namespace test
