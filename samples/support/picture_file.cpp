#include "picture_file.hpp"

#include "codec_messages.hpp"
#include "decode.hpp"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>

namespace sample {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot(const std::string& verb, const std::string& path, const std::string& reason)
{
    throw std::runtime_error("cannot " + verb + " " + path + ": " + reason);
}

std::string extensionOf(const std::string& path)
{
    return cv::toLowerCase(fs::path(path).extension().string());
}

cv::Mat fittedToFormat(const cv::Mat& picture, const std::string& extension)
{
    if (extension == ".tif" || extension == ".tiff")
        return picture.depth() == CV_16F ? withDepth(picture, CV_32F) : picture;
    if (extension == ".png")
        return withDepth(picture, picture.depth() == CV_8U ? CV_8U : CV_16U);
    return withDepth(opaque(picture), CV_8U);
}

} // namespace

std::string defaultPicture()
{
    const char* moved = std::getenv("XCUDA_SAMPLE_DATA");
    return std::string(moved != nullptr ? moved : XCUDA_SAMPLE_DATA) + "/coffee.png";
}

cv::Mat readPicture(const std::string& path)
{
    if (!std::ifstream(path))
        cannot("read", path, std::strerror(errno));
    if (!fs::is_regular_file(path) || fs::is_empty(path))
        cannot("read", path, fs::is_regular_file(path) ? "it is empty" : "it is not a file");
    if (!cv::haveImageReader(path))
        cannot("read", path, "it is not a picture in a known format, such as PNG, JPEG or TIFF");

    std::ifstream file(path, std::ios::binary);
    cv::Mat picture;
    try {
        picture = decodePicture({std::istreambuf_iterator<char>(file), {}});
    } catch (const std::runtime_error& error) {
        cannot("read", path, error.what());
    }
    const int depth = picture.depth();
    return depth == CV_8U || depth == CV_16U || depth == CV_16S ? picture : withDepth(picture, CV_32F);
}

void checkWritable(const std::string& path)
{
    if (!cv::haveImageWriter(extensionOf(path)))
        cannot("write", path, "its name must end in a picture's extension, such as .png, .jpg or .tif");
}

void writePicture(const std::string& path, const cv::Mat& picture)
{
    checkWritable(path);
    const std::string extension = extensionOf(path);
    std::vector<uchar> bytes;
    try {
        const CodecMessages messages;
        CV_Assert(cv::imencode(extension, fittedToFormat(picture, extension), bytes));
    } catch (const cv::Exception&) {
        cannot("write", path,
               cv::format("that format cannot hold %dx%d pixels of %d channels", picture.cols, picture.rows,
                          picture.channels()));
    }

    // A failed write must not cost the file that was there, which may be the input.
    const fs::path target = fs::weakly_canonical(path);
    const bool replaceable = !fs::exists(target) || (fs::is_regular_file(target) && access(target.c_str(), W_OK) == 0);
    const fs::path draft = replaceable ? target.parent_path() / cv::format(".xcuda-%d.part", getpid()) : target;
    std::ofstream file(draft, std::ios::binary);
    file.write(reinterpret_cast<const char*>(bytes.data()), std::streamsize(bytes.size()));
    file.close();
    if (!file) {
        const std::string reason = std::strerror(errno);
        if (replaceable)
            unlink(draft.c_str());
        cannot("write", path, reason);
    }
    if (replaceable && fs::exists(target))
        fs::permissions(draft, fs::status(target).permissions());
    fs::rename(draft, target);
    std::cout << "Wrote " << fs::absolute(path).string() << '\n';
}

double whiteOf(int depth)
{
    switch (depth) {
    case CV_8U: return UINT8_MAX;
    case CV_8S: return INT8_MAX;
    case CV_16U: return UINT16_MAX;
    case CV_16S: return INT16_MAX;
    case CV_32S: return INT32_MAX;
    default: return 1;
    }
}

cv::Mat withDepth(const cv::Mat& picture, int depth)
{
    cv::Mat converted;
    picture.convertTo(converted, depth, whiteOf(depth) / whiteOf(picture.depth()));
    return converted;
}

cv::Mat opaque(const cv::Mat& picture)
{
    if (picture.channels() != 4)
        return picture;
    cv::Mat_<cv::Vec4f> pixels = withDepth(picture, CV_32F);
    for (cv::Vec4f& pixel : pixels)
        pixel = pixel * pixel[3] + cv::Vec4f::all(1 - pixel[3]);
    cv::Mat colour;
    cv::cvtColor(pixels, colour, cv::COLOR_BGRA2BGR);
    return withDepth(colour, picture.depth());
}

cv::Mat asBgr(const cv::Mat& picture)
{
    cv::Mat shown = withDepth(opaque(picture), CV_8U);
    if (shown.channels() == 1)
        cv::cvtColor(shown, shown, cv::COLOR_GRAY2BGR);
    return shown;
}

} // namespace sample
