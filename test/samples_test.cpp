#include "support/gpu.hpp"
#include "support/places.hpp"
#include "support/programs.hpp"

#include <opencv2/imgcodecs.hpp>

namespace test {
namespace {

using namespace std::string_literals;

class Samples : public SampleTest {
protected:
    void save(const std::string& name, const cv::Mat& picture) const { ASSERT_TRUE(cv::imwrite(path(name), picture)); }
    cv::Mat load(const std::string& name) const { return cv::imread(path(name), cv::IMREAD_UNCHANGED); }

    /// The picture that a command writes, which it names in its third word.
    cv::Mat result(const std::vector<std::string>& command) const
    {
        EXPECT_TRUE(succeeds(command));
        return load(command.at(2));
    }
};

TEST_F(Samples, HaveHelpAndRejectWhatTheyDoNotKnow)
{
    for (const char* program :
         {"demo", "resample", "texture2d", "brighten", "custom_kernel", "thread_map", "blob", "volume", "beamform"}) {
        EXPECT_TRUE(succeeds({program, "--help"}));
        EXPECT_NE(contents("stdout").find("Usage"), std::string::npos);
        EXPECT_TRUE(fails({program, "a.png", "b.png", "--unheard-of"}, "--unheard-of"));
    }
}

TEST_F(Samples, DemoWritesOnePictureAndSaysWhere)
{
    EXPECT_TRUE(succeeds({"demo"}));
    EXPECT_NE(contents("stdout").find("/xcuda-demo.png"), std::string::npos);
    EXPECT_GT(load("xcuda-demo.png").cols, 3 * photograph().cols);
}

TEST_F(Samples, BlobDrawsEachPictureInItsOwnColoursAndPadding)
{
    save("wide.png", cv::Mat(20, 80, CV_8UC3, cv::Scalar(10, 60, 250)));
    save("tall.png", filled({20, 80}, CV_16U, 200 * 257));
    EXPECT_TRUE(succeeds({"blob", "wide.png", "tall.png", "--size", "40x40", "-o", "sheet.png"}));
    for (const auto& [colour, pixels] :
         {std::pair(cv::Scalar(10, 60, 250), 400), {cv::Scalar::all(200), 400}, {cv::Scalar::all(114), 2400}}) {
        cv::Mat found;
        cv::inRange(load("sheet.png"), colour, colour, found);
        cv::morphologyEx(found, found, cv::MORPH_OPEN, cv::Mat()); // The titles have such greys too.
        EXPECT_EQ(cv::countNonZero(found), pixels) << colour;
    }
}

TEST_F(Samples, KeepDepthAndAlpha)
{
    for (const int type : {CV_8UC1, CV_8UC3, CV_8UC4, CV_16UC1, CV_16UC3, CV_16UC4}) {
        for (const std::string& name : {"été à Paris.png"s, "a b.TIF"s}) {
            const cv::Mat picture = noise({31, 17}, type) | cv::Scalar(0, 0, 0, 1);
            save(name, picture);
            EXPECT_TRUE(sameBytes(result({"brighten", name, "out.png", "--offset", "0"}), picture)) << name;
            cv::Mat turned;
            cv::rotate(picture, turned, cv::ROTATE_90_COUNTERCLOCKWISE);
            EXPECT_TRUE(sameBytes(result({"resample", name, "out.png", "--turn", "90", "--filter", "nearest"}), turned))
                << name;
        }
    }
}

TEST_F(Samples, ScaleSixteenBitsForJpeg)
{
    save("in.png", filled({16, 16}, CV_16UC3, 100 * 257));
    EXPECT_TRUE(within(result({"resample", "in.png", "out.jpg", "--size", "8x4"}), filled({8, 4}, CV_8UC3, 100), 1));
}

TEST_F(Samples, ShowNoColourOfATransparentPixel)
{
    save("in.png", imageOf(CV_8UC4, {200, 0, 0, 255, 0, 255, 0, 0}));
    EXPECT_TRUE(
        within(result({"resample", "in.png", "out.png", "--size", "1x1"}), imageOf(CV_8UC4, {200, 0, 0, 128}), 1));
}

TEST_F(Samples, StandAPhonesJpegUpright)
{
    save("stored.jpg", photograph());
    const std::string turnedClockwise = "\xFF\xE1\0\x22"
                                        "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0"s;
    write("phone.jpg", contents("stored.jpg").insert(2, turnedClockwise));
    cv::Mat upright;
    cv::rotate(load("stored.jpg"), upright, cv::ROTATE_90_CLOCKWISE);
    EXPECT_TRUE(sameBytes(result({"resample", "phone.jpg", "out.png"}), upright));
}

/// An uncompressed 8-bit TIFF of one row, as other programs write it. `tags` are beside those that it always needs.
std::string tiffOf(const std::string& pixels, int channels, std::map<int, int> tags)
{
    const auto word = [](int value) { return std::string{char(value), char(value >> 8)}; };
    const int size = int(pixels.size());
    tags.insert({{256, size / channels},
                 {257, 1},
                 {258, 8},
                 {262, channels < 3 ? 1 : 2},
                 {273, 8},
                 {277, channels},
                 {279, size}});
    std::string file = "II*\0"s + word(8 + size) + word(0) + pixels + word(int(tags.size()));
    for (const auto& [tag, value] : tags)
        file += word(tag) + word(3) + word(1) + word(0) + word(value) + word(0);
    return file + word(0) + word(0);
}

TEST_F(Samples, ReadTiffsAsOtherProgramsMeanThem)
{
    constexpr int orientation = 274;
    constexpr int alphaKind = 338;
    const auto read = [&](const std::string& file) {
        write("in.tif", file);
        return result({"brighten", "in.tif", "out.png", "--offset", "0"});
    };
    EXPECT_TRUE(sameBytes(read(tiffOf({10, 20, 30, 51}, 4, {{alphaKind, 2}})), imageOf(CV_8UC4, {30, 20, 10, 51})));
    EXPECT_TRUE(sameBytes(read(tiffOf({10, 20, 30, 51}, 4, {{alphaKind, 1}})), imageOf(CV_8UC4, {150, 100, 50, 51})));
    EXPECT_TRUE(sameBytes(read(tiffOf({10, 20}, 1, {{orientation, 6}})), imageOf(CV_8U, {10, 20}, 2)));
    EXPECT_TRUE(sameBytes(read(tiffOf({10, 20}, 2, {{alphaKind, 2}})), imageOf(CV_8UC4, {10, 10, 10, 20})));
}

TEST_F(Samples, NameTheCauseOfABadFile)
{
    write("empty.png", "");
    write("text.png", "not a picture");
    EXPECT_TRUE(fails({"demo", "missing.png"}, "No such file"));
    EXPECT_TRUE(fails({"demo", "empty.png"}, "it is empty"));
    EXPECT_TRUE(fails({"demo", "text.png"}, "not a picture"));
    EXPECT_TRUE(fails({"demo", "."}, "not a file"));
    for (const std::string& name : {"cut.png"s, "cut.jpg"s, "cut.tif"s}) {
        save(name, photograph());
        write(name, contents(name).substr(0, 20000));
        EXPECT_TRUE(fails({"resample", name, "out.png"}, "cut short")) << name;
    }
    EXPECT_TRUE(fails({"demo", "-o", "nowhere/out.png"}, "cannot write nowhere/out.png: No such file"));
    EXPECT_TRUE(fails({"demo", "-o", "out.txt"}, "extension"));
}

TEST_F(Samples, BrightenAppliesEachStep)
{
    save("in.png", imageOf(CV_8UC3, {50, 100, 150, 60, 70, 250}));
    save("mask.png", imageOf(CV_8U, {0, 255}));
    const auto expect = [&](std::vector<std::string> options, const std::vector<double>& values, int type = CV_8UC3) {
        options.insert(options.begin(), {"brighten", "in.png", "out.png"});
        EXPECT_TRUE(sameBytes(result(options), imageOf(type, values))) << options.back();
    };
    expect({}, {100, 150, 200, 110, 120, 255});
    expect({"--gain", "1,1,2", "--offset", "-10"}, {90, 90, 140, 110, 60, 240});
    expect({"--offset", "1", "--mask", "mask.png"}, {50, 100, 150, 61, 71, 251});
    expect({"--levels", "0,100"}, {0, 64, 128, 13, 26, 255});
    expect({"--gamma", "2"}, {10, 39, 88, 14, 19, 245});
    expect({"--srgb", "decode"}, {8, 32, 78, 12, 16, 244});
    expect({"--window", "100,1"}, {0, 255, 255, 0, 0, 255});
    expect({"--invert", "--bits", "16"}, {52685, 39835, 26985, 50115, 47545, 1285}, CV_16UC3);
    EXPECT_FALSE(load("out-compare.png").empty());
}

TEST_F(Samples, BrightenRefusesWhatWouldBeLost)
{
    save("in.png", imageOf(CV_8U, {50, 60}));
    EXPECT_TRUE(fails({"brighten", "in.png", "out.png", "--mask", "in.png", "--gamma", "2"}, "--mask"));
    EXPECT_TRUE(fails({"brighten", "in.png", "out.png", "--compare", "./out.png"}, "--compare"));
    EXPECT_TRUE(fails({"brighten", "in.png", "out.png", "--compare", "in.png"}, "--compare"));
    EXPECT_TRUE(sameBytes(load("in.png"), imageOf(CV_8U, {50, 60})));
}

TEST_F(Samples, ReadNumbersWithLeadingZerosAsDecimals)
{
    save("in.png", imageOf(CV_8U, {50, 60}));
    EXPECT_EQ(result({"resample", "in.png", "out.png", "--size", "010x020"}).size(), cv::Size(10, 20));
    EXPECT_EQ(result({"brighten", "in.png", "out.png", "--bits", "016"}).depth(), CV_16U);
}

TEST_F(Samples, Texture2dPrintsBothTables)
{
    EXPECT_TRUE(succeeds({"texture2d"}));
    EXPECT_NE(contents("stdout").find("12345    12344"), std::string::npos);
    EXPECT_NE(contents("stdout").find("0.5    0.5        2.5"), std::string::npos);
}

TEST_F(Samples, SayWhenTheyNeedADevice)
{
    if (cv::cuda::getCudaEnabledDeviceCount() > 0)
        GTEST_SKIP() << "there is a GPU";
    EXPECT_TRUE(fails({"thread_map"}, "needs a GPU, and " + sample::whyNoGpu()));
    EXPECT_TRUE(fails({"custom_kernel"}, "needs a GPU, and " + sample::whyNoGpu()));
    EXPECT_TRUE(succeeds({"demo"}));
    EXPECT_NE(contents("stdout").find("Device: the CPU, as " + sample::whyNoGpu()), std::string::npos);
}

TEST_F(Samples, TellAnOldDriverFromNoDriverAndNoGpu)
{
    EXPECT_EQ(sample::whyNoGpu(cudaErrorInsufficientDriver, 12040, 13000),
              "the NVIDIA driver is too old: it supports CUDA 12.4, and this program uses CUDA 13.0");
    EXPECT_EQ(sample::whyNoGpu(cudaErrorInsufficientDriver, 0, 13000), "no NVIDIA driver was found");
    EXPECT_EQ(sample::whyNoGpu(cudaErrorNoDevice, 13000, 13000), "no GPU was found");
    EXPECT_NE(sample::whyNoGpu(cudaErrorSystemDriverMismatch, 13000, 13000).find("driver"), std::string::npos);
}

TEST_F(Samples, RunTheirOwnKernels)
{
    needGpu();
    if (IsSkipped() || HasFailure())
        return;
    EXPECT_TRUE(succeeds({"thread_map", "2x40"}));
    EXPECT_NE(contents("stdout").find("1     1        32-39      0-7               72-79"), std::string::npos);

    EXPECT_TRUE(succeeds({"custom_kernel"}));
    cv::Mat blurred;
    cv::blur(photograph(), blurred, {7, 7});
    EXPECT_TRUE(within(load("xcuda-custom-kernel.png").colRange(0, 150), blurred.colRange(0, 150), 1));
}

} // namespace
} // namespace test
