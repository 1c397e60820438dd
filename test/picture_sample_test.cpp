// The kinds of picture file that the samples take. libtiff, libvips and Little CMS make them.

#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/programs.hpp"

#include <lcms2.h>
#include <opencv2/imgcodecs.hpp>
#include <tiffio.h>
#include <vips/vips8>
#include <zlib.h>

namespace test {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using vips::VImage;
using Tags = std::map<uint32_t, int>;

constexpr uint32_t photometric = TIFFTAG_PHOTOMETRIC;
constexpr uint32_t alphaKind = TIFFTAG_EXTRASAMPLES;

/// The bands of a file as libvips reads it, in its order.
cv::Mat valuesOf(const VImage& image)
{
    cv::Mat values(image.height(), image.width(), CV_64FC(image.bands()));
    image.cast(VIPS_FORMAT_DOUBLE)
        .write(VImage::new_from_memory(values.data, values.total() * values.elemSize(), values.cols, values.rows,
                                       image.bands(), VIPS_FORMAT_DOUBLE));
    return values;
}

/// The bands in the order that they have in `values`.
VImage imageWith(const cv::Mat& values, const std::string& profile = "")
{
    VImage image = VImage::new_memory();
    VImage::new_from_memory(values.data, values.total() * values.elemSize(), values.cols, values.rows,
                            values.channels(), VIPS_FORMAT_UCHAR)
        .copy(VImage::option()->set("interpretation",
                                    values.channels() < 3 ? VIPS_INTERPRETATION_B_W : VIPS_INTERPRETATION_sRGB))
        .write(image);
    if (!profile.empty())
        vips_image_set_blob_copy(image.get_image(), VIPS_META_ICC_NAME, profile.data(), profile.size());
    return image;
}

std::string profileOf(const VImage& image)
{
    if (image.get_typeof(VIPS_META_ICC_NAME) == 0)
        return "";
    size_t size = 0;
    const auto* bytes = static_cast<const char*>(image.get_blob(VIPS_META_ICC_NAME, &size));
    return {bytes, size};
}

/// Values are linear light, so 55 looks like sRGB's 128.
std::string linearProfile(bool grey)
{
    cmsToneCurve* line = cmsBuildGamma(nullptr, 1);
    const std::array curves{line, line, line};
    const cmsCIExyY white{0.3127, 0.329, 1};
    const cmsCIExyYTRIPLE primaries{{0.64, 0.33, 1}, {0.3, 0.6, 1}, {0.15, 0.06, 1}};
    cmsHPROFILE profile =
        grey ? cmsCreateGrayProfile(cmsD50_xyY(), line) : cmsCreateRGBProfile(&white, &primaries, curves.data());
    uint32_t size = 0;
    cmsSaveProfileToMem(profile, nullptr, &size);
    std::string bytes(size, 0);
    cmsSaveProfileToMem(profile, bytes.data(), &size);
    cmsCloseProfile(profile);
    cmsFreeToneCurve(line);
    return bytes;
}

std::string bigEndian(uint32_t number, int bytes = 4)
{
    return std::string{char(number >> 24), char(number >> 16), char(number >> 8), char(number)}.substr(4 - bytes);
}

std::string pngChunk(const std::string& name, const std::string& data)
{
    const std::string body = name + data;
    return bigEndian(data.size()) + body +
           bigEndian(crc32(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

constexpr size_t afterPngHeader = 33;

class PictureSample : public SampleTest {
protected:
    static void SetUpTestSuite()
    {
        ASSERT_EQ(VIPS_INIT("xcuda_picture_test"), 0);
        vips_cache_set_max(0);
    }

    VImage open(const std::string& name) const { return VImage::new_from_file(path(name).c_str()); }
    void save(const std::string& name, const VImage& image) const { image.write_to_file(path(name).c_str()); }
    cv::Mat load(const std::string& name) const { return cv::imread(path(name), cv::IMREAD_UNCHANGED); }

    /// Writes in.tif, in strips of three rows. With fewer bits than `values` have, those are the rows' packed bytes.
    void saveTiff(
        const cv::Mat& values, Tags tags, const std::function<void(TIFF*)>& more = [](TIFF*) {}) const
    {
        const int depth = values.depth();
        tags.insert({{TIFFTAG_IMAGEWIDTH, values.cols},
                     {TIFFTAG_IMAGELENGTH, values.rows},
                     {TIFFTAG_BITSPERSAMPLE, int(8 * values.elemSize1())},
                     {photometric, values.channels() < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB},
                     {TIFFTAG_SAMPLESPERPIXEL, values.channels()},
                     {TIFFTAG_ROWSPERSTRIP, 3},
                     {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
                     {TIFFTAG_SAMPLEFORMAT, !isInteger(depth)                   ? SAMPLEFORMAT_IEEEFP
                                            : depth == CV_8U || depth == CV_16U ? SAMPLEFORMAT_UINT
                                                                                : SAMPLEFORMAT_INT}});
        TIFF* file = TIFFOpen(path("in.tif").c_str(), "w");
        for (const auto& [tag, value] : tags) {
            const auto kind = uint16_t(value);
            ASSERT_EQ(tag == alphaKind ? TIFFSetField(file, tag, 1, &kind) : TIFFSetField(file, tag, value), 1) << tag;
        }
        more(file);
        std::vector planes{values.clone()};
        if (tags.at(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE)
            cv::split(values, planes);
        for (size_t plane = 0; plane < planes.size(); ++plane)
            for (int y = 0; y < values.rows; ++y)
                ASSERT_EQ(TIFFWriteScanline(file, planes[plane].ptr(y), y, plane), 1);
        TIFFClose(file);
    }

    /// What the samples take a file to hold.
    VImage copyOf(const std::string& name, const std::string& copy = "out.tif") const
    {
        EXPECT_TRUE(succeeds({"resample", name, copy, "--filter", "nearest"}));
        return open(copy);
    }

    testing::AssertionResult reads(const std::string& name, const cv::Mat& expected, double distance = 0) const
    {
        cv::Mat doubles;
        expected.convertTo(doubles, CV_64F);
        return within(valuesOf(copyOf(name)), doubles, distance);
    }
};

TEST_F(PictureSample, KeepsEveryTypeOfTiffInterleavedOrInPlanes)
{
    for (const int depth : {CV_8U, CV_8S, CV_16U, CV_16S, CV_32S, CV_32F}) {
        for (const auto& [channels, planes] :
             {std::pair(1, false), {2, false}, {3, false}, {4, false}, {3, true}, {4, true}}) {
            const cv::Mat values = noise({9, 70}, CV_MAKETYPE(depth, channels));
            Tags tags{{TIFFTAG_PLANARCONFIG, planes ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG}};
            if (channels % 2 == 0)
                tags[alphaKind] = EXTRASAMPLE_UNASSALPHA;
            saveTiff(values, tags);
            EXPECT_TRUE(reads("in.tif", values)) << depth << " " << channels;
            EXPECT_EQ(open("out.tif").format(), open("in.tif").format());
            EXPECT_TRUE(succeeds({"brighten", "in.tif", "out.png"})) << depth << " " << channels;
        }
    }
}

TEST_F(PictureSample, ReadsTheFloatsWithAlphaThatBrightenWrites)
{
    save("in.png", imageWith(imageOf(CV_8UC4, {51, 102, 255, 153})));
    ASSERT_TRUE(succeeds({"brighten", "in.png", "float.tif", "--bits", "32", "--offset", "0"}));
    EXPECT_TRUE(reads("float.tif", imageOf(CV_32FC4, {0.2, 0.4, 1, 0.6}), 1e-7));
}

TEST_F(PictureSample, ReadsEveryCompressionOfTiffAndOtherFormats)
{
    const cv::Mat values = noise({20, 7}, CV_8UC3);
    for (const int compression :
         {COMPRESSION_LZW, COMPRESSION_PACKBITS, COMPRESSION_ADOBE_DEFLATE, COMPRESSION_LZMA, COMPRESSION_ZSTD}) {
        saveTiff(values, {{TIFFTAG_COMPRESSION, compression}});
        EXPECT_TRUE(reads("in.tif", values)) << compression;
    }
    const cv::Mat flat(128, 128, CV_8UC3, cv::Scalar(200, 100, 50));
    for (const std::string& options : {"[compression=jpeg]"s, "[compression=jpeg,tile]"s}) {
        save("jpeg.tif" + options, imageWith(flat));
        EXPECT_TRUE(reads("jpeg.tif", flat, 2)) << options;
    }
    const cv::Mat withAlpha = noise({20, 7}, CV_8UC4) | cv::Scalar(0, 0, 0, 1);
    save("in.webp[lossless]", imageWith(withAlpha));
    EXPECT_TRUE(reads("in.webp", withAlpha));
    EXPECT_TRUE(sameBytes(valuesOf(copyOf("in.webp", "out.webp")), valuesOf(open("in.webp"))));
}

TEST_F(PictureSample, ReadsFewBitsPalettesAndWhiteAsZero)
{
    const cv::Mat packed = imageOf(CV_8U, {0b00011011});
    saveTiff(packed, {{TIFFTAG_BITSPERSAMPLE, 4}, {TIFFTAG_IMAGEWIDTH, 2}});
    EXPECT_TRUE(reads("in.tif", imageOf(CV_8U, {17, 187})));
    saveTiff(packed, {{TIFFTAG_BITSPERSAMPLE, 2}, {TIFFTAG_IMAGEWIDTH, 4}});
    EXPECT_TRUE(reads("in.tif", imageOf(CV_8U, {0, 85, 170, 255})));
    saveTiff(packed, {{TIFFTAG_BITSPERSAMPLE, 1}, {TIFFTAG_IMAGEWIDTH, 4}, {photometric, PHOTOMETRIC_MINISWHITE}});
    EXPECT_TRUE(reads("in.tif", imageOf(CV_8U, {255, 255, 255, 0})));
    saveTiff(imageOf(CV_16U, {0, 535}), {{photometric, PHOTOMETRIC_MINISWHITE}});
    EXPECT_TRUE(reads("in.tif", imageOf(CV_16U, {65535, 65000})));
    saveTiff(packed, {{TIFFTAG_BITSPERSAMPLE, 2}, {TIFFTAG_IMAGEWIDTH, 2}, {photometric, PHOTOMETRIC_PALETTE}},
             [](TIFF* file) {
                 const std::array<uint16_t, 6> ramp{0, 257 * 50, 257 * 100, 257 * 150, 257 * 200, 257 * 250};
                 TIFFSetField(file, TIFFTAG_COLORMAP, &ramp[0], &ramp[1], &ramp[2]);
             });
    EXPECT_TRUE(reads("in.tif", imageOf(CV_8UC3, {0, 50, 100, 50, 100, 150})));
}

TEST_F(PictureSample, StraightensPremultipliedAlpha)
{
    for (const auto& [depth, white] : {std::pair(CV_8U, 255.0), {CV_16U, 65535}, {CV_32F, 1}}) {
        const double fifth = white / 5;
        saveTiff(imageOf(CV_MAKETYPE(depth, 4), {0, fifth, fifth, fifth}), {{alphaKind, EXTRASAMPLE_ASSOCALPHA}});
        EXPECT_TRUE(reads("in.tif", imageOf(CV_64FC4, {0, white, white, fifth}), 1e-6)) << depth;
        saveTiff(imageOf(CV_MAKETYPE(depth, 2), {fifth, fifth}), {{alphaKind, EXTRASAMPLE_ASSOCALPHA}});
        EXPECT_TRUE(reads("in.tif", imageOf(CV_64FC2, {white, fifth}), 1e-6)) << depth;
    }
}

TEST_F(PictureSample, TakesAPngsTransparentValueForAlpha)
{
    save("in.png", imageWith(imageOf(CV_8U, {7, 8})));
    write("in.png", contents("in.png").insert(afterPngHeader, pngChunk("tRNS", bigEndian(7, 2))));
    EXPECT_TRUE(reads("in.png", imageOf(CV_8UC2, {7, 0, 8, 255})));
    EXPECT_TRUE(fails({"brighten", "in.png", "out.png", "--gain", "1,2,3"}, "in colour"));
}

TEST_F(PictureSample, StandsEveryOrientationUpright)
{
    // Alike under a half turn but for alpha, and larger than a tile.
    cv::Mat stored(20, 40, CV_8UC4, cv::Scalar(9, 9, 9, 0));
    cv::insertChannel(noise(stored.size(), CV_8U) | 1, stored, 3);
    for (int orientation = 1; orientation <= 8; ++orientation) {
        cv::Mat upright = orientation > 4 ? cv::Mat(stored.t()) : stored.clone();
        if (const int flips = (orientation - 1) % 4; flips != 0)
            cv::flip(upright, upright, std::array{0, 1, -1, 0}[flips]);
        VImage image = imageWith(stored);
        image.set(VIPS_META_ORIENTATION, orientation);
        for (const std::string& name :
             {"in.tif[tile,tile_width=16,tile_height=16]"s, "in.tif"s, "in.webp[lossless]"s}) {
            save(name, image);
            EXPECT_TRUE(reads(name.substr(0, name.find('[')), upright)) << name << orientation;
        }
        save("in.png", imageWith(stored));
        const std::string exif =
            "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01"s + bigEndian(orientation << 16) + bigEndian(0);
        write("in.png", contents("in.png").insert(afterPngHeader, pngChunk("eXIf", exif)));
        EXPECT_TRUE(reads("in.png", upright)) << orientation;
        EXPECT_EQ(vips_image_get_orientation(open("out.tif").get_image()), 1);
    }
}

TEST_F(PictureSample, TurnsLabAndCmykIntoSrgb)
{
    // L = 60, a = 40 and b = 30, by the formulas of the CIE and of sRGB.
    const cv::Scalar rgb(220.8, 113.7, 94.0);
    const Tags lab{{photometric, PHOTOMETRIC_CIELAB}};
    const Tags labAndAlpha{{photometric, PHOTOMETRIC_CIELAB}, {alphaKind, EXTRASAMPLE_UNASSALPHA}};
    const auto pixel = [](int channels, const cv::Scalar& value) { return cv::Mat(1, 1, CV_64FC(channels), value); };
    saveTiff(imageOf(CV_8UC3, {153, 40, 30}), lab);
    EXPECT_TRUE(reads("in.tif", pixel(3, rgb), 1));
    saveTiff(imageOf(CV_8UC4, {153, 40, 30, 200}), labAndAlpha);
    EXPECT_TRUE(reads("in.tif", pixel(4, (rgb + cv::Scalar(0, 0, 0, 200)) * 257), 257));
    saveTiff(imageOf(CV_16UC3, {153 * 257, 40 * 256, 30 * 256}), lab);
    EXPECT_TRUE(reads("in.tif", pixel(3, rgb * 257), 257));
    saveTiff(imageOf(CV_32FC4, {60, 40, 30, 0.5}), labAndAlpha);
    EXPECT_TRUE(reads("in.tif", pixel(4, rgb / 255 + cv::Scalar(0, 0, 0, 0.5)), 1 / 255.0));

    const cv::Mat printable(16, 16, CV_8UC3, cv::Scalar(180, 110, 90));
    const VImage inks = imageWith(printable).icc_transform(
        "cmyk", VImage::option()->set("input_profile", "srgb")->set("intent", VIPS_INTENT_PERCEPTUAL));
    for (const std::string& name : {"inks.tif"s, "inks.jpg"s}) {
        save(name, inks);
        EXPECT_TRUE(reads(name, printable, 6)) << name;
        EXPECT_EQ(profileOf(open("out.tif")), "");
        EXPECT_NE(contents("stdout").find("CMYK, and becomes sRGB"), std::string::npos);
    }
    saveTiff(imageOf(CV_16UC(5), {0, 0, 0, 0, 1234}),
             {{photometric, PHOTOMETRIC_SEPARATED}, {alphaKind, EXTRASAMPLE_UNASSALPHA}});
    EXPECT_TRUE(reads("in.tif", imageOf(CV_16UC4, {65535, 65535, 65535, 1234}), 257));
}

TEST_F(PictureSample, NamesTheKindThatItRefuses)
{
    const auto refuses = [&](const cv::Mat& values, const Tags& tags, const std::string& words) {
        saveTiff(values, tags);
        EXPECT_TRUE(fails({"resample", "in.tif", "out.tif"}, words));
    };
    refuses(filled({2, 2}, CV_64F, 1), {}, "64-bit floats");
    refuses(filled({2, 2}, CV_16F, 1), {}, "16-bit floats");
    refuses(filled({2, 2}, CV_16U, 1), {{TIFFTAG_BITSPERSAMPLE, 12}}, "12-bit integers");
    refuses(filled({2, 2}, CV_8UC3, 1), {{TIFFTAG_BITSPERSAMPLE, 4}}, "4-bit channels");
    refuses(filled({2, 2}, CV_8UC3, 1), {{photometric, PHOTOMETRIC_ICCLAB}}, "coding of Lab");
    refuses(filled({2, 2}, CV_8UC3, 1), {{photometric, PHOTOMETRIC_MINISBLACK}}, "its 3 channels");
    refuses(filled({2, 2}, CV_8UC2, 1), {{TIFFTAG_PLANARCONFIG, PLANARCONFIG_SEPARATE}}, "separate planes");
    refuses(filled({2, 2}, CV_32F, 1), {{photometric, PHOTOMETRIC_MINISWHITE}}, "0 is white");
    refuses(filled({2, 2}, CV_16SC2, 1), {{alphaKind, EXTRASAMPLE_ASSOCALPHA}}, "premultiplied");
    refuses(filled({2, 2}, CV_8UC4, 1), {{alphaKind, EXTRASAMPLE_UNSPECIFIED}}, "extra channel that is not alpha");
    saveTiff(filled({2, 2}, CV_8UC3, 1), {{photometric, PHOTOMETRIC_YCBCR}},
             [](TIFF* file) { TIFFSetField(file, TIFFTAG_YCBCRSUBSAMPLING, 1, 1); });
    EXPECT_TRUE(fails({"resample", "in.tif", "out.tif"}, "YCbCr"));
    write("drawing.png", R"(<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>)");
    EXPECT_TRUE(fails({"resample", "drawing.png", "out.tif"}, "not a picture in a format that is read"));
    EXPECT_FALSE(fs::exists(path("out.tif")));
    EXPECT_TRUE(fails({"resample", "drawing.png", "out.bmp"}, "extension"));
    save("in.png", imageWith(imageOf(CV_8U, {1})));
    EXPECT_TRUE(fails({"resample", "in.png", "out.webp", "--size", "20000x1"}, "cannot hold 20000x1"));
}

TEST_F(PictureSample, KeepsTheValuesOfLabels)
{
    const auto doubled = [&](const std::string& name, const std::string& filter) {
        EXPECT_TRUE(succeeds({"resample", "in.tif", name, "--size", "4x1", "--filter", filter}));
        return valuesOf(open(name));
    };
    saveTiff(imageOf(CV_32S, {63, 614454277}), {});
    EXPECT_TRUE(sameBytes(doubled("out.tif", "nearest"), imageOf(CV_64F, {63, 63, 614454277, 614454277})));
    doubled("out.png", "linear");
    EXPECT_NE(contents("stdout").find("are rounded"), std::string::npos);
    EXPECT_NE(contents("stdout").find("are scaled"), std::string::npos);

    saveTiff(imageOf(CV_32S, {63, -1}), {{TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT}});
    EXPECT_TRUE(sameBytes(doubled("out.tif", "nearest"), imageOf(CV_64F, {63, 63, UINT32_MAX, UINT32_MAX})));
    EXPECT_EQ(open("out.tif").format(), VIPS_FORMAT_UINT);

    saveTiff(imageOf(CV_32S, {63, 463}), {});
    EXPECT_TRUE(sameBytes(doubled("out.tif", "linear"), imageOf(CV_64F, {63, 163, 363, 463})));
    EXPECT_TRUE(sameBytes(doubled("out.png", "nearest"), imageOf(CV_64F, {63, 63, 463, 463})));
    ASSERT_TRUE(succeeds({"brighten", "in.tif", "out.tif", "--gain", "2"}));
    EXPECT_TRUE(sameBytes(valuesOf(open("out.tif")), imageOf(CV_64F, {126, 926})));
    ASSERT_TRUE(succeeds({"brighten", "in.tif", "out.tif", "--offset", "255"}));
    EXPECT_TRUE(sameBytes(valuesOf(open("out.tif")), imageOf(CV_64F, {INT32_MAX, INT32_MAX})));
}

TEST_F(PictureSample, CarriesAProfileToTheResult)
{
    for (const int channels : {1, 2, 3, 4}) {
        const std::string profile = linearProfile(channels < 3);
        const std::string input = channels % 2 == 0 ? "in.png" : "in.jpg";
        save(input, imageWith(filled({8, 8}, CV_8UC(channels), 55), profile));
        for (const std::string& output : {"out.png"s, "out.jpg"s, "out.tif"s}) {
            for (const std::string& program : {"resample"s, "brighten"s}) {
                ASSERT_TRUE(succeeds({program, input, output}));
                EXPECT_TRUE(profileOf(open(output)) == profile) << program << " " << output << " " << channels;
            }
        }
        EXPECT_TRUE(profileOf(copyOf(input, "out.webp")) == (channels < 3 ? "" : profile)) << channels;
        EXPECT_NEAR(open("out.webp").getpoint(0, 0)[0], channels < 3 ? 128 : 55, 1) << channels;
    }
}

TEST_F(PictureSample, LeavesOutAProfileThatDoesNotApply)
{
    save("in.png", imageWith(filled({8, 8}, CV_8UC3, 55), linearProfile(false)));
    ASSERT_TRUE(succeeds({"brighten", "in.png", "out.png", "--srgb", "encode"}));
    EXPECT_EQ(profileOf(open("out.png")), "");
    EXPECT_NE(contents("stdout").find("profile is left out"), std::string::npos);
    for (const std::string& profile : {linearProfile(true), "broken"s}) {
        save("in.tif", imageWith(filled({8, 8}, CV_8UC3, 55), profile));
        ASSERT_TRUE(succeeds({"brighten", "in.tif", "out.tif"}));
        EXPECT_EQ(profileOf(open("out.tif")), "");
    }
}

TEST_F(PictureSample, DrawsSheetsInSrgb)
{
    const cv::Point inFirstPanel(30, 50);
    for (const int channels : {1, 3}) {
        save("in.png", imageWith(filled({64, 64}, CV_8UC(channels), 55), linearProfile(channels == 1)));
        for (const std::vector<std::string>& command : {std::vector{"demo"s, "in.png"s, "-o"s, "sheet.png"s},
                                                        {"blob", "in.png", "-o", "sheet.png"},
                                                        {"brighten", "in.png", "out.png", "--compare", "sheet.png"}}) {
            ASSERT_TRUE(succeeds(command));
            EXPECT_NEAR(load("sheet.png").at<cv::Vec3b>(inFirstPanel)[1], 128, 1) << command[0];
            EXPECT_EQ(profileOf(open("sheet.png")), "");
        }
    }
}

TEST_F(PictureSample, TakesTheFirstPageAndNeverReplacesTheRest)
{
    const cv::Mat pages = noise({8, 24}, CV_8UC3) & cv::Scalar::all(128);
    VImage roll = imageWith(pages);
    roll.set(VIPS_META_PAGE_HEIGHT, 8);
    for (const std::string& name : {"pages.tif"s, "pages.webp[lossless]"s, "pages.gif"s})
        save(name, roll);
    save("pages.png", imageWith(pages.rowRange(0, 8)));
    write("pages.png", contents("pages.png").insert(afterPngHeader, pngChunk("acTL", bigEndian(3) + bigEndian(0))));
    saveTiff(pages.rowRange(0, 8), {},
             [](TIFF* file) { TIFFSetField(file, TIFFTAG_IMAGEDESCRIPTION, "ImageJ=1.53\nimages=3\n"); });

    for (const std::string& name : {"pages.tif"s, "pages.webp"s, "pages.gif"s, "pages.png"s, "in.tif"s}) {
        const std::string whole = contents(name);
        const VImage colours = copyOf(name).extract_band(0, VImage::option()->set("n", 3));
        EXPECT_TRUE(sameBytes(valuesOf(colours), valuesOf(imageWith(pages.rowRange(0, 8))))) << name;
        EXPECT_NE(contents("stdout").find("has 3 pages or frames; this is the first"), std::string::npos) << name;
        fs::create_symlink(name, path(name + ".soft.tif"));
        fs::create_hard_link(path(name), path(name + ".hard.tif"));
        for (const std::string& same : {name + ".soft.tif", path(name + ".hard.tif")})
            EXPECT_TRUE(fails({"resample", name, same}, "replace the 3 pages")) << same;
        EXPECT_TRUE(contents(name) == whole);
    }

    const std::string whole = contents("pages.tif");
    for (const std::vector<std::string>& command :
         {std::vector{"resample"s, "pages.tif"s, "./pages.tif"s},
          {"brighten", "pages.tif.soft.tif", "pages.tif"},
          {"brighten", "pages.tif", "out.png", "--compare", "pages.tif.hard.tif"},
          {"brighten", "out.tif", "pages.tif", "--mask", "pages.tif"},
          {"demo", "pages.tif", "-o", "pages.tif"},
          {"blob", "out.tif", "pages.tif", "-o", "pages.tif.soft.tif"},
          {"custom_kernel", "pages.tif", "pages.tif"}})
        EXPECT_TRUE(fails(command, "it would replace")) << command[0];
    EXPECT_TRUE(contents("pages.tif") == whole);
    EXPECT_TRUE(succeeds({"resample", "out.tif", "out.tif", "--scale", "2"}));
    EXPECT_EQ(open("out.tif").width(), 16);
}

TEST_F(PictureSample, NeverReplacesAMultiPictureJpeg)
{
    save("one.jpg", imageWith(noise({8, 8}, CV_8UC3)));
    const std::string one = contents("one.jpg");
    for (const std::string& index :
         {"MM\0*\0\0\0\x08\0\1\xB0\1\0\4\0\0\0\1\0\0\0\2"s, "II*\0\x08\0\0\0\1\0\1\xB0\4\0\1\0\0\0\2\0\0\0"s}) {
        const std::string segment = "\xFF\xE2" + bigEndian(index.size() + 6, 2) + "MPF\0"s;
        write("two.jpg", std::string(one).insert(2, segment + index).append(one));
        EXPECT_TRUE(fails({"resample", "two.jpg", "two.jpg"}, "replace the 2 pages"));
    }
    EXPECT_TRUE(succeeds({"resample", "one.jpg", "one.jpg"}));
}

TEST_F(PictureSample, RefusesAFalseSizeWithLittleMemory)
{
    const auto refuses = [&](const std::string& file, const std::string& words) {
        write("claim", file);
        EXPECT_TRUE(fails({"resample", "claim", "out.png"}, words));
        EXPECT_LT(execute({"resample", "claim", "out.png"}).peakMegabytes, 400) << words;
    };
    const cv::Mat values = noise({64, 64}, CV_8UC3);
    for (const auto& [side, words] : {std::pair(30000, "the limit is 600 megapixels"), {20000, "cut short"}}) {
        for (const bool interlaced : {false, true}) {
            const std::string options = interlaced ? "[interlace]" : "";
            save("in.jpg" + options, imageWith(values));
            std::string jpeg = contents("in.jpg");
            jpeg.replace(jpeg.find(bigEndian(64, 2) + bigEndian(64, 2) + '\3'), 4,
                         bigEndian(side, 2) + bigEndian(side, 2));
            refuses(jpeg, words);

            save("in.png" + options, imageWith(values));
            std::string png = contents("in.png");
            refuses(png.replace(8, 25, pngChunk("IHDR", bigEndian(side) + bigEndian(side) + png.substr(24, 5))), words);
        }
        saveTiff(values, {});
        TIFF* file = TIFFOpen(path("in.tif").c_str(), "r+");
        for (const uint32_t tag : {TIFFTAG_IMAGEWIDTH, TIFFTAG_IMAGELENGTH})
            TIFFSetField(file, tag, side);
        TIFFRewriteDirectory(file);
        TIFFClose(file);
        refuses(contents("in.tif"), words);
    }
}

TEST_F(PictureSample, RefusesACutAnywhereButNotAHarmlessFlaw)
{
    const VImage image = imageWith(noise({100, 100}, CV_8UC3));
    for (const std::string& saved : {"in.png"s, "in.jpg"s, "in.jpg[interlace]"s, "in.tif"s, "in.webp"s, "in.gif"s}) {
        save(saved, image);
        const std::string whole = contents(saved.substr(0, saved.find('[')));
        for (const size_t size : {size_t{30}, whole.size() / 2, whole.size() - 150}) {
            write("cut", whole.substr(0, size));
            EXPECT_TRUE(fails({"resample", "cut", "out.png"}, "cut short")) << saved << " " << size;
        }
    }
    VImage pages = image.copy();
    pages.set(VIPS_META_PAGE_HEIGHT, 50);
    save("pages.tif", pages);
    write("cut", contents("pages.tif").substr(0, 20000)); // The first page is whole.
    EXPECT_TRUE(fails({"resample", "cut", "out.png"}, "cut short"));

    save("in.jpg", image);
    std::string jpeg = contents("in.jpg");
    write("closed.jpg", jpeg.substr(0, jpeg.size() - 50) + "\xFF\xD9");
    EXPECT_TRUE(fails({"resample", "closed.jpg", "out.png"}, "cut short"));
    write("padded.jpg", jpeg.insert(jpeg.find("\xFF\xDB"), "pad"));
    EXPECT_TRUE(reads("padded.jpg", valuesOf(open("in.jpg"))));
}

TEST_F(PictureSample, TakesBracketsAsPartOfAName)
{
    save("in.png", imageWith(imageOf(CV_8U, {1})));
    save("other.png", imageWith(imageOf(CV_8U, {2})));
    for (const std::string& name : {"in.png[1]"s, "in[page=1].png"s, "100%s [a].png"s}) {
        fs::copy_file(path("other.png"), path(name));
        ASSERT_TRUE(succeeds({"resample", name, "out[Q=1].png"}));
        EXPECT_TRUE(sameBytes(load("out[Q=1].png"), imageOf(CV_8U, {2}))) << name;
    }
    EXPECT_TRUE(fails({"resample", "in.png", "out.png[Q=1]"}, "extension"));
}

} // namespace
} // namespace test
