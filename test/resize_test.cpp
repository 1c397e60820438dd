#include "support/operations.hpp"

#include <numeric>

namespace test {
namespace {

ON_EVERY_PLACE(Resize);

/// Checks one resize against the reference and, for integers, against a whole Mat.
void expectRight(Place place, const cv::Mat& src, cv::Size size, const FilterPair& pair, cv::Point2d factors = {})
{
    SCOPED_TRACE(cv::format("from %dx%d with flags %d", src.cols, src.rows, pair.flags));
    const Operation resize = resizing(factors.x == 0 ? size : cv::Size(), pair.flags, factors);
    const cv::Mat result = runAt(place, src, size, src.type(), resize);

    EXPECT_TRUE(
        matches(result, reference::resize(src, size, pair.filter, factors), resizeLevels(src.depth(), pair.flags)));
    if (isInteger(src.depth())) {
        EXPECT_TRUE(sameBytes(result, runAt({false, false}, src, size, src.type(), resize)));
    }
}

void expectCpuBytes(Place place, const cv::Mat& src, cv::Size size, int flags, cv::Point2d factors = {})
{
    const cv::Mat expected = portableResize(src, size, flags, factors);
    EXPECT_TRUE(sameBytes(runAt(place, src, expected.size(), src.type(), resizing(size, flags, factors)), expected))
        << "from " << src.size() << " with flags " << flags << " and factors " << factors;
}

TEST_P(Resize, MatchesTheReferenceForEveryTypeAndFilter)
{
    for (const int type : arithmeticTypes())
        for (const FilterPair& pair : resizeFilters)
            for (const cv::Size size : {cv::Size(139, 41), {37, 17}, {90, 9}, {5, 2}})
                expectRight(GetParam(), noise({61, 23}, type), size, pair);
}

TEST_P(Resize, MatchesTheReferenceAtRandomSizes)
{
    cv::RNG random(2);
    const std::vector<int> types = arithmeticTypes();
    const auto side = [&] { return int(std::exp(random.uniform(0.0, 6.0))); };
    for (int i = 0; i < 270; ++i) {
        const cv::Mat src = noise({side(), side()}, types[random(int(types.size()))]);
        const FilterPair& pair = resizeFilters.at(i % resizeFilters.size());
        const cv::Size size{side(), side()};
        const cv::Point2d factors{(size.width + random.uniform(-0.4, 0.4)) / src.cols,
                                  (size.height + random.uniform(-0.4, 0.4)) / src.rows};
        expectRight(GetParam(), src, size, pair, i % 2 == 0 ? factors : cv::Point2d());
    }
}

TEST_P(Resize, StaysAccurateOnLongRows)
{
    for (const FilterPair& pair : resizeFilters)
        expectRight(GetParam(), noise({70001, 2}, CV_16U), {90007, 3}, pair);
}

/// The images travel as single rows: initcheck's time for a pitched download grows with the square of its rows.
TEST_P(Resize, StaysAccurateOnLongColumns)
{
    const cv::Mat src = noise({4, 400009}, CV_32F);
    const cv::Size size(2, 70001);
    for (const FilterPair& pair : resizeFilters) {
        const auto resize = [&](const auto& from, const auto& to) {
            resizing(size, pair.flags)(from.reshape(0, src.rows), to.reshape(0, size.height));
        };
        const cv::Mat result = run(src.reshape(0, 1), {size.area(), 1}, [&](cv::InputArray from, cv::OutputArray to) {
            from.isGpuMat() ? resize(from.getGpuMat(), to.getGpuMat()) : resize(from.getMat(), to.getMat());
        });
        EXPECT_TRUE(matches(result.reshape(0, size.height), reference::resize(src, size, pair.filter, {})))
            << "with flags " << pair.flags;
    }
}

TEST_P(Resize, ShrinksByAnyFactor)
{
    for (const FilterPair& pair : resizeFilters) {
        for (const int type : {CV_8UC3, CV_16UC1, CV_32FC2}) {
            expectRight(GetParam(), noise({2999, 131}, type), {2, 3}, pair);
            expectRight(GetParam(), noise({2999, 131}, type), {211, 13}, pair);
        }
        expectRight(GetParam(), filled({30011, 5}, CV_16U, 65533), {2, 1}, pair);
    }
}

TEST_P(Resize, GivesTheCpuBytesWhenBytesGrowIntoWholeWords)
{
    const cv::Size size(592, 37);
    for (int channels = 1; channels <= 5; ++channels) {
        for (const int width : {1, 2, 75, 296, 443, 444, 445}) {
            const cv::Mat src = noise({width, 1 + width % 23}, CV_8UC(channels));
            const cv::Mat expected = portableResize(src, size);
            // The result stays aligned, wherever the source is.
            Placed result(filled(size, src.type(), untouched), GetParam(), {16, 1});
            xcuda::resize(put(src).array(), result.array(), size);
            EXPECT_TRUE(sameBytes(result.read(), expected)) << width << " pixels of " << channels;
        }
    }
}

TEST_P(Resize, GivesTheCpuBytesAtRandomSizes)
{
    cv::RNG random(3);
    const auto side = [&] { return int(std::exp(random.uniform(0.0, 5.5))); };
    for (int i = 0; i < 150; ++i) {
        const cv::Size from{side(), side()};
        const cv::Size to{side(), side()};
        const int channels = 1 + i % 5;
        const cv::Point2d factors{random.uniform(0.6, 3.0), random.uniform(0.6, 3.0)};
        const cv::Mat bytes = noise(from, CV_8UC(channels));
        for (const int flags : {cv::INTER_NEAREST, cv::INTER_LINEAR, cv::INTER_LINEAR_EXACT}) {
            expectCpuBytes(GetParam(), bytes, to, flags);
            expectCpuBytes(GetParam(), bytes, {}, flags, factors);
        }
        expectCpuBytes(GetParam(), noise(from, CV_MAKETYPE(i % 2 == 0 ? CV_16U : CV_16S, channels)), to,
                       cv::INTER_LINEAR_EXACT);
    }
}

TEST_P(Resize, GivesTheCpuBytesOnLargeImages)
{
    expectCpuBytes(GetParam(), noise({1920, 1080}, CV_8UC3), {640, 384}, cv::INTER_LINEAR);
    expectCpuBytes(GetParam(), photograph(), {1531, 1009}, cv::INTER_LINEAR);
    expectCpuBytes(GetParam(), noise({1, 40}, CV_8U), {20011, 31}, cv::INTER_LINEAR);
}

TEST_P(Resize, GivesTheCpuBytesWhenHalving)
{
    for (const int type : arithmeticTypes()) {
        if (!isInteger(CV_MAT_DEPTH(type)))
            continue;
        for (const cv::Size size : {cv::Size(64, 32), {67, 35}, {65, 33}})
            for (const int flags : {cv::INTER_LINEAR, cv::INTER_LINEAR_EXACT, cv::INTER_AREA})
                expectCpuBytes(GetParam(), noise(size, type), {}, flags, {0.5, 0.5});
    }
}

TEST_P(Resize, GivesTheCpuBytesForAreaAtWholeRatios)
{
    for (const int type : arithmeticTypes()) {
        if (!isInteger(CV_MAT_DEPTH(type)))
            continue;
        for (const cv::Size ratio : {cv::Size(3, 3), {4, 1}, {2, 5}, {16, 16}, {21, 25}, {64, 64}})
            expectCpuBytes(GetParam(), noise({9 * ratio.width, 5 * ratio.height}, type), {9, 5}, cv::INTER_AREA);
        expectCpuBytes(GetParam(), noise({35, 19}, type), {}, cv::INTER_AREA, {0.25, 0.25});
        expectCpuBytes(GetParam(), noise({21, 13}, type), {63, 26}, cv::INTER_AREA);
    }
}

TEST_P(Resize, AreaIsWithinALevelOfTheTrueMeanOfAnyBox)
{
    for (const int side : {100, 256, 257, 4096}) {
        for (const auto& [depth, value] : {std::pair(CV_8U, 255), {CV_16U, 40000}, {CV_16U, 65533}, {CV_16S, -32001}}) {
            EXPECT_TRUE(within(run(filled({side, side}, depth, value), {1, 1}, resizing({1, 1}, cv::INTER_AREA)),
                               filled({1, 1}, depth, value), side > 256 ? 0 : 1))
                << side;
        }
    }
}

TEST_P(Resize, AreaIsTheMeanAlsoWhereAnAxisGrows)
{
    const cv::Mat stripes = imageOf(CV_8U, {0, 0, 0, 120, 0, 0, 0, 120});
    EXPECT_TRUE(sameBytes(run(stripes, {2, 3}, resizing({2, 3}, cv::INTER_AREA)), filled({2, 3}, CV_8U, 30)));

    // 49 * (1 / 49.0) is less than 1.
    const cv::Mat grown = run(imageOf(CV_8U, {0, 200}), {98, 1}, resizing({98, 1}, cv::INTER_AREA));
    EXPECT_TRUE(sameBytes(grown.colRange(48, 50), imageOf(CV_8U, {0, 200})));
}

TEST_P(Resize, NearestExactPicksThePixelsOfPillow)
{
    const auto picked = [](int from, int to) {
        cv::Mat_<int> ramp(1, from);
        std::iota(ramp.begin(), ramp.end(), 0);
        cv::Mat result = run(ramp, {to, 1}, resizing({to, 1}, cv::INTER_NEAREST_EXACT));
        EXPECT_TRUE(matches(result, reference::resize(ramp, {to, 1}, reference::Filter::NearestExact), 0))
            << from << " to " << to;
        if (CV_VERSION_MAJOR >= 5) {
            EXPECT_TRUE(sameBytes(result, portableResize(ramp, {to, 1}, cv::INTER_NEAREST_EXACT)));
        }
        return result;
    };
    EXPECT_TRUE(sameBytes(picked(4, 6), imageOf(CV_32S, {0, 1, 1, 2, 2, 3})));
    // Centres fall on edges where the source's size has more factors of 2.
    cv::RNG random(5);
    for (int i = 0; i < 200; ++i) {
        const int common = 1 + int(std::exp(random.uniform(0.0, i % 20 == 0 ? 9.0 : 5.0)));
        picked(common * 2 * random.uniform(1, 12), common * (2 * random.uniform(0, 12) + 1));
    }
}

TEST_P(Resize, IsWithinALevelOfTheCpuOnAPhotograph)
{
    for (const int flags : {cv::INTER_CUBIC, cv::INTER_LANCZOS4, cv::INTER_AREA}) {
        for (const cv::Size size : {cv::Size(811, 503), {233, 171}}) {
            const cv::Mat expected = portableResize(photograph(), size, flags);
            EXPECT_TRUE(within(run(photograph(), size, resizing(size, flags)), expected, 1)) << flags;
        }
    }
}

TEST_P(Resize, CopiesEveryDepthWithNearest)
{
    for (const int type : {CV_8SC3, CV_32SC2, CV_64FC1, CV_64FC3, CV_8UC(19)})
        expectCpuBytes(GetParam(), noise({45, 31}, type), {101, 17}, cv::INTER_NEAREST);
}

TEST_P(Resize, GivesKnownValues)
{
    const auto expect = [](int type, const std::vector<double>& from, int flags, const std::vector<double>& to) {
        const cv::Mat expected = imageOf(type, to);
        EXPECT_TRUE(within(run(imageOf(type, from), expected.size(), resizing(expected.size(), flags)), expected, 0));
    };
    expect(CV_8U, {0, 40, 80, 120}, cv::INTER_LINEAR, {0, 10, 30, 50, 70, 90, 110, 120});
    expect(CV_32F, {0, 0, 0, 32, 0, 0, 0, 0}, cv::INTER_CUBIC, {0, 19, -3, 0});
    expect(CV_8U, {10, 20, 30, 40, 50}, cv::INTER_AREA, {18, 42});
    expect(CV_32F, {0, 0, 0, 80, 0, 0, 0, 0}, cv::INTER_LINEAR | xcuda::INTER_ANTIALIAS, {0, 30, 10, 0});
    expect(CV_8U, {10, 20, 30, 40, 50}, cv::INTER_NEAREST_EXACT, {20, 40});

    const cv::Mat pairs = imageOf(CV_8UC2, {10, 200, 30, 100, 50, 0, 70, 60}, 2);
    EXPECT_TRUE(sameBytes(run(pairs, {1, 1}, resizing({1, 1}, cv::INTER_LINEAR)), imageOf(CV_8UC2, {40, 90})));
}

TEST_P(Resize, AntialiasesAsPillowDoes)
{
    const cv::Mat row = imageOf(CV_32F, {12, 240, 3, 77, 190, 255, 0, 64, 128, 31, 200});
    const auto shrunk = [&](int filter) { return run(row, {4, 1}, resizing({4, 1}, filter | xcuda::INTER_ANTIALIAS)); };
    // From Pillow's Image.resize in mode F.
    EXPECT_TRUE(within(shrunk(cv::INTER_LINEAR), imageOf(CV_32F, {104.5185, 133.1833, 94.1, 104.3519}), 1e-3));
    EXPECT_TRUE(within(shrunk(cv::INTER_CUBIC), imageOf(CV_32F, {94.0815, 140.1967, 92.0224, 106.8673}), 1e-3));
}

TEST_P(Resize, WorksOntoItsOwnSource)
{
    const cv::Mat src = noise({50, 40}, CV_8UC3);
    const cv::Mat expected = portableResize(src, {75, 33});
    EXPECT_TRUE(sameBytes(runInPlace(src, resizing({75, 33}, cv::INTER_LINEAR)), expected));
    EXPECT_TRUE(sameBytes(runInPlace(src, resizing(src.size(), cv::INTER_CUBIC)), src));
}

} // namespace
} // namespace test
