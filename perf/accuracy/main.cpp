// Prints the table of doc/accuracy.md.

#include "reference/reference.hpp"
#include "support/images.hpp"

#include <opencv2/cudawarping.hpp>
#include <opencv2/xcuda.hpp>

#include <iostream>

namespace {

namespace xcuda = cv::xcuda;
using cv::cuda::GpuMat;
using reference::Filter;
using Operation = std::function<void(cv::InputArray, cv::OutputArray)>;

struct Case {
    std::string name;
    std::function<cv::Mat(const cv::Mat&)> truth;
    Operation ours, cpu, cvCuda; ///< The last two may be empty.
};

const cv::Size noiseSize(600, 400);

Case resizeCase(const std::string& name, cv::Size size, int flags, Filter filter)
{
    Case result{"resize, " + name,
                [=](const cv::Mat& src) { return reference::resize(src, size, filter).low; },
                [=](auto& src, auto& dst) { xcuda::resize(src, dst, size, 0, 0, flags); },
                {},
                {}};
    if ((flags & xcuda::INTER_ANTIALIAS) == 0)
        result.cpu = [=](auto& src, auto& dst) { cv::resize(src, dst, size, 0, 0, flags & cv::INTER_MAX); };
    if (flags <= (CV_VERSION_MAJOR >= 5 ? cv::INTER_LANCZOS4 : cv::INTER_AREA))
        result.cvCuda = [=](auto& src, auto& dst) { cv::cuda::resize(src, dst, size, 0, 0, flags); };
    return result;
}

Case warpCase(const std::string& name, int flags, Filter filter)
{
    const cv::Matx33d turn = test::turn(noiseSize, 30);
    const cv::Mat matrix(test::affinePart(turn));
    Case result{"warpAffine, " + name,
                [=](const cv::Mat& src) {
                    return reference::sample(src, reference::positionsOf(turn.inv(), noiseSize), filter, {}).low;
                },
                [=](auto& src, auto& dst) { xcuda::warpAffine(src, dst, matrix, noiseSize, flags); },
                [=](auto& src, auto& dst) { cv::warpAffine(src, dst, matrix, noiseSize, flags & cv::INTER_MAX); },
                {}};
    if (flags <= cv::INTER_CUBIC)
        result.cvCuda = [=](auto& src, auto& dst) { cv::cuda::warpAffine(src, dst, matrix, noiseSize, flags); };
    return result;
}

Case rotateCase()
{
    const double c = std::cos(CV_PI / 18);
    const double s = std::sin(CV_PI / 18);
    const cv::Matx33d turn(c, s, -40, -s, c, 60, 0, 0, 1);
    return {"rotate, linear",
            [=](const cv::Mat& src) {
                return reference::sample(src, reference::positionsOf(turn.inv(), noiseSize), Filter::Linear, {}).low;
            },
            [](auto& src, auto& dst) { xcuda::rotate(src, dst, noiseSize, 10, -40, 60); },
            [=](auto& src, auto& dst) { cv::warpAffine(src, dst, test::affinePart(turn), noiseSize); },
            [](auto& src, auto& dst) { cv::cuda::rotate(src, dst, noiseSize, 10, -40, 60); }};
}

cv::Mat onGpu(const Operation& operation, const cv::Mat& src)
{
    GpuMat result;
    operation(GpuMat(src), result);
    return cv::Mat(result);
}

std::string errorOnNoise(const Case& c, int depth)
{
    const cv::Mat src = test::noise(noiseSize, depth);
    cv::Mat truth = c.truth(src);
    if (test::isInteger(depth))
        truth = cv::min(cv::max(truth, 0), reference::fullScale(depth));
    const double error = cv::norm(reference::toDoubles(onGpu(c.ours, src)), truth, cv::NORM_INF);
    return cv::format(test::isInteger(depth) ? "%.2f" : "%.0e", error);
}

std::string gapOnPhotograph(const Operation& gpu, const Operation& cpu, int channels)
{
    if (!gpu || !cpu)
        return "";
    cv::Mat src = test::photograph();
    if (channels == 4)
        cv::cvtColor(src, src, cv::COLOR_BGR2BGRA);
    cv::Mat expected;
    cpu(src, expected);
    const cv::Mat result = onGpu(gpu, src);
    const cv::Mat differs = result.reshape(1) != expected.reshape(1);
    return cv::format("%g (%.1f%%)", cv::norm(result, expected, cv::NORM_INF),
                      100.0 * cv::countNonZero(differs) / double(differs.total()));
}

void printTable()
{
    const cv::Size larger(811, 503);
    const cv::Size smaller(233, 171);
    const int hardware = cv::INTER_LINEAR | xcuda::INTER_HARDWARE;
    std::cout << cv::cuda::DeviceInfo().name() << ", OpenCV " << CV_VERSION << "\n\n"
              << "| Call | 8U | 16U | 16F | 32F | xcuda from the CPU | cv::cuda from the CPU "
                 "|\n|---|---|---|---|---|---|---|\n";
    for (const Case& c :
         {resizeCase("nearest", larger, cv::INTER_NEAREST, Filter::Nearest),
          resizeCase("linear", larger, cv::INTER_LINEAR, Filter::Linear),
          resizeCase("linear exact", larger, cv::INTER_LINEAR_EXACT, Filter::Linear),
          resizeCase("linear, hardware", larger, hardware, Filter::Linear),
          resizeCase("cubic", larger, cv::INTER_CUBIC, Filter::Cubic),
          resizeCase("Lanczos", larger, cv::INTER_LANCZOS4, Filter::Lanczos),
          resizeCase("area", smaller, cv::INTER_AREA, Filter::Area),
          resizeCase("antialiased cubic", smaller, cv::INTER_CUBIC | xcuda::INTER_ANTIALIAS, Filter::AntialiasedCubic),
          warpCase("linear", cv::INTER_LINEAR, Filter::Linear), warpCase("linear, hardware", hardware, Filter::Linear),
          warpCase("cubic", cv::INTER_CUBIC, Filter::Cubic), warpCase("Lanczos", cv::INTER_LANCZOS4, Filter::Lanczos),
          rotateCase()}) {
        std::cout << "| " << c.name;
        for (const int depth : {CV_8U, CV_16U, CV_16F, CV_32F})
            std::cout << " | " << errorOnNoise(c, depth);
        const int channels = c.name.find("hardware") != std::string::npos ? 4 : 3;
        std::cout << " | " << gapOnPhotograph(c.ours, c.cpu, channels) << " | "
                  << gapOnPhotograph(c.cvCuda, c.cpu, channels) << " |\n";
    }
}

} // namespace

int main()
try {
    printTable();
} catch (const std::exception& error) {
    std::cerr << "xcuda_accuracy: " << error.what() << '\n';
    return 1;
}
