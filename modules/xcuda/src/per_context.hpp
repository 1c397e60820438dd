#pragma once

#include <map>
#include <mutex>

namespace cv::xcuda {

/// Names the current CUDA context. No name is reused, so it changes with cudaDeviceReset.
unsigned long long currentContext();

/// The current context's own T. It is never destroyed: by then its context, or at exit CUDA itself, may be gone.
template <class T>
T& perContext()
{
    static std::mutex mutex;
    static auto& instances = *new std::map<unsigned long long, T>;
    const unsigned long long context = currentContext();
    const std::lock_guard lock(mutex);
    return instances[context];
}

} // namespace cv::xcuda
