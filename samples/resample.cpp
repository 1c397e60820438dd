// Corrects a lens, tilts, turns and resizes a picture, in that order.

#include "picture/picture.hpp"
#include "support/geometry.hpp"
#include "support/program.hpp"

namespace {

namespace xcuda = cv::xcuda;

struct Options {
    std::string input, output;
    cv::Size size;
    double scale = 1, degrees = 0, lens = 0;
    std::vector<double> homography;
    std::string filter = "linear", border = "constant";
    bool antialias = false, hardware = false;
};

const std::map<std::string, int> filters{{"nearest", cv::INTER_NEAREST},
                                         {"linear", cv::INTER_LINEAR},
                                         {"cubic", cv::INTER_CUBIC},
                                         {"area", cv::INTER_AREA},
                                         {"lanczos", cv::INTER_LANCZOS4}};

const std::map<std::string, int> borders{{"constant", cv::BORDER_CONSTANT},   {"fill", xcuda::BORDER_FILL},
                                         {"replicate", cv::BORDER_REPLICATE}, {"reflect", cv::BORDER_REFLECT},
                                         {"wrap", cv::BORDER_WRAP},           {"reflect101", cv::BORDER_REFLECT_101}};

/// Displacements that scale each pixel's radius r by 1 + k r^2, where r is 1 at the corners.
cv::Mat lensDisplacements(cv::Size size, double k)
{
    const cv::Point2d centre = sample::centreOf(size);
    const double cornerSquared = std::max(centre.dot(centre), 1.0);
    cv::Mat map(size, CV_32FC2);
    map.forEach<cv::Point2f>([&](cv::Point2f& displacement, const int* at) {
        const cv::Point2d radius = cv::Point2d(at[1], at[0]) - centre;
        displacement = radius * (k * radius.dot(radius) / cornerSquared);
    });
    return map;
}

/// The smallest size that holds all of a turned picture.
cv::Size turnedSize(cv::Size size, double degrees)
{
    const double c = std::abs(std::cos(degrees * CV_PI / 180));
    const double s = std::abs(std::sin(degrees * CV_PI / 180));
    constexpr double rounding = 1e-6;
    return {cvCeil(c * size.width + s * size.height - rounding), cvCeil(s * size.width + c * size.height - rounding)};
}

template <class Matrix>
cv::Mat resample(const cv::Mat& picture, const Options& options)
{
    const int filter = filters.at(options.filter) | (options.hardware ? xcuda::INTER_HARDWARE : 0);
    const int border = borders.at(options.border);
    Matrix image(picture);
    if (options.lens != 0)
        xcuda::remap(image, image, Matrix(lensDisplacements(image.size(), options.lens)), cv::noArray(),
                     filter | cv::WARP_RELATIVE_MAP, border);
    if (!options.homography.empty())
        xcuda::warpPerspective(image, image, cv::Matx33d(options.homography.data()), image.size(), filter, border);
    if (options.degrees != 0) {
        const cv::Size size = turnedSize(image.size(), options.degrees);
        xcuda::warpAffine(image, image, sample::turnAboutCentre(options.degrees, image.size(), size), size, filter,
                          border);
    }
    const int antialiased = (filter == cv::INTER_LANCZOS4 ? xcuda::INTER_LANCZOS3 : filter) | xcuda::INTER_ANTIALIAS;
    xcuda::resize(image, image, options.size, options.scale, options.scale, options.antialias ? antialiased : filter);
    return cv::Mat(image);
}

/// Filters colours in proportion to their alpha, so that the colour of a transparent pixel never shows.
template <class Matrix>
cv::Mat resampleWithAlpha(const cv::Mat& picture, const Options& options)
{
    cv::Mat pixels = sample::withDepth(picture, CV_32F);
    sample::premultiply(pixels);
    pixels = resample<Matrix>(pixels, options);
    sample::unpremultiply(pixels);
    return sample::withDepth(pixels, picture.depth());
}

/// Filters in floats the integers that the library only moves.
template <class Matrix>
cv::Mat resampleAsFloats(const cv::Mat& picture, const Options& options)
{
    if (cv::norm(picture, cv::NORM_INF) > 1 << 24)
        std::cout << "Values above 2^24 are rounded; --filter nearest keeps them\n";
    cv::Mat values;
    picture.convertTo(values, CV_32F);
    return sample::saturated(resample<Matrix>(values, options), picture.depth());
}

template <class Matrix>
cv::Mat resampleAnyType(const cv::Mat& picture, const Options& options)
{
    if (options.filter == "nearest")
        return resample<Matrix>(picture, options);
    if (picture.channels() == 4)
        return resampleWithAlpha<Matrix>(picture, options);
    return sample::isArithmetic(picture.depth()) ? resample<Matrix>(picture, options)
                                                 : resampleAsFloats<Matrix>(picture, options);
}

} // namespace

int main(int argc, char** argv)
{
    return sample::run([&] {
        Options options;
        CLI::App app("Corrects a lens, tilts, turns and resizes a picture, in that order.");
        app.add_option("input", options.input, "The picture")->required();
        app.add_option("output", options.output, "The result: .png, .jpg, .tif or .webp")->required();
        app.add_option("--lens", options.lens, "k, to read radius r at r (1 + k r^2); below 0 it undoes a barrel")
            ->check(sample::finite);
        sample::addNumbers(app, "--perspective", options.homography, 9, 9,
                           "A 3x3 matrix, row by row, from the picture to the result");
        app.add_option("--turn", options.degrees, "Degrees anticlockwise; the result grows to fit")
            ->check(sample::finite);
        auto* size = sample::addSize(app, options.size, "The final size, as in 640x480");
        app.add_option("--scale", options.scale, "The final size, as a factor")
            ->excludes(size)
            ->check(sample::positive);
        app.add_option("--filter", options.filter)->check(CLI::IsMember(filters))->capture_default_str();
        app.add_option("--border", options.border)->check(CLI::IsMember(borders))->capture_default_str();
        auto* antialias = app.add_flag("--antialias", options.antialias,
                                       "Resize as Pillow does, with its linear, cubic or Lanczos filter");
        app.add_flag("--hardware", options.hardware, "Let the texture unit apply the linear filter")
            ->excludes(antialias);
        sample::parse(app, argc, argv);

        sample::checkWritable(options.output);
        sample::Picture picture = sample::readPicture(options.input);
        sample::checkKeepsPages(options.output, options.input, picture);
        picture.pixels = sample::onBestDevice(
            [&](auto matrix) { return resampleAnyType<decltype(matrix)>(picture.pixels, options); });
        sample::writePicture(options.output, picture);
    });
}
