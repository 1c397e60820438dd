#pragma once

#include <CLI/CLI.hpp>
#include <opencv2/xcuda.hpp>

#include <functional>
#include <iostream>

namespace sample {

/// Parses the command line into `app`'s options and runs `job`. Any failure becomes one line and an exit status.
int run(CLI::App& app, int argc, char** argv, const std::function<void()>& job) noexcept;

bool hasGpu();

/// Says where the work will run, then calls `job` with an empty GpuMat, or with an empty Mat if there is no GPU.
/// Either type is made from the other by its explicit constructor, so one generic lambda serves both.
template <class Job>
auto onBestDevice(const Job& job)
{
    if (hasGpu()) {
        std::cout << "Device: " << cv::cuda::DeviceInfo().name() << '\n';
        return job(cv::cuda::GpuMat());
    }
    std::cout << "Device: the CPU, as no GPU was found\n";
    return job(cv::Mat());
}

} // namespace sample
