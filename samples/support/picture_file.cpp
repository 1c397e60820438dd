#include "picture_file.hpp"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <unistd.h>

#include <array>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>

namespace sample {
namespace {

namespace fs = std::filesystem;

/// Codecs print their complaints instead of returning them. While this lives, it collects them.
class CodecMessages {
public:
    CodecMessages()
    {
        if (file_ == nullptr)
            throw std::runtime_error(std::string("cannot make a temporary file: ") + std::strerror(errno));
        dup2(fileno(file_), STDERR_FILENO);
    }
    CodecMessages(const CodecMessages&) = delete;
    CodecMessages& operator=(const CodecMessages&) = delete;
    ~CodecMessages()
    {
        dup2(savedStderr_, STDERR_FILENO);
        close(savedStderr_);
        std::fclose(file_);
    }

    std::string firstLine()
    {
        std::array<char, 200> line{};
        std::rewind(file_);
        return std::fgets(line.data(), line.size(), file_) != nullptr
                   ? std::string(line.data(), std::strcspn(line.data(), "\n"))
                   : "";
    }

private:
    int savedStderr_ = dup(STDERR_FILENO);
    std::FILE* file_ = std::tmpfile();
};

[[noreturn]] void cannot(const std::string& verb, const std::string& path, const std::string& reason)
{
    throw std::runtime_error("cannot " + verb + " " + path + ": " + reason);
}

cv::Mat decode(const std::string& path, int flags)
{
    CodecMessages messages;
    cv::Mat picture;
    try {
        picture = cv::imread(path, flags);
    } catch (const cv::Exception& error) {
        cannot("read", path, error.func == "validateInputImageSize" ? "it claims an absurd size" : error.err);
    }
    // libjpeg only warns of a file that is cut short, and fills the rest with grey.
    const std::string message = messages.firstLine();
    if (picture.empty() || message.find("remature end") != std::string::npos)
        cannot("read", path, "it is damaged or cut short" + (message.empty() ? "" : " (" + message + ")"));
    return picture;
}

/// OpenCV gives either the alpha or the orientation. This finds the turn that leads from one to the other.
cv::Mat turnedLike(const cv::Mat& stored, const cv::Mat& upright)
{
    cv::Mat candidate = stored.clone();
    for (int step = 0; step < 8; ++step) {
        cv::Mat colour;
        cv::cvtColor(candidate, colour, upright.channels() == 1 ? cv::COLOR_BGRA2GRAY : cv::COLOR_BGRA2BGR);
        if (colour.size() == upright.size() && colour.type() == upright.type() && cv::norm(colour, upright) == 0)
            return candidate;
        if (step % 2 == 0)
            cv::flip(candidate, candidate, 1);
        else
            cv::transpose(candidate.clone(), candidate);
    }
    return stored;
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

    const cv::Mat stored = decode(path, cv::IMREAD_UNCHANGED);
    const cv::Mat upright = decode(path, cv::IMREAD_ANYDEPTH | cv::IMREAD_ANYCOLOR);
    const cv::Mat picture = stored.channels() == 4 ? turnedLike(stored, upright) : upright;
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

} // namespace sample
