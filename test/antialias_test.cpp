// Resizes against Pillow and PyTorch, with alpha, and of boxes.

#include "support/blobs.hpp"
#include "support/kernels.hpp"
#include "support/operations.hpp"
#include "support/vectors.hpp"

namespace test {
namespace {

ON_EVERY_PLACE(Antialias);

constexpr int linear = cv::INTER_LINEAR | xcuda::INTER_ANTIALIAS;
constexpr int cubic = cv::INTER_CUBIC | xcuda::INTER_ANTIALIAS;
constexpr int lanczos = xcuda::INTER_LANCZOS3 | xcuda::INTER_ANTIALIAS;
constexpr int alpha = xcuda::INTER_ALPHA;
constexpr int torch = xcuda::INTER_TORCH;

struct Recorded {
    cv::Size size;
    int channels;
    bool isPhotograph;
    std::array<double, 4> edges;
    cv::Size result;
    int flags;
    uint64_t checksum;
};

const std::vector<Recorded> records{
#include "vectors/resizes.inc"
};

TEST_P(Antialias, HasTheBytesOfPillowAndPyTorch)
{
    for (const Recorded& record : records) {
        const auto [left, top, right, bottom] = record.edges;
        const cv::Rect2d box(left, top, right - left, bottom - top);
        const Operation resize = box == cv::Rect2d({}, record.size) ? resizing(record.result, record.flags)
                                                                    : resizingBox(record.result, box, record.flags);
        EXPECT_EQ(checksum(run(picture(record.size, record.channels, record.isPhotograph), record.result, resize)),
                  record.checksum)
            << box << " of " << record.size << " to " << record.result << " with flags " << record.flags;
    }
}

TEST_P(Antialias, GivesPillowsKnownValues)
{
    const auto expect = [](const std::vector<double>& from, int flags, const std::vector<double>& to) {
        const cv::Mat expected = imageOf(CV_8U, to);
        EXPECT_TRUE(sameBytes(run(imageOf(CV_8U, from), expected.size(), resizing(expected.size(), flags)), expected));
    };
    expect({0, 0, 0, 80, 0, 0, 0, 0}, cubic, {0, 34, 9, 0});
    expect({0, 0, 0, 80, 0, 0, 0, 0}, lanczos, {0, 35, 11, 0});
    expect({0, 255, 255, 0}, linear, {0, 64, 191, 255, 255, 191, 64, 0});
    expect({0, 255, 255, 0}, lanczos, {0, 47, 183, 255, 255, 183, 47, 0});
}

TEST_P(Antialias, ResizesABoxWithEveryFilter)
{
    const cv::Size size(45, 31);
    for (const FilterPair& pair : resizeFilters) {
        for (const int type : {CV_8UC3, CV_16UC1, CV_32FC2}) {
            const cv::Mat src = noise({120, 70}, type);
            for (const cv::Rect2d& box :
                 {cv::Rect2d(3.25, 1.5, 101.5, 68.5), {50.125, 20.75, 11, 7.5}, {7.5, 9.25, 45, 31}})
                EXPECT_TRUE(matches(run(src, size, resizingBox(size, box, pair.flags)),
                                    reference::resizeBox(src, size, pair.filter, box),
                                    resizeLevels(src.depth(), pair.flags)))
                    << box << " with flags " << pair.flags;
        }
    }
}

/// Colours times alpha are resized, and divided by the resized alpha.
reference::Truth weighedByAlpha(const cv::Mat& src, cv::Size size, reference::Filter filter)
{
    std::vector<cv::Mat> planes;
    cv::split(reference::toDoubles(src), planes);
    const cv::Mat alphas = planes.back();
    planes.back() = reference::resize(alphas, size, filter).low;
    for (size_t c = 0; c + 1 < planes.size(); ++c)
        planes[c] = reference::resize(planes[c].mul(alphas), size, filter).low / planes.back();
    cv::Mat values;
    cv::merge(planes, values);
    return {values, values, reference::toDoubles(filled(size, src.type(), 255))};
}

TEST_P(Antialias, WeighsColoursByAlphaWithEveryFilter)
{
    for (const FilterPair& pair : resizeFilters) {
        for (const int type : {CV_8UC4, CV_16UC2, CV_32FC4}) {
            if (type == CV_8UC4 && reference::isAntialiased(pair.filter)) // Pillow's, which its vectors cover.
                continue;
            cv::Mat src;
            noise({75, 50}, CV_8UC(CV_MAT_CN(type))).convertTo(src, type, 0.7, 75);
            for (const cv::Size size : {cv::Size(150, 61), {31, 20}, {5, 70}})
                EXPECT_TRUE(
                    matches(run(src, size, resizing(size, pair.flags | alpha)), weighedByAlpha(src, size, pair.filter)))
                    << size << " with flags " << pair.flags;
        }
    }
}

TEST_P(Antialias, ATransparentColourNeverShows)
{
    cv::Mat src(40, 60, CV_8UC4, cv::Scalar(0, 255, 0, 0));
    src({20, 10, 21, 17}) = cv::Scalar(0, 0, 200, 255);
    for (const FilterPair& pair : resizeFilters) {
        if (pair.flags == cv::INTER_NEAREST || pair.flags == cv::INTER_NEAREST_EXACT)
            continue;
        for (const cv::Size size : {cv::Size(30, 20), {131, 77}}) {
            cv::Mat green;
            cv::extractChannel(run(src, size, resizing(size, pair.flags | alpha)), green, 1);
            EXPECT_EQ(cv::countNonZero(green), 0) << pair.flags;
        }
    }
}

TEST_P(Antialias, TakesAnyRatioWithEveryKernel)
{
    const std::vector<std::pair<cv::Size, cv::Size>> shapes{{{1500, 900}, {1, 1}},  {{700, 1900}, {9, 7}},
                                                            {{16384, 1}, {1, 100}}, {{1, 16384}, {300, 1}},
                                                            {{3, 2}, {701, 403}},   {{333, 217}, {190, 101}}};
    for (const FilterPair& pair : {resizeFilters[4], resizeFilters[6], resizeFilters[8]}) {
        for (const int type : {CV_8UC3, CV_16UC1}) {
            for (const auto& shape : shapes) {
                const cv::Mat src = noise(shape.first, type);
                const cv::Size size = shape.second;
                const reference::Truth truth = reference::resize(src, size, pair.filter);
                withEveryKernel(GetParam().onGpu, [&] {
                    EXPECT_TRUE(matches(runAsMat(src, size, type, resizing(size, pair.flags)), truth,
                                        resizeLevels(src.depth(), pair.flags)))
                        << "from " << src.size() << " with flags " << pair.flags;
                });
            }
        }
    }
}

TEST_P(Antialias, TakesMoreChannelsThanATileHolds)
{
    const cv::Size size(33, 20);
    for (const FilterPair& pair : {resizeFilters[5], resizeFilters[6], resizeFilters[8]}) {
        for (const int type : {CV_8UC(19), CV_32FC(9)}) {
            const cv::Mat src = noise({90, 47}, type);
            withEveryKernel(GetParam().onGpu, [&] {
                EXPECT_TRUE(matches(run(src, size, resizing(size, pair.flags)),
                                    reference::resize(src, size, pair.filter), resizeLevels(src.depth(), pair.flags)));
            });
        }
    }
}

TEST_P(Antialias, ABlobsBoxIsResizedAsIfItWereCutOut)
{
    const cv::Mat frame = noise({200, 120}, CV_8UC4);
    const std::vector<cv::Rect> boxes{{10, 20, 50, 90},        {-15, -9, 64, 48}, {170, 100, 96, 72},
                                      {-400, -250, 1100, 700}, {500, 0, 90, 9},   {3, 4, 32, 24},
                                      {190, -300, 20, 700},    {-3, 110, 32, 24}, {300, 0, 32, 24}};
    const cv::Mat rows = cv::Mat(boxes, true).reshape(1, int(boxes.size()));
    for (const int flags :
         std::array<int, 8>{cubic, lanczos | alpha, linear | torch, cv::INTER_AREA, cv::INTER_LANCZOS4,
                            xcuda::INTER_MITCHELL, cv::INTER_CUBIC | alpha, cv::INTER_NEAREST}) {
        BlobParams params;
        params.size = {32, 24};
        params.borderValue = {114, 50, 7, 200};
        params.interpolation = flags;
        std::vector<cv::Mat> items(boxes.size());
        std::transform(boxes.begin(), boxes.end(), items.begin(), [&](const cv::Rect& box) {
            return fitted(padded(frame, box.size(), -box.tl(), params), params, ownResize);
        });
        Placed placed = put(rows);
        for (const cv::_InputArray& given : {cv::_InputArray(boxes), cv::_InputArray(placed.array())}) {
            const PlacedTensor blob(blobShape(boxes.size(), 4, params), CV_32F, GetParam());
            xcuda::blobFromBoxes(put(frame).array(), given, blob.tensor(), params);
            EXPECT_TRUE(sameBytes(blob.read(), normalised(items, params))) << flags;
        }
    }
}

/// Summing its whole area would take hours.
TEST_P(Antialias, AVastBoxCostsNoMoreThanItsFrame)
{
    const cv::Mat frame = filled({640, 480}, CV_8UC3, 250);
    const cv::Mat boxes = imageOf(CV_32S, {-8000000, -8000000, 16000000, 16000000, -319680, 0, 640000, 480}, 2);
    for (const int flags : std::array<int, 4>{cubic, lanczos | torch, cv::INTER_AREA, cv::INTER_CUBIC}) {
        BlobParams params;
        params.size = {100, 8};
        params.borderValue = 50;
        params.interpolation = flags;
        const PlacedTensor blob(blobShape(2, 3, params), CV_32F, GetParam());
        xcuda::blobFromBoxes(put(frame).array(), put(boxes).array(), blob.tensor(), params);
        const cv::Mat values = blob.read();
        EXPECT_TRUE(sameBytes(values.rowRange(0, 24), filled({100, 24}, CV_32F, 50))) << flags;
        // The frame covers a tenth of a result, so it adds that much of its excess to each row.
        const double excess = cv::sum(values.row(24))[0] - 100 * 50;
        EXPECT_NEAR(excess, flags == cv::INTER_CUBIC ? 0 : 20, 2) << flags;
    }
}

/// Resized in full, each would have over twelve million columns.
TEST_P(Antialias, ACropOfAVastBoxIgnoresWhatItCutsOff)
{
    constexpr int count = 200, width = 1 << 24;
    const cv::Mat boxes = cv::repeat(imageOf(CV_32S, {320 - width / 2.0, 0, width, 40}), count, 1);
    BlobParams params = BlobParams::clip(30);
    params.mean = 0;
    params.scalefactor = 1;
    const PlacedTensor blob(blobShape(count, 3, params), CV_32F, GetParam());
    xcuda::blobFromBoxes(put(filled({640, 480}, CV_8UC3, 250)).array(), put(boxes).array(), blob.tensor(), params);
    EXPECT_TRUE(sameBytes(blob.read(), filled({30, count * 3 * 30}, CV_32F, 250)));
}

TEST(AntialiasErrors, NameWhatCannotBeDone)
{
    const cv::Mat src = noise({8, 8}, CV_8UC3);
    cv::Mat dst;
    const auto with = [&](int flags) { return [&, flags] { xcuda::resize(src, dst, {4, 4}, 0, 0, flags); }; };
    EXPECT_TRUE(rejects(with(cubic | alpha), "INTER_ALPHA for CV_8UC3"));
    EXPECT_TRUE(rejects(with(cv::INTER_CUBIC | torch), "INTER_TORCH without INTER_ANTIALIAS"));
    for (const cv::Rect2d& box :
         {cv::Rect2d(-0.5, 0, 4, 4), {5, 0, 3.5, 4}, {1, 1, 0, 4}, {1, NAN, 4, 4}, {1, 1, 1e300, 1}})
        EXPECT_TRUE(rejects([&] { xcuda::resize(src, dst, {4, 4}, box); }, "a part of the image, which is 8x8")) << box;
    EXPECT_TRUE(dst.empty());
}

} // namespace
} // namespace test
