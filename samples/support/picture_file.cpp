#include "picture_file.hpp"

#include "codec_messages.hpp"
#include "decode.hpp"
#include "files.hpp"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include <filesystem>
#include <fstream>

namespace sample {
namespace {

namespace fs = std::filesystem;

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
    checkReadable(path);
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

    writeFile(path, [&](const std::string& draft) {
        std::ofstream file(draft, std::ios::binary);
        file.write(reinterpret_cast<const char*>(bytes.data()), std::streamsize(bytes.size()));
        file.close();
        return !file.fail();
    });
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
