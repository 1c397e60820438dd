// Letterboxes and crops, against the preprocessing that networks were trained with.

#include "support/blobs.hpp"
#include "support/vectors.hpp"

namespace test {
namespace {

ON_EVERY_PLACE(BlobGeometry);

struct Letterboxed {
    int width, height;
    uint64_t checksum;
};

struct Cropped {
    int resizedWidth, resizedHeight, left, top;
};

struct Recorded {
    cv::Size size;
    Letterboxed centred, toStride, topLeft;
    Cropped torchvision, huggingFace;
};

const std::vector<Recorded> records{
#include "vectors/blob_geometry.inc"
};

struct Preprocessed {
    uint64_t ofTensor, ofPillowImage;
    std::array<float, 3> normalised; ///< At (50, 100).
};

struct PresetRecord {
    cv::Size size;
    bool isPhotograph;
    Preprocessed clip, imagenet;
};

const std::vector<PresetRecord> presetRecords{
#include "vectors/presets.inc"
};

testing::AssertionResult letterboxesAs(Place place, const cv::Mat& image, const BlobParams& params,
                                       const Letterboxed& recorded)
{
    const PlacedTensor blob({1, 3, recorded.height, recorded.width}, CV_32F, place);
    xcuda::blobFromImages(Placed(image, place).array(), blob.tensor(), params);
    cv::Mat bytes;
    blob.read().convertTo(bytes, CV_8U, 255);
    return testing::AssertionResult(checksum(bytes) == recorded.checksum) << "for an image of " << image.size();
}

BlobParams cropFromEdge(int edge, xcuda::Anchor anchor)
{
    BlobParams params;
    params.size = {224, 224};
    params.paddingmode = xcuda::DNN_PMODE_CROP_CENTER;
    params.borderValue = 9;
    params.sizeRounding = xcuda::SizeRounding::Down;
    params.anchor = anchor;
    params.shorterEdge = edge;
    return params;
}

cv::Mat itemOf(const cv::Mat& image, const Cropped& crop, const BlobParams& params)
{
    return padded(portableResize(image, {crop.resizedWidth, crop.resizedHeight}), params.size, {-crop.left, -crop.top},
                  params);
}

TEST_P(BlobGeometry, YoloHasTheBytesOfUltralytics)
{
    const BlobParams centred = BlobParams::yolo({640, 640});
    BlobParams toStride = centred;
    toStride.stride = 32;
    BlobParams topLeft = centred;
    topLeft.anchor = xcuda::Anchor::TopLeft;
    for (const Recorded& record : records) {
        const cv::Mat image = pattern(record.size);
        EXPECT_TRUE(letterboxesAs(GetParam(), image, centred, record.centred));
        EXPECT_TRUE(letterboxesAs(GetParam(), image, toStride, record.toStride));
        EXPECT_TRUE(letterboxesAs(GetParam(), image, topLeft, record.topLeft));
    }
}

TEST_P(BlobGeometry, ClipAndImagenetHaveTheValuesOfHuggingFaceAndTorchvision)
{
    std::vector<cv::Mat> images(presetRecords.size());
    std::transform(presetRecords.begin(), presetRecords.end(), images.begin(),
                   [](const PresetRecord& record) { return picture(record.size, 3, record.isPhotograph); });
    for (auto [params, recorded] : {std::pair(BlobParams::clip(224), &PresetRecord::clip),
                                    std::pair(BlobParams::imagenet(256, 224), &PresetRecord::imagenet)}) {
        const cv::Mat normalised = blobOf(GetParam(), images, 3, params);
        params.mean = 0;
        params.scalefactor = 1;
        params.ddepth = CV_8U;
        const cv::Mat ofTensors = blobOf(GetParam(), images, 3, params);
        params.interpolation &= ~xcuda::INTER_TORCH;
        const cv::Mat ofImages = blobOf(GetParam(), images, 3, params);
        for (int i = 0; i < int(images.size()); ++i) {
            SCOPED_TRACE(testing::Message() << images[i].size() << " to " << params.shorterEdge);
            const Preprocessed& expected = presetRecords[i].*recorded;
            const cv::Range rows(i * 3 * 224, (i + 1) * 3 * 224);
            EXPECT_EQ(checksum(ofTensors.rowRange(rows)), expected.ofTensor);
            EXPECT_EQ(checksum(ofImages.rowRange(rows)), expected.ofPillowImage);
            for (int c = 0; c < 3; ++c)
                EXPECT_NEAR(normalised.at<float>(rows.start + c * 224 + 100, 50), expected.normalised.at(c), 1e-6);
        }
    }
}

TEST_P(BlobGeometry, CropsWhereTorchvisionAndHuggingFaceDo)
{
    const cv::Mat frame = noise({1920, 1500}, CV_8U);
    for (const auto& [params, crop] :
         {std::pair(cropFromEdge(256, xcuda::Anchor::CenterToEven), &Recorded::torchvision),
          std::pair(cropFromEdge(224, xcuda::Anchor::Center), &Recorded::huggingFace)}) {
        std::vector<cv::Rect> boxes;
        std::vector<cv::Mat> images;
        std::vector<cv::Mat> items;
        for (const Recorded& record : records) {
            images.push_back(frame(boxes.emplace_back(cv::Point(), record.size)));
            items.push_back(itemOf(images.back(), record.*crop, params));
        }
        const cv::Mat expected = normalised(items, params);
        EXPECT_TRUE(sameBytes(blobOf(GetParam(), images, 1, params), expected)) << params.shorterEdge;

        const PlacedTensor cut(blobShape(boxes.size(), 1, params), CV_32F, GetParam());
        const cv::Mat rows(int(boxes.size()), 4, CV_32S, boxes.data());
        xcuda::blobFromBoxes(put(frame).array(), put(rows).array(), cut.tensor(), params);
        EXPECT_TRUE(sameBytes(cut.read(), expected)) << params.shorterEdge;
    }
}

TEST_P(BlobGeometry, PadsACropThatIsLargerThanTheResizedImage)
{
    const cv::Mat image = noise({300, 100}, CV_8UC3);
    const BlobParams params = cropFromEdge(201, xcuda::Anchor::CenterToEven);
    EXPECT_TRUE(sameBytes(blobOf(GetParam(), {image}, 3, params),
                          normalised({itemOf(image, {603, 201, 190, -11}, params)}, params)));
}

TEST(BlobGeometryOnHost, TakesBoxesBackThroughThePaddingThatAStrideLeaves)
{
    BlobParams params = BlobParams::yolo({640, 640});
    params.stride = 32;
    EXPECT_EQ(params.blobRectToImageRect({0, 12, 640, 360}, {1280, 720}), cv::Rect2d(0, 0, 1280, 720));
    params.anchor = xcuda::Anchor::TopLeft;
    EXPECT_EQ(params.blobRectToImageRect({0, 12, 640, 360}, {1280, 720}), cv::Rect2d(0, 24, 1280, 720));
}

TEST(BlobGeometryOnHost, RefusesFieldsThatCouldNotApply)
{
    const cv::Mat image = noise({16, 8}, CV_8UC3);
    cv::Mat blob;
    BlobParams params = BlobParams::yolo({64, 64});
    const auto ofImage = [&] { xcuda::blobFromImages(image, blob, params); };
    params.stride = 32;
    EXPECT_TRUE(rejects(
        [&] {
            xcuda::blobFromImages(std::vector{image, image.row(0)}, blob, params);
        },
        "params.stride is 32; it must be 0 for boxes, and for images of different sizes"));
    EXPECT_TRUE(rejects([&] { xcuda::blobFromBoxes(image, std::vector<cv::Rect>(1), blob, params); }, "0 for boxes"));
    params.shorterEdge = 50;
    EXPECT_TRUE(rejects(ofImage, "params.shorterEdge is 50; it must be 0, unless"));
    params.paddingmode = xcuda::DNN_PMODE_CROP_CENTER;
    EXPECT_TRUE(rejects(ofImage, "params.stride is 32; it must be 0, unless"));
    params.stride = -1;
    EXPECT_TRUE(rejects(ofImage, "params.stride is -1; it must be from 0"));
    EXPECT_TRUE(blob.empty());
}

} // namespace
} // namespace test
