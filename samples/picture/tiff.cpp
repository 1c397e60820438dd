#include "tiff.hpp"

#include "libvips.hpp"

#include <tiffio.h>

#include <memory>
#include <regex>
#include <set>

namespace sample {
namespace {

uint16_t shortTag(TIFF* file, uint32_t tag, uint16_t otherwise)
{
    TIFFGetField(file, tag, &otherwise);
    return otherwise;
}

bool holdsFloats(TIFF* file)
{
    return shortTag(file, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT) == SAMPLEFORMAT_IEEEFP;
}

bool hasExtraChannel(TIFF* file, uint16_t kind)
{
    uint16_t count = 0;
    uint16_t* kinds = nullptr;
    return TIFFGetField(file, TIFFTAG_EXTRASAMPLES, &count, &kinds) != 0 && count > 0 && kinds[0] == kind;
}

bool isPremultiplied(TIFF* file)
{
    return hasExtraChannel(file, EXTRASAMPLE_ASSOCALPHA);
}

/// OpenCV and others write alpha with no tag. libtiff then makes up "unspecified", and only its warning tells.
int noteUntaggedChannels(TIFF* /*file*/, void* untagged, const char* /*module*/, const char* format, va_list /*values*/)
{
    *static_cast<bool*>(untagged) |= std::string_view(format).find("as ExtraSamples") != std::string_view::npos;
    return 1;
}

int pagesInOne(TIFF* file)
{
    const char* description = "";
    TIFFGetField(file, TIFFTAG_IMAGEDESCRIPTION, &description);
    if (std::cmatch count; std::regex_search(description, count, std::regex(R"(\nimages=(\d{1,9})\n)")))
        return std::stoi(count[1]);
    uint16_t below = 0;
    uint64_t* offsets = nullptr;
    TIFFGetField(file, TIFFTAG_SUBIFD, &below, &offsets);
    uint32_t slices = 1;
    TIFFGetField(file, TIFFTAG_IMAGEDEPTH, &slices);
    return int(slices) + below;
}

void refuseIf(bool holds, const std::string& kind)
{
    if (holds)
        throw std::runtime_error("a TIFF " + kind + " is not supported");
}

void checkKind(TIFF* file)
{
    const int bits = shortTag(file, TIFFTAG_BITSPERSAMPLE, 1);
    const int format = shortTag(file, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    const int colours = shortTag(file, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    const int compression = shortTag(file, TIFFTAG_COMPRESSION, COMPRESSION_NONE);
    const bool floats = holdsFloats(file);
    const bool greyOrRgb = colours <= PHOTOMETRIC_RGB;
    const bool planes = shortTag(file, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) == PLANARCONFIG_SEPARATE;
    const bool severalChannels = shortTag(file, TIFFTAG_SAMPLESPERPIXEL, 1) > 1;

    refuseIf(colours == PHOTOMETRIC_LOGL || colours == PHOTOMETRIC_LOGLUV, "in LogLuv");
    refuseIf(colours == PHOTOMETRIC_ICCLAB || colours == PHOTOMETRIC_ITULAB, "in ICC's or ITU's coding of Lab");
    refuseIf(colours == PHOTOMETRIC_YCBCR && compression != COMPRESSION_JPEG, "in YCbCr without JPEG's compression");
    refuseIf(floats ? bits != 32 : std::set{1, 2, 4, 8, 16, 32}.count(bits) == 0,
             cv::format("of %d-bit %s", bits, floats ? "floats" : "integers"));
    refuseIf(colours == PHOTOMETRIC_MINISWHITE && (floats || format == SAMPLEFORMAT_INT),
             "of signed values in which 0 is white");
    refuseIf(severalChannels && bits < 8, cv::format("with several %d-bit channels", bits));
    refuseIf(planes && TIFFIsTiled(file) != 0, "with tiles in separate planes");
    refuseIf(planes && severalChannels && colours != PHOTOMETRIC_RGB && colours != PHOTOMETRIC_SEPARATED,
             "in separate planes, unless it is RGB or CMYK,");
    refuseIf(TIFFIsCODECConfigured(compression) == 0, cv::format("with compression number %d", compression));
    refuseIf(isPremultiplied(file) && !(greyOrRgb && (floats || (format == SAMPLEFORMAT_UINT && bits <= 16))),
             "with premultiplied alpha, unless it is grey or RGB in 8 or 16 unsigned bits or floats,");
}

} // namespace

TiffFacts inspectTiff(const std::string& path)
{
    bool untagged = false;
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                               TIFFOpenOptionsFree);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), noteUntaggedChannels, &untagged);
    const std::unique_ptr<TIFF, void (*)(TIFF*)> file(TIFFOpenExt(path.c_str(), "rm", options.get()), TIFFClose);
    if (!file) {
        const std::string complaint = vips_error_buffer();
        if (!std::regex_search(complaint, std::regex("Not a (Big)?TIFF|Cannot read TIFF header")))
            throw vips::VError();
        takeComplaint();
        return {};
    }

    checkKind(file.get());
    refuseIf(!untagged && hasExtraChannel(file.get(), EXTRASAMPLE_UNSPECIFIED),
             "with an extra channel that is not alpha");
    const TiffFacts facts{holdsFloats(file.get()) && isPremultiplied(file.get()), pagesInOne(file.get())};
    while (TIFFLastDirectory(file.get()) == 0) // libvips counts pages up to a cut, and says nothing.
        if (TIFFReadDirectory(file.get()) == 0)
            throw vips::VError();
    return facts;
}

} // namespace sample
