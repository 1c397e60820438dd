#pragma once

#include <cuda_runtime.h>

#include <cstdarg>
#include <cstdio>
#include <stdexcept>
#include <string>

namespace cv::xcudev {

/// What all code below the OpenCV adapter throws. Calls that take OpenCV's types throw it on as a cv::Exception.
class Failure : public std::runtime_error {
public:
    enum class Cause { Argument, Cuda };

    Failure(Cause cause, const std::string& sentence) : std::runtime_error(sentence), cause_(cause) {}

    Cause cause() const { return cause_; }

private:
    Cause cause_;
};

/// As printf, for a message of a line or two.
__attribute__((format(printf, 1, 2))) inline std::string formatted(const char* pattern, ...)
{
    char text[512];
    va_list values;
    va_start(values, pattern);
    vsnprintf(text, sizeof(text), pattern, values);
    va_end(values);
    return text;
}

/// Throws if a call of the CUDA runtime failed.
inline void requireSuccess(cudaError_t status)
{
    if (status == cudaSuccess)
        return;
    cudaGetLastError(); // Or the next caller, in any library, would find this error.
    throw Failure(Failure::Cause::Cuda, formatted("%s (%s)", cudaGetErrorString(status), cudaGetErrorName(status)));
}

} // namespace cv::xcudev
