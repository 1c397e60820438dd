#include "libvips.hpp"

#include <cerrno>
#include <map>
#include <mutex>
#include <regex>

namespace sample {
namespace {

const std::map<VipsBandFormat, int> depthOfFormat{{VIPS_FORMAT_UCHAR, CV_8U},   {VIPS_FORMAT_CHAR, CV_8S},
                                                  {VIPS_FORMAT_USHORT, CV_16U}, {VIPS_FORMAT_SHORT, CV_16S},
                                                  {VIPS_FORMAT_INT, CV_32S},    {VIPS_FORMAT_UINT, unsigned32},
                                                  {VIPS_FORMAT_FLOAT, CV_32F}};

thread_local std::string lastWarning;

void keepWarning(const char* /*domain*/, GLogLevelFlags level, const char* message, void* /*data*/)
{
    const bool onlyThePlace = g_str_has_prefix(message, "error in tile") != 0; // It follows the cause.
    if ((level & G_LOG_LEVEL_WARNING) != 0 && !onlyThePlace)
        lastWarning = message;
}

/// How the values of a file's format lie in a Mat.
VipsBandFormat heldAs(VipsBandFormat format)
{
    return format == VIPS_FORMAT_UINT ? VIPS_FORMAT_DOUBLE : format;
}

/// An image on a continuous Mat's memory.
VImage viewOf(const cv::Mat& pixels, VipsBandFormat format)
{
    return VImage::new_from_memory(pixels.data, pixels.total() * pixels.elemSize(), pixels.cols, pixels.rows,
                                   pixels.channels(), heldAs(format));
}

cv::Mat withChannels(const cv::Mat& pixels, const std::vector<int>& channels)
{
    std::vector<int> fromTo;
    for (int to = 0; to < int(channels.size()); ++to)
        fromTo.insert(fromTo.end(), {channels[to], to});
    cv::Mat picked(pixels.size(), CV_MAKETYPE(pixels.depth(), int(channels.size())));
    cv::mixChannels(&pixels, 1, &picked, 1, fromTo.data(), channels.size());
    return picked;
}

/// An image's profile, unless that is broken or describes other colours than the image has.
std::string profileOf(const VImage& image)
{
    if (image.get_typeof(VIPS_META_ICC_NAME) == 0)
        return {};
    size_t size = 0;
    const auto* bytes = static_cast<const char*>(image.get_blob(VIPS_META_ICC_NAME, &size));
    const std::string profile(bytes, size);
    constexpr size_t colourSpaceAt = 16;
    const bool applies = vips_icc_is_compatible_profile(image.get_image(), bytes, size) != 0 &&
                         profile.substr(colourSpaceAt, 4) == (image.bands() < 3 ? "GRAY" : "RGB ");
    return applies ? profile : "";
}

} // namespace

void startLibvips()
{
    static std::once_flag started;
    std::call_once(started, [] {
        g_log_set_default_handler(keepWarning, nullptr);
        if (VIPS_INIT(program_invocation_name) != 0)
            throw std::runtime_error("libvips did not start: " + takeComplaint());
        vips_block_untrusted_set(TRUE);
        vips_operation_block_set("VipsForeignLoadMatrix", TRUE); // It takes a text of numbers for a picture.
        vips_cache_set_max(0);                                   // It would keep whole pictures alive.
    });
}

std::string takeComplaint()
{
    std::string text = vips_error_buffer();
    if (text.empty() || text.find("libpng read error") != std::string::npos) // libpng's cause comes as a warning.
        text = lastWarning;
    vips_error_clear();
    lastWarning.clear();
    static const std::regex functionName(R"(^\w+: )");
    return std::regex_replace(text.substr(0, text.find('\n')), functionName, "");
}

void checkNoDamage()
{
    static const std::regex damage("[Pp]remature (end|EO)|Corrupt JPEG data: (bad|found)");
    if (std::regex_search(lastWarning + vips_error_buffer(), damage))
        throw vips::VError();
}

VImage imageOf(const Picture& picture)
{
    const bool grey = picture.grey || picture.pixels.channels() == 1;
    std::vector<int> channels = grey ? std::vector{0} : std::vector{2, 1, 0};
    if (picture.pixels.channels() == 4)
        channels.push_back(3);
    const cv::Mat bands = withChannels(picture.pixels, channels);

    const VipsBandFormat format = std::find_if(depthOfFormat.begin(), depthOfFormat.end(), [&](const auto& pair) {
                                      return pair.second == bands.depth();
                                  })->first;
    const VipsInterpretation interpretation = format == VIPS_FORMAT_USHORT
                                                  ? (grey ? VIPS_INTERPRETATION_GREY16 : VIPS_INTERPRETATION_RGB16)
                                                  : (grey ? VIPS_INTERPRETATION_B_W : VIPS_INTERPRETATION_sRGB);
    VImage image = VImage::new_memory();
    viewOf(bands, format).cast(format).copy(VImage::option()->set("interpretation", interpretation)).write(image);
    if (!picture.profile.empty())
        vips_image_set_blob_copy(image.get_image(), VIPS_META_ICC_NAME, picture.profile.data(), picture.profile.size());
    return image;
}

Picture pictureOf(const VImage& image)
{
    const VipsBandFormat format = image.format() == VIPS_FORMAT_DOUBLE ? VIPS_FORMAT_FLOAT : image.format();
    const cv::Mat bands(image.height(), image.width(), CV_MAKETYPE(depthOfFormat.at(format), image.bands()));
    image.cast(heldAs(format)).write(viewOf(bands, format));
    static const std::map<int, std::vector<int>> channelsFor{
        {1, {0}}, {2, {0, 0, 0, 1}}, {3, {2, 1, 0}}, {4, {2, 1, 0, 3}}};
    return {withChannels(bands, channelsFor.at(image.bands())), image.bands() < 3, profileOf(image)};
}

} // namespace sample
