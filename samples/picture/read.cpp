#include "colour.hpp"
#include "frames.hpp"
#include "support/files.hpp"
#include "tiff.hpp"

#include <filesystem>
#include <iostream>
#include <regex>

namespace sample {
namespace {

const char* const unknownFormat = "it is not a picture in a format that is read: PNG, JPEG, TIFF, WebP, GIF or HEIF";

/// Reads only the header. A source takes its name as it is, where libvips' other calls take name[options].
VImage opened(const std::string& path)
{
    const vips::VSource source = vips::VSource::new_from_file(path.c_str());
    const char* loader = vips_foreign_find_load_source(source.get_source());
    if (loader == nullptr ||
        (VIPS_OPERATION_CLASS(g_type_class_peek(g_type_from_name(loader)))->flags & VIPS_OPERATION_BLOCKED) != 0)
        throw std::runtime_error(unknownFormat);
    return VImage::new_from_source(
        source, "", VImage::option()->set("access", VIPS_ACCESS_SEQUENTIAL)->set("fail_on", VIPS_FAIL_ON_ERROR));
}

int numberOf(const VImage& image, const char* field)
{
    return image.get_typeof(field) != 0 ? image.get_int(field) : 0;
}

void checkSize(const VImage& header, const std::string& path)
{
    const double pixels = double(header.width()) * header.height();
    const std::string claim = cv::format("it claims %dx%d pixels", header.width(), header.height());
    if (pixels > mostMegapixels * 1e6)
        throw std::runtime_error(cv::format("%s, and the limit is %d megapixels", claim.c_str(), mostMegapixels));

    // A progressive JPEG is decoded whole before any damage shows. Even a blank one takes a bit for each 8x8 block.
    const uintmax_t bytes = std::filesystem::file_size(path);
    if (numberOf(header, "jpeg-multiscan") != 0 && pixels > 1e7 && pixels > 64 * 8 * double(bytes))
        throw std::runtime_error("it is cut short: " + claim + " in " + std::to_string(bytes) + " bytes");
}

/// Decodes a few rows at a time, so that a file costs only as much as it really holds.
VImage decoded(const VImage& file)
{
    constexpr int rows = 64;
    VImage whole = VImage::new_memory();
    if (vips_image_pipelinev(whole.get_image(), VIPS_DEMAND_STYLE_ANY, file.get_image(), nullptr) != 0)
        throw vips::VError();
    const vips::VRegion strip = file.region();
    for (int y = 0; y < file.height(); ++y) {
        if (y % rows == 0) {
            strip.prepare(0, y, file.width(), std::min(rows, file.height() - y));
            checkNoDamage();
        }
        if (vips_image_write_line(whole.get_image(), y, strip.addr(0, y)) != 0)
            throw std::runtime_error("it does not fit in memory");
    }
    return whole;
}

/// libvips divides premultiplied floats as though their alpha ran to 255.
VImage withAlphaUpToOne(const VImage& image)
{
    return image.premultiply().unpremultiply(VImage::option()->set("max_alpha", 1.0));
}

Picture firstPictureOf(const std::string& path)
{
    const TiffFacts tiff = inspectTiff(path);
    const VImage file = opened(path);
    checkSize(file, path);
    checkColours(file);
    const VImage upright = decoded(file).autorot();
    Picture picture = pictureOf(asGreyOrRgb(tiff.premultipliedFloats ? withAlphaUpToOne(upright) : upright));
    const int frames = uncountedFrames(path, file.get_string(VIPS_META_LOADER));
    picture.pages = std::max({numberOf(file, VIPS_META_N_PAGES), tiff.pagesInOne, frames});
    return picture;
}

} // namespace

std::string defaultPicture()
{
    const char* moved = std::getenv("XCUDA_SAMPLE_DATA");
    return std::string(moved != nullptr ? moved : XCUDA_SAMPLE_DATA) + "/coffee.png";
}

Picture readPicture(const std::string& path)
{
    checkReadable(path);
    startLibvips();
    takeComplaint(); // Of an earlier file.
    try {
        Picture picture = firstPictureOf(path);
        if (picture.pages > 1)
            std::cout << path << " has " << picture.pages << " pages or frames; this is the first\n";
        return picture;
    } catch (const vips::VError&) {
        const std::string complaint = takeComplaint();
        const bool unsupported = std::regex_search(complaint, std::regex("[Uu]nsupported|not support"));
        cannot("read", path,
               (unsupported ? "libvips does not read its kind (" : "it is damaged or cut short (") + complaint + ")");
    } catch (const std::runtime_error& error) {
        cannot("read", path, error.what());
    }
}

} // namespace sample
