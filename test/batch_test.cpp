// Each item of a batch has the bytes of its own call, and withGain those of a second call.

#include "support/kernels.hpp"
#include "support/operations.hpp"
#include "support/streams.hpp"
#include "support/tensors.hpp"

namespace test {
namespace {

using cv::cuda::GpuMat;
using xcuda::InputImages;
using xcuda::OutputImages;

ON_EVERY_PLACE(Batches);

/// The same images as a vector of either kind.
class PlacedList {
public:
    PlacedList(const std::vector<cv::Mat>& images, Place place) : onGpu_(place.onGpu)
    {
        for (const cv::Mat& image : images) {
            placed_.emplace_back(image, place);
            if (onGpu_)
                onDevice_.push_back(placed_.back().array().getGpuMat());
            else
                onHost_.push_back(placed_.back().array().getMat());
        }
    }

    InputImages input() const { return onGpu_ ? InputImages(onDevice_) : InputImages(onHost_); }
    OutputImages output() { return onGpu_ ? OutputImages(onDevice_) : OutputImages(onHost_); }
    cv::_InputOutputArray operator[](size_t item) { return placed_.at(item).array(); }

    std::vector<cv::Mat> read() const
    {
        for (const Placed& image : placed_)
            image.read(); // For its guard bytes.
        return onGpu_ ? std::vector<cv::Mat>(onDevice_.begin(), onDevice_.end()) : onHost_;
    }

private:
    bool onGpu_;
    std::vector<Placed> placed_;
    std::vector<cv::Mat> onHost_;
    std::vector<GpuMat> onDevice_;
};

using BatchCall = std::function<void(const InputImages& src, const OutputImages& dst)>;
using ItemCall = std::function<void(const InputImages& src, const OutputImages& dst, int item)>;

/// With the given size, half of it, a whole multiple, and others.
std::vector<cv::Mat> assorted(int type)
{
    std::vector<cv::Mat> images;
    for (const cv::Size size :
         {cv::Size(140, 37), {48, 20}, {96, 40}, {1, 1}, {24, 10}, {144, 60}, {301, 9}, {960, 400}})
        images.push_back(noise(size, type, int(images.size())));
    return images;
}

const cv::Size resultSize(48, 20);

cv::Mat resultOf(Place place, const std::function<void(const OutputImages&)>& call)
{
    cv::Mat onHost;
    GpuMat onDevice;
    call(place.onGpu ? OutputImages(onDevice) : OutputImages(onHost));
    return place.onGpu ? cv::Mat(onDevice) : onHost;
}

/// Into results that the call allocates, and into those that are there.
void expectItems(Place place, const std::vector<cv::Mat>& images, const BatchCall& batch, const ItemCall& single)
{
    PlacedList src(images, place);
    std::vector<cv::Mat> expected;
    std::vector<cv::Mat> blank;
    for (int item = 0; item < int(images.size()); ++item) {
        expected.push_back(resultOf(place, [&](const OutputImages& dst) { single(src[item], dst, item); }));
        blank.push_back(filled(expected.back().size(), expected.back().type(), 0));
    }
    for (PlacedList dst : {PlacedList({}, place), PlacedList(blank, place)}) {
        batch(src.input(), dst.output());
        const std::vector<cv::Mat> results = dst.read();
        ASSERT_EQ(results.size(), expected.size());
        for (size_t item = 0; item < results.size(); ++item)
            EXPECT_TRUE(sameBytes(results[item], expected[item]))
                << "item " << item << " of " << cv::typeToString(images[0].type());
    }
}

void expectItems(Place place, const std::vector<cv::Mat>& images, const BatchCall& call)
{
    expectItems(place, images, call, [&](auto& src, auto& dst, int /*item*/) { call(src, dst); });
}

std::vector<cv::Matx33d> matricesFor(const std::vector<cv::Mat>& images, double tilt = 0)
{
    std::vector<cv::Matx33d> matrices;
    for (const cv::Mat& image : images) {
        const auto item = double(matrices.size());
        matrices.push_back(centredTurn(image.size(), resultSize, 45 * item + 7, 1.3 - item / 8));
        matrices.back()(2, 0) = tilt * item;
    }
    return matrices;
}

std::vector<cv::Matx23d> affineParts(const std::vector<cv::Matx33d>& matrices)
{
    std::vector<cv::Matx23d> parts(matrices.size());
    std::transform(matrices.begin(), matrices.end(), parts.begin(), affinePart);
    return parts;
}

TEST_P(Batches, AreResized)
{
    withEveryKernel(GetParam().onGpu, [] {
        for (const int type : {CV_8UC3, CV_8UC4, CV_16UC1, CV_32FC2}) {
            const std::vector<cv::Mat> images = assorted(type);
            std::vector filters{hardwareLinear};
            for (const FilterPair& pair : resizeFilters)
                filters.push_back(pair.flags);
            for (const int flags : filters) {
                SCOPED_TRACE(flags);
                expectItems(GetParam(), images,
                            [&](auto& a, auto& b) { xcuda::resize(a, b, resultSize, 0, 0, flags); });
                expectItems(GetParam(), {images[0], images[2], images[4]},
                            [&](auto& a, auto& b) { xcuda::resize(a, b, {}, 2, 0.5, flags); });
            }
            expectItems(GetParam(), images, [](auto& a, auto& b) { xcuda::pyrDown(a, b); });
            expectItems(GetParam(), {images[0], images[3]}, [](auto& a, auto& b) { xcuda::pyrUp(a, b); });
        }
    });
}

TEST_P(Batches, AreWarpedByAMatrixForEachOrForAll)
{
    withEveryKernel(GetParam().onGpu, [] {
        for (const int type : {CV_8UC3, CV_32FC1, CV_16SC(5)}) {
            const std::vector<cv::Mat> images = assorted(type);
            const std::vector<cv::Matx33d> tilted = matricesFor(images, 1e-4);
            const std::vector<cv::Matx23d> affine = affineParts(tilted);
            for (const auto& [filter, mode] : {std::pair<int, int>(cv::INTER_NEAREST, cv::BORDER_WRAP),
                                               {cv::INTER_LINEAR, cv::BORDER_REFLECT},
                                               {hardwareLinear, xcuda::BORDER_FILL},
                                               {cv::INTER_CUBIC, cv::BORDER_TRANSPARENT}}) {
                const int flags = filter;
                const int border = mode;
                SCOPED_TRACE(flags);
                expectItems(
                    GetParam(), images,
                    [&](auto& a, auto& b) { xcuda::warpAffine(a, b, affine, resultSize, flags, border, 9); },
                    [&](auto& a, auto& b, int i) { xcuda::warpAffine(a, b, affine[i], resultSize, flags, border, 9); });
                expectItems(
                    GetParam(), images,
                    [&](auto& a, auto& b) { xcuda::warpPerspective(a, b, tilted, resultSize, flags, border, 9); },
                    [&](auto& a, auto& b, int i) {
                        xcuda::warpPerspective(a, b, tilted[i], resultSize, flags, border, 9);
                    });
                expectItems(GetParam(), {images[0], images[3], images[6]},
                            [&](auto& a, auto& b) { xcuda::warpAffine(a, b, shift(1.5, -2), {}, flags, border, 9); });
            }
            expectItems(GetParam(), images, [](auto& a, auto& b) { xcuda::rotate(a, b, resultSize, 20, 3, 4); });
        }
    });
}

TEST_P(Batches, TakeMatricesInEveryForm)
{
    const std::vector<cv::Mat> images = assorted(CV_8UC3);
    const std::vector<cv::Matx23d> affine = affineParts(matricesFor(images));
    const int count = int(affine.size());
    const cv::Mat rows(count, 6, CV_64F, const_cast<double*>(affine[0].val));
    const auto expectWith = [&](cv::InputArray matrices) {
        expectItems(
            GetParam(), images, [&](auto& a, auto& b) { xcuda::warpAffine(a, b, matrices, resultSize); },
            [&](auto& a, auto& b, int i) { xcuda::warpAffine(a, b, affine[i], resultSize); });
    };
    expectWith(std::vector<cv::Mat>(affine.begin(), affine.end()));
    expectWith(rows.reshape(1, {count, 2, 3}));
    withEveryKernel(GetParam().onGpu, [&] { expectWith(put(rows).array()); });
}

TEST_P(Batches, AreRemappedAndScanConverted)
{
    const std::vector<cv::Mat> images = assorted(CV_16UC3);
    std::vector<cv::Mat> points = assorted(CV_32FC2);
    std::rotate(points.begin(), points.begin() + 3, points.end());
    PlacedList maps(points, GetParam());
    constexpr int flags = cv::INTER_LINEAR | cv::WARP_RELATIVE_MAP;
    expectItems(
        GetParam(), images, [&](auto& a, auto& b) { xcuda::remap(a, b, maps.input(), cv::noArray(), flags); },
        [&](auto& a, auto& b, int i) { xcuda::remap(a, b, maps[i], cv::noArray(), flags); });
    PlacedList planes({noise(resultSize, CV_32F, 1), noise(resultSize, CV_32F, 2)}, GetParam());
    expectItems(GetParam(), images, [&](auto& a, auto& b) { xcuda::remap(a, b, planes[0], planes[1], flags); });
    expectItems(GetParam(), {images[0], images[1]}, [](auto& a, auto& b) {
        xcuda::scanConvert(a, b, {-0.6, 0.6, 0, 0.02}, {resultSize, -0.01, 0.01, 0, 0.02});
    });
}

TEST_P(Batches, TakeAGainForEach)
{
    for (const int type : {CV_8UC3, CV_16UC4, CV_32FC(5)}) {
        const std::vector<cv::Mat> images = assorted(type);
        const cv::Mat numbers = noise({1, int(images.size())}, CV_64F);
        const std::vector<double> gains = numbers;
        const cv::Mat offsets = noise({type == CV_32FC(5) ? 1 : CV_MAT_CN(type), numbers.rows}, CV_32F);
        const auto offsetOf = [&](int item) {
            cv::Scalar each;
            std::copy_n(offsets.ptr<float>(item), offsets.cols, each.val);
            return offsets.cols == 1 ? xcuda::ChannelValues(each[0]) : xcuda::ChannelValues(each);
        };
        std::vector<cv::Mat> marks = assorted(CV_8U);
        for (cv::Mat& mask : marks)
            mask = mask > 127;
        PlacedList masks(marks, GetParam());
        const auto placed = GetParam().onGpu ? xcuda::ChannelValues(GpuMat(offsets)) : xcuda::ChannelValues(offsets);
        expectItems(
            GetParam(), images, [&](auto& a, auto& b) { xcuda::brightnessContrast(a, b, gains, placed, CV_16F); },
            [&](auto& a, auto& b, int i) { xcuda::brightnessContrast(a, b, gains[i], offsetOf(i), CV_16F); });
        expectItems(
            GetParam(), images, [&](auto& a, auto& b) { xcuda::brightnessContrast(a, b, gains, 3, -1, masks.input()); },
            [&](auto& a, auto& b, int i) { xcuda::brightnessContrast(a, b, gains[i], 3, -1, masks[i]); });
    }
}

TEST_P(Batches, TakeCurvesLevelsAndATableForEach)
{
    withEveryKernel(GetParam().onGpu, [] {
        for (const int type : {CV_8UC4, CV_16SC1}) {
            const std::vector<cv::Mat> images = assorted(type);
            expectItems(GetParam(), images, [](auto& a, auto& b) { xcuda::gammaCorrect(a, b, 0.7, CV_32F); });
            expectItems(GetParam(), images, [](auto& a, auto& b) { xcuda::windowLevel(a, b, 40, 400); });
            expectItems(GetParam(), images, [](auto& a, auto& b) { xcuda::autoLevels(a, b); });
            expectItems(GetParam(), images, [](auto& a, auto& b) { xcuda::autoLevels(a, b, 5, 90, CV_8U); });
        }
    });
    const std::vector<cv::Mat> images = assorted(CV_8UC3);
    const cv::Mat rows = noise({256, int(images.size())}, CV_16UC3);
    std::vector<cv::Mat> tables(images.size());
    for (int item = 0; item < rows.rows; ++item)
        tables[item] = rows.row(item);
    const auto expectWith = [&](const InputImages& given) {
        expectItems(
            GetParam(), images, [&](auto& a, auto& b) { xcuda::LUT(a, given, b); },
            [&](auto& a, auto& b, int i) { xcuda::LUT(a, tables[i], b); });
    };
    expectWith(rows);
    expectWith(tables);
    expectWith(put(rows).array());
    expectWith(PlacedList(tables, GetParam()).input());
    expectItems(GetParam(), images, [&](auto& a, auto& b) { xcuda::LUT(a, tables[0], b); });
}

TEST_P(Batches, MayBeTensors)
{
    const cv::Mat rows = noise({31, 5 * 17}, CV_8UC3);
    const std::vector<cv::Matx23d> matrices{shift(1), shift(-2.5), shift(0, 3), shift(0.25, 0.5), shift(9)};
    std::vector<cv::Mat> items;
    cv::Mat expected;
    for (int item = 0; item < 5; ++item) {
        items.push_back(rows.rowRange(17 * item, 17 * item + 17));
        expected.push_back(run(items.back(), resultSize, warping(matrices[item], resultSize, cv::INTER_CUBIC)));
    }
    const auto warp = [&](const InputImages& src, const OutputImages& dst) {
        xcuda::warpAffine(src, dst, matrices, resultSize, cv::INTER_CUBIC);
    };
    const Shape shape{5, resultSize.height, resultSize.width};
    const Place whole{GetParam().onGpu, false};
    EXPECT_TRUE(sameBytes(runOnTensors(GetParam(), shaped(rows, {5, 17, 31}), shape, CV_8UC3, warp), expected));
    EXPECT_TRUE(sameBytes(runOnTensors(whole, shaped(rows.reshape(1), {5, 17, 31, 3}), {5, 20, 48, 3}, CV_8U, warp)
                              .reshape(3, expected.rows),
                          expected));

    const PlacedTensor fromList(shape, CV_8UC3, GetParam());
    warp(PlacedList(items, GetParam()).input(), fromList.tensor());
    EXPECT_TRUE(sameBytes(fromList.read(), expected));
    PlacedList toList({}, GetParam());
    warp(PlacedTensor(shaped(rows, {5, 17, 31}), GetParam()).tensor(), toList.output());
    EXPECT_TRUE(sameBytes(toList.read().at(4), expected.rowRange(80, 100)));
}

TEST_P(Batches, MayBeTheirOwnResults)
{
    const std::vector<cv::Mat> images = assorted(CV_8UC3);
    for (const BatchCall& call : std::vector<BatchCall>{
             [](auto&a, auto&b) { xcuda::brighten(a, b, 7); }, [](auto&a, auto&b) { xcuda::resize(a, b, resultSize); },
             [](auto&a, auto&b) { xcuda::warpAffine(a, b, shift(2), {}); }}) {
        PlacedList both(images, GetParam());
        call(both.input(), both.output());
        const std::vector<cv::Mat> results = both.read();
        for (size_t item = 0; item < images.size(); ++item)
            EXPECT_TRUE(sameBytes(results[item],
                                  resultOf(GetParam(), [&](auto& dst) { call(put(images[item]).array(), dst); })));
    }
}

TEST_P(Batches, WithGainGiveTheBytesOfASecondCall)
{
    std::vector<BatchCall> calls{[](auto& a, auto& b) { xcuda::pyrUp(a, b); }};
    for (const FilterPair& pair : resizeFilters)
        calls.emplace_back([=](auto& a, auto& b) { xcuda::resize(a, b, resultSize, 0, 0, pair.flags); });
    for (const int flags : {0, 1, 2, hardwareLinear})
        calls.emplace_back([=](auto& a, auto& b) {
            xcuda::warpAffine(a, b, affinePart(turn({90, 30}, 10)), {70, 33}, flags, cv::BORDER_CONSTANT, 5);
        });

    withEveryKernel(GetParam().onGpu, [&] {
        for (const auto& types :
             {std::pair(CV_8UC3, CV_32F), {CV_8UC4, CV_16F}, {CV_16SC1, CV_8U}, {CV_16FC2, -1}, {CV_32FC(5), CV_16U}}) {
            const int type = types.first;
            const int depth = types.second;
            const std::vector<cv::Mat> all = assorted(type);
            const std::vector<double> offsets{1, -2, 30, 4.5};
            const auto gain =
                CV_MAT_CN(type) > 3 ? xcuda::ChannelValues(0.7) : xcuda::ChannelValues(cv::Scalar(0.01, 2, -1));
            for (const BatchCall& call : calls) {
                SCOPED_TRACE(&call - calls.data());
                expectItems(
                    GetParam(), {all[0], all[1], all[4], all[5]},
                    [&](auto& a, auto& b) { call(a, xcuda::withGain(b, gain, offsets, depth)); },
                    [&](auto& a, auto& b, int i) {
                        const cv::Mat plain = resultOf(GetParam(), [&](auto& dst) { call(a, dst); });
                        xcuda::brightnessContrast(put(plain).array(), b, gain, offsets[i], depth);
                    });
            }
        }
    });
}

TEST_P(Batches, WithGainFollowsATexturesRounding)
{
    const xcuda::Texture2D texture(put(noise({60, 30}, CV_16UC3)).array());
    const auto warp = [&](const OutputImages& dst) { xcuda::warpAffine(texture, dst, shift(0.3, 0.6), {}); };
    EXPECT_TRUE(sameBytes(resultOf(GetParam(), [&](auto& dst) { warp(xcuda::withGain(dst, 3, 1, CV_32F)); }),
                          run(resultOf(GetParam(), warp), {60, 30}, CV_32FC3, scaling(3.0, 1.0, CV_32F))));
}

TEST(MatBatches, AllocateATensorLikeTheirSource)
{
    cv::Mat dst;
    xcuda::resize(noiseOf({4, 9, 8, 3}, CV_8U), dst, {5, 6});
    EXPECT_EQ(Shape(&dst.size[0], &dst.size[0] + dst.dims), Shape({4, 6, 5, 3}));
    xcuda::resize(noiseOf({4, 9, 8}, CV_16UC2), dst, {5, 6});
    EXPECT_EQ(Shape(&dst.size[0], &dst.size[0] + dst.dims), Shape({4, 6, 5}));
    EXPECT_EQ(dst.type(), CV_16UC2);
}

TEST(MatBatches, KeepTheFormAndTypeOfTheirTensor)
{
    cv::Mat3b typed;
    xcuda::resize(noiseOf({2, 9, 8}, CV_8UC3), typed, {5, 6});
    EXPECT_EQ(typed.total(), 2U * 6 * 5);
    EXPECT_TRUE(rejects([&] { xcuda::resize(noiseOf({2, 9, 8}, CV_8UC2), typed, {5, 6}); }, "dst is fixed at CV_8UC3"));
    cv::Mat channels = noiseOf({2, 6, 5, 3}, CV_8U);
    xcuda::resize(std::vector(3, noise({8, 9}, CV_8UC3)), channels, {5, 6});
    EXPECT_EQ(channels.dims, 4);
}

TEST(MatBatches, TakeARowOfGainsAlikeHoweverManyTheyAre)
{
    for (const size_t count : {2, 3, 4}) {
        std::vector<cv::Mat> images(count, filled({1, 1}, CV_8UC3, 10));
        std::vector<cv::Mat> dst;
        xcuda::brightnessContrast(images, dst, imageOf(CV_32S, {1, 2, 3}), 0);
        EXPECT_TRUE(sameBytes(dst.back(), imageOf(CV_8UC3, {10, 20, 30})));
    }
}

struct MakesAMat {
    operator cv::Mat() const { return {}; }
};

static_assert(!std::is_constructible_v<InputImages, MakesAMat>, "it would refer to a temporary that has gone");

TEST(MatBatches, NameWhatDoesNotFit)
{
    const cv::Mat image = noise({8, 8}, CV_8U);
    const std::vector<cv::Mat> two{image, image.rowRange(0, 4)};
    std::vector<cv::Mat> dst;
    EXPECT_TRUE(rejects([&] { xcuda::pyrUp(std::vector{image, cv::Mat()}, dst); }, "src[1]: an image is empty"));
    EXPECT_TRUE(rejects([&] { xcuda::pyrUp(std::vector{image, noise({8, 8}, CV_16U)}, dst); }, "src[1] is CV_16UC1"));
    EXPECT_TRUE(rejects([&] { xcuda::warpAffine(two, dst, std::vector(3, shift(1)), {}); }, "M is a list of 3"));
    EXPECT_TRUE(rejects([&] { xcuda::warpAffine(two, dst, std::vector{shift(1), cv::Matx23d()}, {}); }, "M[1] is"));
    EXPECT_TRUE(rejects([&] { xcuda::brighten(two, dst, std::vector{1, 2, 3, 4}); }, "for each of the 2 images"));
    EXPECT_TRUE(rejects([&] { xcuda::brighten(two, dst, std::vector<double>()); }, "amount is 0 rows"));
    EXPECT_TRUE(rejects(
        [&] {
            xcuda::warpAffine(two, dst, std::vector(2, noise({2, 3}, CV_64F)), {});
        },
        "M[0] is a matrix of 2 columns"));
    EXPECT_TRUE(rejects([&] { xcuda::LUT(two, std::vector(2, std::vector<uchar>(256)), dst); },
                        "table is a std::vector of std::vector"));
    EXPECT_TRUE(rejects([&] { xcuda::brighten(two, dst, std::vector<double>{1, NAN}); }, "amount is nan"));
    EXPECT_TRUE(rejects([&] { xcuda::brighten(two, xcuda::withGain(dst, 2), 1); }, "dst is from withGain"));
    EXPECT_TRUE(rejects([&] { xcuda::LUT(two, noise({256, 3}, CV_8U), dst); }, "table is 768 entries long"));
    EXPECT_TRUE(rejects([&] { xcuda::pyrUp(two, noiseOf({2, 16, 16}, CV_8U)); }, "differ in size"));
    EXPECT_TRUE(rejects([&] { xcuda::pyrUp(noiseOf({40, 30, 3}, CV_8U), dst); }, "one image or several"));
    EXPECT_TRUE(dst.empty());
    dst.assign(2, image.clone());
    EXPECT_TRUE(rejects([&] { xcuda::resize(two, dst, {8, 8}); }, "dst[0] is in the memory of dst[1]"));
    xcuda::pyrUp(std::vector<cv::Mat>(), dst);
    EXPECT_TRUE(dst.empty());
}

using GpuBatches = GpuTest;

TEST_F(GpuBatches, AreOneKernel)
{
    const std::vector<cv::Mat> images = assorted(CV_32FC3);
    const std::vector<GpuMat> src(images.begin(), images.end());
    std::vector<GpuMat> dst;
    cv::cuda::Stream stream;
    for (const auto& call : std::vector<std::function<void()>>{
             [&] { xcuda::brighten(src, dst, std::vector<double>(src.size(), 2), stream); },
             [&] {
                 xcuda::resize(src, xcuda::withGain(dst, 2, 0, CV_8U), {50, 21}, 0, 0, cv::INTER_CUBIC, stream);
             },
             [&] {
                 xcuda::warpAffine(src, dst, affineParts(matricesFor(images)), resultSize, cv::INTER_LINEAR, 0, {},
                                   stream);
             }}) {
        call();
        EXPECT_EQ(CapturedGraph(stream, call).nodes(), 1U);
    }
}

} // namespace
} // namespace test
