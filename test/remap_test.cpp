#include "support/operations.hpp"

namespace test {
namespace {

ON_EVERY_PLACE(Remap);

/// Positions in an image of the given size and several lengths around it, a quarter of them on whole or half pixels.
cv::Mat scatteredMap(cv::Size around)
{
    cv::RNG random(5);
    cv::Mat_<cv::Point2f> map(19, 43);
    for (cv::Point2f& point : map) {
        const float reach = random(3) == 0 ? 3 : 0.55F;
        point = {float(around.width) * (0.5F + random.uniform(-reach, reach)),
                 float(around.height) * (0.5F + random.uniform(-reach, reach))};
        if (random(4) == 0)
            point = {std::round(2 * point.x) / 2, std::round(2 * point.y) / 2};
    }
    return std::move(map);
}

/// A one-row map along the row y of a source.
cv::Mat mapAlong(const std::vector<double>& xs, double y)
{
    cv::Mat map;
    cv::merge(std::vector{imageOf(CV_32F, xs), filled({int(xs.size()), 1}, CV_32F, y)}, map);
    return map;
}

TEST_P(Remap, MatchesTheReferenceForEveryTypeFilterAndBorder)
{
    const cv::Size from(41, 17);
    const cv::Mat map = scatteredMap(from);
    for (const int type : arithmeticTypes()) {
        const cv::Mat src = noise(from, type);
        for (const FilterPair& pair : warpFilters) {
            for (const reference::Border& border : allBorders()) {
                SCOPED_TRACE(testing::Message() << "flags " << pair.flags << ", border " << border.mode);
                const Operation remap = remapping(map, pair.flags, border);
                const cv::Mat result =
                    isInteger(src.depth()) ? runAsMat(src, map.size(), type, remap) : run(src, map.size(), remap);
                EXPECT_TRUE(matches(result, reference::sample(src, reference::toDoubles(map), pair.filter, border)));
            }
        }
    }
}

TEST_P(Remap, ReadsTinyImagesThroughEveryBorder)
{
    const cv::Mat map = scatteredMap({5, 5});
    for (const cv::Size size : {cv::Size(1, 1), {2, 1}, {1, 3}, {3, 2}}) {
        const cv::Mat src = noise(size, CV_8UC3);
        for (const FilterPair& pair : warpFilters)
            for (const reference::Border& border : allBorders())
                EXPECT_TRUE(matches(run(src, map.size(), remapping(map, pair.flags, border)),
                                    reference::sample(src, reference::toDoubles(map), pair.filter, border)));
    }
}

TEST_P(Remap, TakesTwoMapsAsOne)
{
    const cv::Mat src = noise({41, 17}, CV_8UC3);
    const cv::Mat map = scatteredMap(src.size());
    std::vector<cv::Mat> planes;
    cv::split(map, planes);
    Placed xs = put(planes[0]);
    Placed ys = put(planes[1]);
    const auto byTwo = [&](auto& in, auto& out) { xcuda::remap(in, out, xs.array(), ys.array(), cv::INTER_LINEAR); };
    EXPECT_TRUE(sameBytes(run(src, map.size(), byTwo), run(src, map.size(), remapping(map, cv::INTER_LINEAR))));
}

TEST_P(Remap, AddsRelativeMapsWithoutLosingTheirFractions)
{
    const cv::Mat src = noise({70000, 3}, CV_16U);
    const cv::Mat displacements = noise(src.size(), CV_32FC2);
    const cv::Mat positions =
        reference::positionsOf(cv::Matx33d::eye(), src.size()) + reference::toDoubles(displacements);
    EXPECT_TRUE(matches(run(src, src.size(), remapping(displacements, cv::INTER_LINEAR | cv::WARP_RELATIVE_MAP)),
                        reference::sample(src, positions, reference::Filter::Linear, {})));
}

TEST_P(Remap, GivesKnownValues)
{
    const auto expect = [](const cv::Mat& src, const cv::Mat& map, const reference::Border& border,
                           const std::vector<double>& values, double distance = 0) {
        EXPECT_TRUE(within(run(src, map.size(), remapping(map, cv::INTER_LINEAR, border)), imageOf(src.type(), values),
                           distance));
    };
    expect(filled({2, 2}, CV_32F, 5), mapAlong({NAN, HUGE_VAL, -HUGE_VAL, 3e38, 0.5}, 0), {cv::BORDER_CONSTANT, {9}},
           {9, 9, 9, 9, 5});
    expect(imageOf(CV_32F, {0, 1000}), mapAlong({0.3}, 0), {}, {300}, 1e-4);
    expect(filled({3, 2}, CV_8U, 10), mapAlong({-5, 0, 2, 7}, 1), {cv::BORDER_TRANSPARENT, {}}, {77, 10, 10, 77});
    expect(imageOf(CV_32F, {1, 2, 3, 4}, 2), imageOf(CV_32FC2, {0, 0, 0.5, 0.5, -0.5, -0.5}), {}, {1, 2.5, 0.25});

    std::vector<double> spike(4096);
    spike[3001] = 8;
    expect(imageOf(CV_16F, spike), mapAlong({3000.25}, 0), {}, {2});
}

TEST_P(Remap, FollowsEveryBorderAtHugeCoordinates)
{
    const cv::Mat src = noise({7, 5}, CV_16SC2);
    const cv::Mat map = mapAlong({NAN, HUGE_VAL, -HUGE_VAL, 3e38, -3e38, 3e9, -3e9, 1e8, 5000000.5, -5000000.5}, 2);
    for (const FilterPair& pair : warpFilters)
        for (const reference::Border& border : allBorders())
            EXPECT_TRUE(matches(run(src, map.size(), remapping(map, pair.flags, border)),
                                reference::sample(src, reference::toDoubles(map), pair.filter, border)))
                << "border " << border.mode;
}

TEST_P(Remap, WritesOverItsOwnMap)
{
    const cv::Mat src = noise({41, 17}, CV_32FC2);
    const cv::Mat map = scatteredMap(src.size());
    Placed source = put(src);
    const auto overMap = [&](auto& in, auto& out) {
        xcuda::remap(source.array(), out, in, cv::noArray(), cv::INTER_CUBIC);
    };
    EXPECT_TRUE(sameBytes(runInPlace(map, overMap), run(src, map.size(), remapping(map, cv::INTER_CUBIC))));
}

TEST_P(Remap, BuildsTheMapsOfAMatrix)
{
    const cv::Size size(301, 40);
    const auto expectMaps = [&](const cv::Matx33d& inverse, const auto& build) {
        Placed xs = put(filled(size, CV_32F, untouched));
        Placed ys = put(filled(size, CV_32F, untouched));
        build(xs.array(), ys.array());
        cv::Mat map;
        cv::merge(std::vector{xs.read(), ys.read()}, map);
        EXPECT_TRUE(within(reference::toDoubles(map), reference::positionsOf(inverse, size), 1e-4));
    };
    const cv::Matx33d affine = turn(size, 20, 1.3);
    const cv::Matx33d perspective(1.05, 0.08, -12, 0.02, 1.1, -9, 1e-4, 2e-4, 1);
    expectMaps(affine, [&](auto xs, auto ys) { xcuda::buildWarpAffineMaps(affinePart(affine), true, size, xs, ys); });
    expectMaps(affine.inv(),
               [&](auto xs, auto ys) { xcuda::buildWarpAffineMaps(affinePart(affine), false, size, xs, ys); });
    expectMaps(perspective.inv(),
               [&](auto xs, auto ys) { xcuda::buildWarpPerspectiveMaps(perspective, false, size, xs, ys); });
}

} // namespace
} // namespace test
