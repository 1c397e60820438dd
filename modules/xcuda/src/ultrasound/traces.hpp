#pragma once

#include "runtime/execution.hpp"
#include "ultrasound/ultrasound.hpp"

#include <cfloat>

namespace cv::xcuda::core {

/// An RF value, or the real and imaginary parts of an IQ value.
template <int N>
using Echo = Pixel<float, N>;

/// Lines of samples by frame, transmit and element, with any steps.
struct Traces {
    uint8_t* data;
    size_t frameStep, transmitStep, elementStep, sampleStep;
    int frames, transmits, elements, samples;
    Depth depth;
    int channels;

    /// A tensor of three dimensions has frames, and one transmit.
    static Traces of(const Tensor& tensor, EchoLayout layout = EchoLayout::SamplesInnermost)
    {
        const int time = layout == EchoLayout::SamplesInnermost ? 0 : 1;
        const int frame = tensor.dims() == 4 ? 3 : 2;
        const int transmit = 5 - frame;
        return {tensor.data,       tensor.step(frame), tensor.step(transmit), tensor.step(1 - time),
                tensor.step(time), tensor.side(frame), tensor.side(transmit), tensor.side(1 - time),
                tensor.side(time), tensor.depth(),     tensor.type.channels};
    }

    /// A shot is one transmit of one frame.
    XCUDEV_INLINE int shots() const { return frames * transmits; }

    XCUDEV_INLINE uint8_t* line(int frame, int transmit, int element) const
    {
        return data + unsigned(frame) * frameStep + unsigned(transmit) * transmitStep + unsigned(element) * elementStep;
    }

    XCUDEV_INLINE uint8_t* lineOfShot(int shot, int element) const
    {
        return line(shot / transmits, shot % transmits, element);
    }

    /// One part of a sample, as a float.
    XCUDEV_INLINE float read(const uint8_t* start, int sample, int part = 0) const
    {
        const uint8_t* address = start + unsigned(sample) * sampleStep;
        return depth == Depth::S16 ? toFloat(reinterpret_cast<const int16_t*>(address)[part])
                                   : reinterpret_cast<const float*>(address)[part];
    }

    XCUDEV_INLINE float magnitude(const uint8_t* start, int sample) const
    {
        return channels == 1 ? fabsf(read(start, sample)) : hypotf(read(start, sample), read(start, sample, 1));
    }

    template <int N>
    XCUDEV_INLINE void write(uint8_t* start, int sample, const Echo<N>& value) const
    {
        XCUDEV_UNROLL
        for (int part = 0; part < N; ++part)
            reinterpret_cast<float*>(start + unsigned(sample) * sampleStep)[part] = value[part];
    }
};

/// Checks that a tensor holds RF or IQ.
void requireRecording(const Tensor& tensor, const char* name);

void checkTiming(const EchoTiming& timing);

/// Each frame's largest finite magnitude.
struct PeakJob {
    Traces src;
    float* peaks; ///< Cleared before.

    XCUDEV_INLINE static float raised(float peak, float magnitude)
    {
        return magnitude > peak && magnitude <= FLT_MAX ? magnitude : peak;
    }
};

void runOnCpu(const PeakJob& job, Execution& on);
void runOnGpu(const PeakJob& job, Execution& on);

/// Queues a PeakJob, and returns where its result will be.
const float* findPeaks(Execution& on, const Traces& traces);

/// exp(2 pi i turns).
XCUDEV_INLINE Echo<2> phasor(float turns)
{
    const float angle = (turns - rintf(turns)) * float(2 * pi);
#ifdef __CUDA_ARCH__
    return {{__cosf(angle), __sinf(angle)}};
#else
    return {{std::cos(angle), std::sin(angle)}};
#endif
}

/// Adds a product, which is complex for IQ.
template <int N>
XCUDEV_INLINE void addProduct(Echo<N>& sum, const Echo<N>& a, const Echo<N>& b)
{
    sum[0] = fmaf(a[0], b[0], sum[0]);
    if constexpr (N == 2) {
        sum[0] = fmaf(-a[1], b[1], sum[0]);
        sum[1] = fmaf(a[1], b[0], fmaf(a[0], b[1], sum[1]));
    }
}

} // namespace cv::xcuda::core
