#include "support/blobs.hpp"
#include "support/kernels.hpp"
#include "support/operations.hpp"
#include "support/streams.hpp"

namespace test {
namespace {

using cv::cuda::GpuMat;
using Params = BlobParams;

ON_EVERY_PLACE(Blob);

Params paramsFor(cv::Size size, xcuda::ImagePaddingMode mode = xcuda::DNN_PMODE_NULL)
{
    Params params;
    params.scalefactor = {1 / 58.4, 1 / 57.1, 1 / 57.4, 0.5};
    params.size = size;
    params.mean = {123.7, 116.3, 103.5, 1};
    params.swapRB = true;
    params.paddingmode = mode;
    params.borderValue = {114, 50, 7, 1};
    return params;
}

/// Larger, smaller, equal, doubled, doubled but for a pixel, and as thin as can be.
std::vector<cv::Mat> mixedImages(int type)
{
    std::vector<cv::Mat> images;
    for (const cv::Size size :
         {cv::Size(321, 180), {23, 41}, {70, 66}, {140, 132}, {143, 132}, {210, 198}, {1, 1}, {300, 1}})
        images.push_back(noise(size, type));
    return images;
}

constexpr std::array<xcuda::ImagePaddingMode, 3> modes{xcuda::DNN_PMODE_NULL, xcuda::DNN_PMODE_CROP_CENTER,
                                                       xcuda::DNN_PMODE_LETTERBOX};

TEST_P(Blob, HasTheBytesOfOpenCvsStepsInEveryModeLayoutAndDepth)
{
    for (const auto mode : modes) {
        Params params = paramsFor({70, 66}, mode);
        for (const auto layout : {xcuda::DNN_LAYOUT_NCHW, xcuda::DNN_LAYOUT_NHWC}) {
            for (const int depth : {CV_32F, CV_16F, CV_8U}) {
                params.datalayout = layout;
                params.ddepth = depth;
                params.scalefactor[1] = depth == CV_8U ? 1.5 : 0.02;
                EXPECT_TRUE(matchesSteps(GetParam(), mixedImages(CV_8UC3), params, openCvResize))
                    << mode << " " << layout;
            }
        }
        for (const int type : {CV_8UC1, CV_8UC2, CV_8UC4, CV_8UC(5)})
            EXPECT_TRUE(matchesSteps(GetParam(), mixedImages(type), paramsFor({70, 66}, mode), openCvResize)) << mode;
    }
}

TEST_P(Blob, ResizesAsResizeDoesWithEveryFilterAndDepth)
{
    int turn = 0;
    for (const FilterPair& pair : resizeFilters) {
        const int flags = pair.flags;
        for (const int type : {CV_8UC3, CV_16UC1, CV_16SC2, CV_16FC4, CV_32FC3}) {
            Params params = paramsFor({70, 66}, modes.at(turn++ % 3));
            params.interpolation = flags;
            EXPECT_TRUE(matchesSteps(GetParam(), mixedImages(type), params, ownResize)) << flags << " " << type;
        }
    }
}

TEST_P(Blob, PadsAndCropsImagesOfOneSizeWithEveryKernel)
{
    for (const int type : {CV_8UC1, CV_8UC3, CV_8UC4, CV_16UC3}) {
        for (const cv::Size shape : {cv::Size(300, 23), {37, 64}, {411, 64}, {300, 75}}) {
            Params params = paramsFor({300, 64}, shape.width > 300 || shape.height > 64 ? xcuda::DNN_PMODE_CROP_CENTER
                                                                                        : xcuda::DNN_PMODE_LETTERBOX);
            params.sizeRounding = xcuda::SizeRounding::Nearest;
            params.ddepth = CV_16F;
            for (const auto& [ratio, flags] :
                 std::array<std::pair<int, int>, 4>{{{1, cv::INTER_LINEAR},
                                                     {3, cv::INTER_AREA},
                                                     {2, cv::INTER_CUBIC},
                                                     {2, cv::INTER_LINEAR | xcuda::INTER_ANTIALIAS}}}) {
                params.interpolation = flags;
                const std::vector images{noise(shape * ratio, type), noise(shape * ratio, type, 1)};
                std::vector<cv::Mat> items = images;
                for (cv::Mat& item : items) {
                    ownResize(item, shape, 0, flags);
                    item = padded(item, params.size, {(300 - shape.width) / 2, (64 - shape.height) / 2}, params);
                }
                withEveryKernel(GetParam().onGpu, [&] {
                    EXPECT_TRUE(
                        sameBytes(blobOf(GetParam(), images, CV_MAT_CN(type), params), normalised(items, params)))
                        << images[0].size() << " with flags " << params.interpolation;
                });
            }
        }
    }
}

TEST_P(Blob, TakesAPlainNumberForEveryChannel)
{
    Params params;
    params.size = {1, 2};
    params.paddingmode = xcuda::DNN_PMODE_LETTERBOX;
    params.mean = 127.5;
    params.scalefactor = 2;
    params.borderValue = 114;
    EXPECT_TRUE(sameBytes(blobOf(GetParam(), {imageOf(CV_8UC4, {128, 129, 130, 131})}, 4, params),
                          imageOf(CV_32F, {1, -27, 3, -27, 5, -27, 7, -27}, 8)));
}

TEST_P(Blob, CutsBoxesThatMayLeaveTheFrame)
{
    const cv::Mat frame = noise({200, 120}, CV_8UC3);
    const std::vector<cv::Rect> boxes{{10, 20, 50, 90},     {0, 0, 200, 120}, {-15, -9, 64, 48}, {170, 100, 96, 72},
                                      {-40, -50, 320, 240}, {500, 0, 9, 9},   {5, 5, 0, 9},      {5, 5, 9, -3}};
    cv::Mat corners(int(boxes.size()), 6, CV_32F, cv::Scalar(NAN));
    for (int i = 0; i < corners.rows; ++i) {
        const cv::Rect& box = boxes[i];
        imageOf(CV_32F, {box.x - 0.4, box.y + 0.4, box.br().x + 0.3, box.br().y - 0.5})
            .copyTo(corners.row(i).colRange(0, 4));
    }

    for (const int flags : {cv::INTER_LINEAR, cv::INTER_AREA}) {
        Params params =
            paramsFor({32, 24}, flags == cv::INTER_AREA ? xcuda::DNN_PMODE_NULL : xcuda::DNN_PMODE_LETTERBOX);
        params.interpolation = flags;
        std::vector<cv::Mat> items(boxes.size());
        std::transform(boxes.begin(), boxes.end(), items.begin(), [&](const cv::Rect& box) {
            return box.empty() ? padded(frame, params.size, {999, 0}, params)
                               : fitted(padded(frame, box.size(), -box.tl(), params), params,
                                        flags == cv::INTER_AREA ? ownResize : openCvResize);
        });

        const PlacedTensor fromHost(blobShape(boxes.size(), 3, params), CV_32F, GetParam());
        xcuda::blobFromBoxes(put(frame).array(), boxes, fromHost.tensor(), params);
        EXPECT_TRUE(sameBytes(fromHost.read(), normalised(items, params)));

        const PlacedTensor fromDetector(blobShape(boxes.size(), 3, params), CV_32F, GetParam());
        xcuda::blobFromBoxes(put(frame).array(), put(corners.colRange(0, 4)).array(), fromDetector.tensor(), params,
                             xcuda::BoxFormat::TwoCorners);
        EXPECT_TRUE(sameBytes(fromDetector.read(), normalised(items, params)));
    }
}

TEST_P(Blob, GivesTheBorderForBoxesThatAreNotFiniteOrVast)
{
    const cv::Mat frame = noise({20, 12}, CV_8UC3);
    const cv::Mat boxes = imageOf(CV_32F, {NAN, 0, 5, 5, 0, 0, INFINITY, 5, 0, -3e38, 5, 5, -4e5, -4e5, 1e6, 1e6}, 4);
    Params params = paramsFor({16, 8});
    params.interpolation = cv::INTER_AREA;
    const PlacedTensor blob(blobShape(4, 3, params), CV_32F, GetParam());
    xcuda::blobFromBoxes(put(frame).array(), put(boxes).array(), blob.tensor(), params);
    EXPECT_TRUE(sameBytes(blob.read(),
                          normalised(std::vector<cv::Mat>(4, padded(frame, params.size, {99, 0}, params)), params)));
}

TEST_P(Blob, WarpsAnItemByEachMatrix)
{
    const cv::Mat frame = noise({150, 100}, CV_8UC3);
    const std::vector<cv::Matx23d> matrices{
        {0.5, 0.5, -20, -0.5, 0.5, 30}, {0, -2, 90, 2, 0, -7.5}, {1, 0, 0, 0, 1, 0}};
    for (const int flags :
         std::array<int, 3>{cv::INTER_NEAREST, cv::INTER_LINEAR, cv::INTER_CUBIC | cv::WARP_INVERSE_MAP}) {
        Params params = paramsFor({80, 70});
        params.interpolation = flags;
        std::vector<cv::Mat> items(matrices.size());
        for (size_t i = 0; i < items.size(); ++i)
            xcuda::warpAffine(frame, items[i], matrices[i], params.size, flags, cv::BORDER_CONSTANT,
                              params.borderValue);
        Placed placed = put(cv::Mat(matrices).reshape(1, 3));
        for (const cv::_InputArray& given : {cv::_InputArray(matrices), cv::_InputArray(placed.array())}) {
            const PlacedTensor blob(blobShape(3, 3, params), CV_32F, GetParam());
            xcuda::blobFromWarps(put(frame).array(), given, blob.tensor(), params);
            EXPECT_TRUE(sameBytes(blob.read(), normalised(items, params))) << flags;
        }
    }

    const Params params = paramsFor({5, 4});
    const PlacedTensor blob(blobShape(1, 3, params), CV_32F, GetParam());
    xcuda::blobFromWarps(put(frame).array(), std::vector<cv::Matx23f>(1), blob.tensor(), params);
    EXPECT_TRUE(sameBytes(blob.read(), normalised({padded(frame, params.size, {99, 0}, params)}, params)));
}

TEST_P(Blob, DecodesNv12AsCvtColorDoes)
{
    const cv::Mat nv12 = noise({202, 180}, CV_8U);
    cv::Mat bgr;
    cv::cvtColor(nv12, bgr, cv::COLOR_YUV2BGR_NV12);
    for (const auto mode : modes) {
        Params params = paramsFor({70, 66}, mode);
        params.colorFormat = xcuda::ColorFormat::Nv12Bt601;
        EXPECT_TRUE(sameBytes(blobOf(GetParam(), {nv12}, 3, params), normalised({fitted(bgr, params)}, params)));
    }
}

TEST_P(Blob, DecodesEachStandardAndRange)
{
    struct Standard {
        xcuda::ColorFormat format;
        double red, blue, black, lumaRange, chromaRange;
    };
    using Format = xcuda::ColorFormat;
    for (const Standard& standard : {Standard{Format::Nv12Bt601, 0.299, 0.114, 16, 219, 224},
                                     {Format::Nv12Bt601Full, 0.299, 0.114, 0, 255, 255},
                                     {Format::Nv12Bt709, 0.2126, 0.0722, 16, 219, 224},
                                     {Format::Nv12Bt709Full, 0.2126, 0.0722, 0, 255, 255}}) {
        for (const cv::Vec3d& bgr :
             {cv::Vec3d(0, 0, 0), {255, 255, 255}, {20, 30, 220}, {40, 210, 60}, {230, 90, 10}}) {
            // Encoded by the standard's own formulas. Rounding Y, U and V moves a colour by up to 2 levels.
            const double luma = bgr.dot({standard.blue, 1 - standard.blue - standard.red, standard.red}) / 255;
            const double y = standard.black + standard.lumaRange * luma;
            const double u = 128 + standard.chromaRange * (bgr[0] / 255 - luma) / (2 - 2 * standard.blue);
            const double v = 128 + standard.chromaRange * (bgr[2] / 255 - luma) / (2 - 2 * standard.red);
            Params params;
            params.size = {1, 1};
            params.colorFormat = standard.format;
            EXPECT_TRUE(within(blobOf(GetParam(), {imageOf(CV_8U, {y, y, y, y, u, v}, 3)}, 3, params),
                               imageOf(CV_32F, {bgr[0], bgr[1], bgr[2]}, 3), 2));
        }
    }
}

TEST_P(Blob, SidesMayBeLongerThanAGridIs)
{
    for (const cv::Size size : {cv::Size(70001, 2), {2, 70001}})
        EXPECT_TRUE(matchesSteps(GetParam(), {noise(size / 2, CV_8UC3)}, paramsFor(size), openCvResize));
}

TEST_P(Blob, TakesSeventyThousandItems)
{
    constexpr int count = 70000;
    const cv::Mat strip = noise({2, 2 * count}, CV_8U);
    Placed placed = put(strip);
    std::vector<cv::Mat> onHost;
    std::vector<GpuMat> onGpu;
    std::vector<cv::Rect> boxes;
    for (int i = 0; i < count; ++i) {
        boxes.emplace_back(0, 2 * i, 2, 2);
        if (GetParam().onGpu)
            onGpu.push_back(placed.array().getGpuMat()(boxes.back()));
        else
            onHost.push_back(placed.array().getMat()(boxes.back()));
    }

    Params params;
    params.size = {2, 2};
    params.ddepth = CV_8U;
    const PlacedTensor images({count, 1, 2, 2}, CV_8U, GetParam());
    xcuda::blobFromImages(GetParam().onGpu ? cv::_InputArray(onGpu) : cv::_InputArray(onHost), images.tensor(), params);
    EXPECT_TRUE(sameBytes(images.read(), strip));
    const PlacedTensor cut({count, 1, 2, 2}, CV_8U, GetParam());
    xcuda::blobFromBoxes(placed.array(), boxes, cut.tensor(), params);
    EXPECT_TRUE(sameBytes(cut.read(), strip));
}

TEST(BlobOnHost, IsReleasedWhenThereAreNoItems)
{
    cv::Mat blob;
    xcuda::blobFromImages(photograph(), blob);
    EXPECT_EQ(stacked(blob).size(), cv::Size(photograph().cols, 3 * photograph().rows));
    xcuda::blobFromImages(std::vector<cv::Mat>(), blob);
    EXPECT_TRUE(blob.empty());

    float owned = 5;
    cv::Mat header(Shape{1, 1, 1, 1}, CV_32F, &owned);
    xcuda::blobFromBoxes(photograph(), std::vector<cv::Rect>(), header, {});
    EXPECT_EQ(header.at<float>(0), 5);
}

TEST(BlobOnHost, TakesMatricesAsOpenCvMakesThem)
{
    const cv::Mat frame = noise({30, 20}, CV_8UC3);
    const cv::Matx23d matrix = shift(2.5, -1);
    cv::Mat expected;
    cv::Mat blob;
    xcuda::blobFromWarps(frame, std::vector{matrix}, expected, {});
    xcuda::blobFromWarps(frame, matrix, blob, {});
    EXPECT_TRUE(sameBytes(stacked(blob), stacked(expected)));
    xcuda::blobFromWarps(frame, std::vector{cv::Mat(matrix), cv::Mat(cv::Matx23f(matrix))}, blob, {});
    EXPECT_TRUE(sameBytes(stacked(blob), cv::repeat(stacked(expected), 2, 1)));
    EXPECT_TRUE(rejects(
        [&] {
            xcuda::blobFromWarps(frame, std::vector{cv::Mat(matrix), cv::Mat()}, blob, {});
        },
        "an item of 0 numbers"));
}

TEST(BlobOnHost, MapsBoxesBackToWhereTheirPixelsCameFrom)
{
    const cv::Rect2d mark(280, 120, 80, 60);
    cv::Mat image = cv::Mat::zeros(300, 640, CV_8U);
    image(mark) = 255;
    for (const auto mode : modes) {
        Params params;
        params.size = {160, 120};
        params.paddingmode = mode;
        cv::Mat blob;
        xcuda::blobFromImages(image, blob, params);
        std::vector<cv::Point> bright;
        cv::findNonZero(stacked(blob) > 127, bright);
        const cv::Rect2d found =
            params.blobRectToImageRect(cv::Rect(bright.front(), bright.back() + cv::Point(1, 1)), image.size());
        EXPECT_LT(cv::norm(found.tl() - mark.tl()) + cv::norm(found.br() - mark.br()), 1e-4) << mode;
    }
}

TEST(BlobErrors, NameTheArgumentAndLeaveTheResult)
{
    const cv::Mat image = noise({8, 8}, CV_8UC3);
    const std::vector<cv::Matx33d> perspectives(2, cv::Matx33d::eye());
    cv::Mat blob;
    const auto with = [&](const auto& change) {
        return [&, change] {
            Params params;
            change(params);
            xcuda::blobFromImages(image, blob, params);
        };
    };
    EXPECT_TRUE(rejects(with([](Params& p) { p.ddepth = CV_16S; }), "params.ddepth is CV_16S"));
    EXPECT_TRUE(rejects(with([](Params& p) { p.scalefactor = cv::Scalar(1 / 255.0); }), "Scalar::all(x)"));
    EXPECT_TRUE(rejects(with([](Params& p) { p.size = {5, 0}; }), "params.size is 5x0"));
    EXPECT_TRUE(rejects(with([](Params& p) { p.mean[1] = NAN; }), "params.mean is nan"));
    EXPECT_TRUE(rejects(with([](Params& p) { p.interpolation = hardwareLinear; }), "params.interpolation is 1025"));
    EXPECT_TRUE(rejects(with([](Params& p) { p.colorFormat = xcuda::ColorFormat::Nv12Bt709; }), "CV_8UC1 for NV12"));
    EXPECT_TRUE(rejects(
        [&] {
            xcuda::blobFromImages(std::vector{image, noise({8, 8}, CV_8U)}, blob);
        },
        "as the first is"));
    EXPECT_TRUE(rejects([&] { xcuda::blobFromImages(std::vector{image, cv::Mat()}, blob); }, "an image is empty"));
    EXPECT_TRUE(rejects([&] { xcuda::blobFromBoxes(image, noise({5, 2}, CV_32F), blob, {}); }, "it must be 4 numbers"));
    for (const cv::_InputArray& matrices : {cv::_InputArray(perspectives), cv::_InputArray(perspectives[0])})
        EXPECT_TRUE(rejects([&] { xcuda::blobFromWarps(image, matrices, blob, {}); },
                            "9 numbers, as in a 3x3 matrix; it must be 6 numbers for each item: a 2x3 affine matrix"));
    EXPECT_TRUE(rejects([&] { Params().blobRectToImageRect({1, 1, 2, 2}, image.size()); }, "size is empty"));
    EXPECT_TRUE(blob.empty());
}

using GpuBlob = GpuTest;

TEST_F(GpuBlob, QueuesIntoTheCallersMemoryOnAPlainStreamAndReplaysFromAGraph)
{
    const Params params = paramsFor({70, 66}, xcuda::DNN_PMODE_LETTERBOX);
    for (const size_t count : {3, 200}) { // Too many to travel in the kernel's arguments.
        const std::vector<cv::Mat> images(count, noise({90, 50}, CV_8UC3));
        const cv::Mat expected = normalised(std::vector<cv::Mat>(count, fitted(images[0], params)), params);
        const GpuMat frame(images[0]);
        GpuMat binding = cv::cuda::createContinuous(expected.size(), CV_32F);
        const cv::cuda::GpuMatND header(cv::cuda::GpuMatND::SizeArray{int(count), 3, 66, 70}, CV_32F, binding.data);
        cv::cuda::Stream stream;
        cudaStream_t handle = xcuda::StreamRef(stream).handle();
        const auto queue = [&] { xcuda::blobFromImages(std::vector<GpuMat>(count, frame), header, params, handle); };

        queue();
        {
            const HeldStream held(stream);
            queue();
            EXPECT_TRUE(held.stillHeld());
        }
        const CapturedGraph graph(stream, queue);
        binding.setTo(cv::Scalar(), stream);
        graph.replay();
        EXPECT_TRUE(sameBytes(cv::Mat(binding), expected));
    }
}

} // namespace
} // namespace test
