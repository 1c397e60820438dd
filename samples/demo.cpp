// Brightens a photograph, resizes it and turns it through a texture, and compares each step with OpenCV on the CPU.

#include "picture/picture.hpp"
#include "support/files.hpp"
#include "support/geometry.hpp"
#include "support/program.hpp"
#include "support/sheet.hpp"

#include <algorithm>

namespace {

namespace xcuda = cv::xcuda;
using Operation = std::function<void(cv::InputArray, cv::OutputArray)>;

struct Step {
    std::string title;
    Operation ours, opencv;
};

std::vector<Step> stepsFor(const cv::Mat& picture)
{
    const double amount = 50 * sample::whiteOf(picture.depth()) / 255;
    const cv::Size size((3 * picture.cols + 3) / 4, (3 * picture.rows + 3) / 4);
    const cv::Matx23d turn = sample::turnAboutCentre(30, size, size);
    return {
        {"Brighten by 50/255", [=](auto& src, auto& dst) { xcuda::brighten(src, dst, amount); },
         [=](auto& src, auto& dst) { cv::add(src, cv::Scalar(amount, amount, amount, 0), dst); }},
        {"Resize to 3/4", [=](auto& src, auto& dst) { xcuda::resize(src, dst, size); },
         [=](auto& src, auto& dst) { cv::resize(src, dst, size); }},
        {"Turn by 30 degrees",
         [=](auto& src, auto& dst) {
             xcuda::warpAffine(src, dst, turn, size, cv::INTER_LINEAR | xcuda::INTER_HARDWARE);
         },
         [=](auto& src, auto& dst) { cv::warpAffine(src, dst, turn, size); }},
    };
}

/// The median of five runs, after one that allocates and loads.
double milliseconds(const std::function<void()>& work)
{
    work();
    std::array<double, 5> times{};
    for (double& time : times) {
        cv::TickMeter meter;
        meter.start();
        work();
        meter.stop();
        time = meter.getTimeMilli();
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

void report(const Step& step, double ourTime, const cv::Mat& input, const cv::Mat& result)
{
    cv::Mat expected;
    const double opencvTime = milliseconds([&] { step.opencv(input, expected); });
    const cv::Mat differs = result.reshape(1) != expected.reshape(1);
    std::cout << cv::format("%-20s %9.3f ms %11.3f ms %12.3g %15.2f%%\n", step.title.c_str(), ourTime, opencvTime,
                            cv::norm(result, expected, cv::NORM_INF),
                            100.0 * cv::countNonZero(differs) / double(differs.total()));
}

/// Matrix is GpuMat or Mat: the calls are the same.
template <class Matrix>
std::vector<sample::Panel> runSteps(const cv::Mat& picture)
{
    std::cout << cv::format("\n%-20s %12s %14s %12s %16s\n", "Step", "xcuda", "OpenCV, CPU", "Largest gap",
                            "Values unequal");
    std::vector<sample::Panel> panels{{"Original", picture}};
    Matrix image(picture);
    for (const Step& step : stepsFor(picture)) {
        Matrix result;
        const double time = milliseconds([&] { step.ours(image, result); });
        panels.push_back({step.title, cv::Mat(result)});
        report(step, time, cv::Mat(image), panels.back().picture);
        image = result;
    }
    std::cout << (sample::hasGpu() ? "\nThe turn used the texture unit's filter, whose weights have 8 bits.\n"
                                   : "\nThe turn used the exact filter, as the CPU has no texture unit.\n");
    return panels;
}

} // namespace

int main(int argc, char** argv)
{
    return sample::run([&] {
        std::string input = sample::defaultPicture();
        std::string output = "xcuda-demo.png";
        CLI::App app("Brightens, resizes and turns a picture, and compares each step with OpenCV on the CPU.");
        app.add_option("image", input, "The picture; by default a photograph of a cup of coffee");
        app.add_option("-o,--output", output, "Where to write the results, side by side")->capture_default_str();
        sample::parse(app, argc, argv);

        sample::checkWritable(output);
        sample::checkApart(output, "--output", input);
        cv::Mat picture = sample::arithmetic(sample::inSrgb(sample::readPicture(input)));
        std::cout << "Picture: " << input << ", " << picture.cols << "x" << picture.rows << '\n';
        if (picture.channels() == 3) // A texture has 1, 2 or 4 channels.
            cv::merge(
                std::vector<cv::Mat>{picture, {picture.size(), picture.depth(), sample::whiteOf(picture.depth())}},
                picture);

        const auto panels = sample::onBestDevice([&](auto matrix) { return runSteps<decltype(matrix)>(picture); });
        sample::writePicture(output, {sample::sheetOf(panels, panels.size())});
    });
}
