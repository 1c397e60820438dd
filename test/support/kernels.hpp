#pragma once

#include "runtime/device.hpp"

#include <gtest/gtest.h>

#include <functional>

namespace test {

using cv::xcuda::core::Kernel;

/// While it lives, all threads take the named kernels wherever those can do the work, however small it is.
class ForcedKernels {
public:
    explicit ForcedKernels(const std::vector<Kernel>& kernels)
    {
        cv::xcuda::core::Device device = cv::xcuda::core::describeCurrentDevice();
        for (const Kernel kernel : kernels)
            device.forcedKernels |= cv::xcuda::core::Device::bitOf(kernel);
        cv::xcuda::core::planFor(device);
    }

    ForcedKernels(const ForcedKernels&) = delete;
    ForcedKernels& operator=(const ForcedKernels&) = delete;
    ~ForcedKernels() { cv::xcuda::core::planFor(std::nullopt); }
};

/// Runs a test as it is planned, and on the GPU again until every kernel has been forced onto it.
inline void withEveryKernel(bool onGpu, const std::function<void()>& body)
{
    body();
    if (!onGpu)
        return;
    for (const std::vector<Kernel>& kernels : {std::vector{Kernel::Walk, Kernel::Matrix, Kernel::Table},
                                               {Kernel::Sparse, Kernel::Gather, Kernel::Curve},
                                               {Kernel::Stream},
                                               {Kernel::Tiles},
                                               {Kernel::SplitPasses}}) {
        SCOPED_TRACE(testing::Message() << "with the kernels from number " << int(kernels.front()) << " forced");
        const ForcedKernels forced(kernels);
        body();
    }
}

} // namespace test
