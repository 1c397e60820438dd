#include "colour.hpp"

#include <iostream>

namespace sample {
namespace {

/// How many bands come before alpha. 0 if they have no known meaning.
int colourBandsOf(const VImage& image)
{
    switch (image.interpretation()) {
    case VIPS_INTERPRETATION_B_W:
    case VIPS_INTERPRETATION_GREY16: return 1;
    case VIPS_INTERPRETATION_CMYK: return 4;
    default: return vips_colourspace_issupported(image.get_image()) != 0 ? 3 : 0;
    }
}

/// Replaces an image's colours by what `convert` makes of them, in sRGB. Alpha only passes by.
template <class Conversion>
VImage withColours(const VImage& image, const Conversion& convert)
{
    const int bands = colourBandsOf(image);
    VImage colours = convert(image.extract_band(0, VImage::option()->set("n", bands))).copy();
    colours.remove(VIPS_META_ICC_NAME);
    return image.bands() == bands ? colours : colours.bandjoin(image[bands].cast(colours.format()));
}

/// For 8 or 16 unsigned bits. CMYK with no profile gets libvips' own.
VImage throughProfile(const VImage& colours)
{
    return colours.icc_transform("srgb", VImage::option()
                                             ->set("embedded", true)
                                             ->set("intent", VIPS_INTENT_PERCEPTUAL)
                                             ->set("depth", colours.format() == VIPS_FORMAT_UCHAR ? 8 : 16));
}

VImage fromCmyk(const VImage& image)
{
    if (image.format() != VIPS_FORMAT_UCHAR && image.format() != VIPS_FORMAT_USHORT)
        throw std::runtime_error("CMYK is supported only in 8 or 16 unsigned bits");
    return withColours(image, throughProfile);
}

VImage fromLab(const VImage& image)
{
    if (image.coding() == VIPS_CODING_LABQ) // Its direct way to sRGB is a coarse table.
        return withColours(image.LabQ2Lab(),
                           [](const VImage& lab) { return lab.colourspace(VIPS_INTERPRETATION_sRGB); });
    if (image.format() != VIPS_FORMAT_SHORT)
        return withColours(image, [](const VImage& lab) {
            return (lab.colourspace(VIPS_INTERPRETATION_RGB16) / UINT16_MAX)
                .copy(VImage::option()->set("interpretation", VIPS_INTERPRETATION_sRGB));
        });
    // libvips leaves the bits of an unsigned alpha in a signed band.
    const VImage unsignedBands = image.copy(VImage::option()->set("format", VIPS_FORMAT_USHORT));
    return withColours(unsignedBands, [](const VImage& lab) {
        return lab.copy(VImage::option()->set("format", VIPS_FORMAT_SHORT)).colourspace(VIPS_INTERPRETATION_RGB16);
    });
}

} // namespace

void checkColours(const VImage& image)
{
    const int colours = colourBandsOf(image);
    if (vips_band_format_iscomplex(image.format()) != 0)
        throw std::runtime_error("its values are complex numbers");
    if (colours == 0 || image.bands() > colours + 1)
        throw std::runtime_error("its " + std::to_string(image.bands()) +
                                 " channels are not grey, RGB, CMYK or Lab with at most one of alpha");
}

VImage asGreyOrRgb(const VImage& image)
{
    switch (image.interpretation()) {
    case VIPS_INTERPRETATION_CMYK: std::cout << "The picture is CMYK, and becomes sRGB\n"; return fromCmyk(image);
    case VIPS_INTERPRETATION_LAB:
    case VIPS_INTERPRETATION_LABS: std::cout << "The picture is Lab, and becomes sRGB\n"; return fromLab(image);
    default: return image;
    }
}

cv::Mat inSrgb(const Picture& picture)
{
    if (picture.profile.empty())
        return picture.pixels;
    Picture integers = picture;
    integers.pixels = withDepth(picture.pixels, picture.pixels.depth() == CV_8U ? CV_8U : CV_16U);
    return pictureOf(withColours(imageOf(integers), throughProfile)).pixels;
}

} // namespace sample
