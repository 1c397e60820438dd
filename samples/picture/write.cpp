#include "libvips.hpp"
#include "support/files.hpp"

#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>

namespace sample {
namespace {

enum class Format { Png, Jpeg, Tiff, Webp };

Format formatOf(const std::string& path)
{
    static const std::map<std::string, Format> formats{{".png", Format::Png},   {".jpg", Format::Jpeg},
                                                       {".jpeg", Format::Jpeg}, {".tif", Format::Tiff},
                                                       {".tiff", Format::Tiff}, {".webp", Format::Webp}};
    const auto found = formats.find(cv::toLowerCase(std::filesystem::path(path).extension().string()));
    if (found == formats.end())
        cannot("write", path, "its name must end in a picture's extension: .png, .jpg, .tif or .webp");
    return found->second;
}

/// As withDepth, but 32-bit integers are labels or counts more often than tones, and keep their values if they can.
cv::Mat narrowed(const cv::Mat& pixels, int depth)
{
    if (pixels.depth() == CV_32S || pixels.depth() == unsigned32) {
        if (cv::checkRange(pixels, true, nullptr, 0, whiteOf(depth) + 1)) {
            cv::Mat same;
            pixels.convertTo(same, depth);
            return same;
        }
        std::cout << "The values do not fit that format, and are scaled; .tif keeps them\n";
    }
    return withDepth(pixels, depth);
}

Picture fittedTo(Format format, Picture picture)
{
    if (format == Format::Webp && picture.grey) // It has only colour, to which a grey profile does not apply.
        picture = {inSrgb(picture)};
    if (format == Format::Jpeg)
        picture.pixels = opaque(picture.pixels);
    if (format != Format::Tiff)
        picture.pixels =
            narrowed(picture.pixels, format == Format::Png && picture.pixels.depth() != CV_8U ? CV_16U : CV_8U);
    return picture;
}

VipsBlob* encoded(Format format, const Picture& picture)
{
    constexpr double usualDotsPerMillimetre = 72 / 25.4; // libvips always writes a resolution.
    const VImage image = imageOf(picture).copy(
        VImage::option()->set("xres", usualDotsPerMillimetre)->set("yres", usualDotsPerMillimetre));
    switch (format) {
    case Format::Png: return image.pngsave_buffer();
    case Format::Jpeg: return image.jpegsave_buffer(VImage::option()->set("Q", 95));
    case Format::Webp: return image.webpsave_buffer(VImage::option()->set("lossless", true));
    default:
        return image.tiffsave_buffer(VImage::option()
                                         ->set("compression", VIPS_FOREIGN_TIFF_COMPRESSION_DEFLATE)
                                         ->set("predictor", VIPS_FOREIGN_TIFF_PREDICTOR_NONE)
                                         ->set("bigtiff", VIPS_IMAGE_SIZEOF_IMAGE(image.get_image()) > INT32_MAX));
    }
}

} // namespace

void checkWritable(const std::string& path)
{
    formatOf(path);
}

void checkKeepsPages(const std::string& output, const std::string& input, const Picture& picture)
{
    checkKeepsParts(output, input, picture.pages, "pages or frames");
}

void writePicture(const std::string& path, const Picture& picture)
{
    const Format format = formatOf(path);
    startLibvips();
    takeComplaint(); // Of an earlier file.
    std::unique_ptr<VipsArea, void (*)(VipsArea*)> bytes(nullptr, vips_area_unref);
    try {
        bytes.reset(VIPS_AREA(encoded(format, fittedTo(format, picture))));
    } catch (const vips::VError&) {
        cannot("write", path,
               cv::format("that format cannot hold %dx%d pixels (%s)", picture.pixels.cols, picture.pixels.rows,
                          takeComplaint().c_str()));
    }

    writeFile(path, [&](const std::string& draft) {
        std::ofstream file(draft, std::ios::binary);
        file.write(static_cast<const char*>(bytes->data), std::streamsize(bytes->length));
        file.close();
        return !file.fail();
    });
}

} // namespace sample
