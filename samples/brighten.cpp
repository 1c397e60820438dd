// Changes the tones of a picture, and draws it before and after, with histograms.

#include "picture/picture.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "support/sheet.hpp"

namespace {

namespace xcuda = cv::xcuda;

struct Options {
    std::string input = sample::defaultPicture(), output = "xcuda-brighten.png", comparison, mask, srgb;
    std::vector<double> gain{1}, offset{0}, levels, window;
    double gamma = 1;
    bool invert = false;
    int bits = 0;

    int depth(int otherwise) const { return bits == 8 ? CV_8U : bits == 16 ? CV_16U : bits == 32 ? CV_32F : otherwise; }
};

/// From one number, or from red, green and blue.
xcuda::ChannelValues channelValues(const std::vector<double>& given, double scale, double forAlpha, bool grey)
{
    if (given.size() == 1)
        return given[0] * scale;
    if (given.size() != 3 || grey)
        throw std::runtime_error("--gain and --offset take one number, or three for a picture in colour");
    return cv::Scalar(given[2] * scale, given[1] * scale, given[0] * scale, forAlpha);
}

/// A table for the negative of a picture, which leaves alpha alone.
cv::Mat invertingTable(int type)
{
    if (CV_MAT_DEPTH(type) != CV_8U && CV_MAT_DEPTH(type) != CV_16U)
        throw std::runtime_error("--invert is a table, so it needs a picture of unsigned 8 or 16 bits");
    const int white = int(sample::whiteOf(CV_MAT_DEPTH(type)));
    cv::Mat_<int> entries(white + 1, CV_MAT_CN(type));
    entries.forEach([&](int& entry, const int* at) { entry = at[1] == 3 ? at[0] : white - at[0]; });
    cv::Mat table;
    entries.reshape(entries.cols).convertTo(table, CV_MAT_DEPTH(type));
    return table;
}

cv::Mat readMask(const std::string& path)
{
    const cv::Mat picture = sample::withDepth(sample::readPicture(path).pixels, CV_32F);
    const cv::Matx14f brightness = picture.channels() == 1 ? cv::Matx14f(1, 0, 0, 0) : cv::Matx14f(1, 1, 1, 0) / 3.F;
    cv::Mat grey;
    cv::transform(picture, grey, cv::Mat(brightness).colRange(0, picture.channels()));
    if (picture.channels() == 4) {
        cv::Mat alpha;
        cv::extractChannel(picture, alpha, 3);
        grey = grey.mul(alpha);
    }
    return grey >= 0.5;
}

template <class Matrix>
cv::Mat retouched(const sample::Picture& picture, const Options& options)
{
    Matrix image(sample::arithmetic(picture.pixels).clone());
    const int depth = options.depth(image.depth());
    if (size_t(CV_ELEM_SIZE1(depth)) > image.elemSize1()) // Widen first and narrow last, so that no step loses bits.
        xcuda::brightnessContrast(image, image, sample::whiteOf(depth) / sample::whiteOf(image.depth()), 0, depth);
    const double level = sample::whiteOf(image.depth()) / sample::whiteOf(picture.pixels.depth());

    if (!options.levels.empty())
        xcuda::autoLevels(image, image, options.levels[0], options.levels[1]);
    if (options.gain != std::vector{1.0} || options.offset != std::vector{0.0})
        xcuda::brightnessContrast(image, image, channelValues(options.gain, 1, 1, picture.grey),
                                  channelValues(options.offset, sample::whiteOf(image.depth()) / 255, 0, picture.grey),
                                  -1, options.mask.empty() ? Matrix() : Matrix(readMask(options.mask)));
    if (options.gamma != 1)
        xcuda::gammaCorrect(image, image, options.gamma);
    if (!options.srgb.empty())
        (options.srgb == "decode" ? xcuda::srgbToLinear : xcuda::linearToSrgb)(image, image, -1, {});
    if (!options.window.empty())
        xcuda::windowLevel(image, image, options.window[0] * level, options.window[1] * level,
                           image.depth() == CV_32F ? xcuda::WindowFunction::LinearExact
                                                   : xcuda::WindowFunction::Linear);
    if (options.invert)
        xcuda::LUT(image, invertingTable(image.type()), image);
    return cv::Mat(image);
}

cv::Mat histogramOf(const cv::Mat& picture, int width)
{
    constexpr int bins = 256;
    const cv::Mat bytes = sample::withDepth(picture, CV_8U);
    const int colours = std::min(bytes.channels(), 3);
    cv::Mat_<double> counts(colours, bins, 0.0);
    for (size_t i = 0; i < bytes.total(); ++i)
        for (int c = 0; c < colours; ++c)
            ++counts(c, bytes.data[i * bytes.channels() + c]);
    // Clipped values pile up in the end bins, which would dwarf the rest.
    const double tallest = std::max(cv::norm(counts.colRange(1, bins - 1), cv::NORM_INF), 1.0);

    cv::Mat plot(width / 3, width, CV_8UC(colours), cv::Scalar::all(30));
    for (int y = 0; y < plot.rows; ++y)
        for (int x = 0; x < width; ++x)
            for (int c = 0; c < colours; ++c)
                if (counts(c, x * bins / width) / tallest * plot.rows >= plot.rows - y)
                    plot.ptr(y, x)[c] = 220;
    return plot;
}

cv::Mat comparisonOf(const sample::Picture& before, const sample::Picture& after)
{
    const int width = std::clamp(before.pixels.cols, 256, 8192);
    return sample::sheetOf({{"Before", sample::inSrgb(before)},
                            {"After", sample::inSrgb(after)},
                            {"Histogram before", histogramOf(before.pixels, width)},
                            {"Histogram after", histogramOf(after.pixels, width)}},
                           2);
}

} // namespace

int main(int argc, char** argv)
{
    return sample::run([&] {
        Options options;
        CLI::App app("Changes the tones of a picture, in the order of the options below. With none, it adds 50.");
        app.add_option("input", options.input, "The picture; by default a photograph of a cup of coffee");
        app.add_option("output", options.output, "The result: .png, .jpg, .tif or .webp")->capture_default_str();
        app.add_option("--compare", options.comparison, "The before-and-after picture; by default OUTPUT-compare.png");
        app.add_option("--bits", options.bits, "The result's bits a channel; 32 is float")
            ->transform(sample::decimal)
            ->check(CLI::IsMember({8, 16, 32}));
        auto* steps = app.add_option_group("Steps");
        sample::addNumbers(*steps, "--levels", options.levels, 2, 2,
                           "LOW,HIGH: stretch between these percentiles, as in 0,100");
        sample::addNumbers(*steps, "--gain", options.gain, 1, 3, "A factor, or R,G,B");
        sample::addNumbers(*steps, "--offset", options.offset, 1, 3, "An amount where white is 255, or R,G,B");
        steps->add_option("--mask", options.mask, "A picture whose light pixels say where the gain and offset apply");
        steps->add_option("--gamma", options.gamma, "A power; below 1 it brightens");
        steps->add_option("--srgb", options.srgb, "To linear light, or from it")
            ->check(CLI::IsMember({"decode", "encode"}));
        sample::addNumbers(*steps, "--window", options.window, 2, 2,
                           "CENTRE,WIDTH in the picture's own values: a window to 8 bits");
        steps->add_flag("--invert", options.invert, "Make a negative, through a table");
        sample::parse(app, argc, argv);

        if (steps->count_all() == steps->count("--mask"))
            options.offset = {50};
        else if (!options.mask.empty() && steps->count("--gain") + steps->count("--offset") == 0)
            throw std::runtime_error("--mask limits only --gain and --offset, and neither is given");
        if (options.comparison.empty())
            options.comparison = std::filesystem::path(options.output).replace_extension().string() + "-compare.png";
        for (const std::string& other : {options.input, options.mask, options.output})
            sample::checkApart(options.comparison, "--compare", other);
        sample::checkApart(options.output, "the output", options.mask);
        sample::checkWritable(options.output);
        sample::checkWritable(options.comparison);

        const sample::Picture picture = sample::readPicture(options.input);
        sample::checkKeepsPages(options.output, options.input, picture);
        const cv::Mat pixels =
            sample::onBestDevice([&](auto matrix) { return retouched<decltype(matrix)>(picture, options); });
        sample::Picture result = picture;
        result.pixels =
            sample::withDepth(pixels, options.depth(options.window.empty() ? picture.pixels.depth() : CV_8U));
        if (!options.srgb.empty() && !result.profile.empty()) {
            std::cout << "--srgb changes what the values mean, so the colour profile is left out\n";
            result.profile.clear();
        }
        const cv::Mat comparison = comparisonOf(picture, result);
        sample::writePicture(options.output, result);
        sample::writePicture(options.comparison, {comparison});
    });
}
