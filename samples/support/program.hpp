#pragma once

#include "gpu.hpp"

#include <CLI/CLI.hpp>
#include <opencv2/xcuda.hpp>

#include <functional>
#include <iostream>

namespace sample {

/// Runs the body of a sample. Any failure becomes one line and an exit status.
int run(const std::function<void()>& body) noexcept;

/// Parses the command line. For --help it prints the help and ends `run` with success.
void parse(CLI::App& app, int argc, char** argv);

extern const CLI::Validator finite;
extern const CLI::Validator positive;
/// A transform for whole numbers, without which CLI11 takes 010 for octal.
extern const CLI::Validator decimal;

/// Adds an option whose one word holds `fewest` to `most` finite numbers, as in 1,2,3.
CLI::Option* addNumbers(CLI::App& app, const std::string& name, std::vector<double>& numbers, size_t fewest,
                        size_t most, const std::string& help);

/// Adds --size, whose word is a width and a height, as in 640x480.
CLI::Option* addSize(CLI::App& app, cv::Size& size, const std::string& help);

/// Says where the work will run, then calls `job` with an empty GpuMat, or with an empty Mat if there is no GPU.
/// Either type is made from the other by its explicit constructor, so one generic lambda serves both.
template <class Job>
auto onBestDevice(const Job& job)
{
    if (hasGpu()) {
        std::cout << "Device: " << cv::cuda::DeviceInfo().name() << '\n';
        return job(cv::cuda::GpuMat());
    }
    std::cout << "Device: the CPU, as " << whyNoGpu() << '\n';
    return job(cv::Mat());
}

/// What holds three or more dimensions where a Matrix holds two.
template <class Matrix>
using TensorLike = std::conditional_t<std::is_same_v<Matrix, cv::Mat>, cv::Mat, cv::cuda::GpuMatND>;

template <class Matrix>
TensorLike<Matrix> tensorFrom(const cv::Mat& host)
{
    if constexpr (std::is_same_v<Matrix, cv::Mat>) {
        return host;
    } else {
        cv::cuda::GpuMatND tensor;
        tensor.upload(host);
        return tensor;
    }
}

inline cv::Mat onHost(const cv::Mat& tensor)
{
    return tensor;
}

inline cv::Mat onHost(const cv::cuda::GpuMatND& tensor)
{
    cv::Mat host;
    tensor.download(host);
    return host;
}

} // namespace sample
