#pragma once

#include "ultrasound/traces.hpp"

// The steps before and after beamforming.

namespace cv::xcuda::core {

/// Mixing and filtering in one: the taps carry the mixer's turn from the middle sample, and the sum gets the rest.
struct DemodulationJob {
    Traces rf, iq;
    bool samplesInnermost;
    KernelList taps; ///< 2 radius + 1 of Echo<2>.
    int radius, decimation;
    double firstTurns, turnsPerSample;

    XCUDEV_INLINE void operator()(int x, int y, int shot) const
    {
        const int sample = samplesInnermost ? x : y;
        const int element = samplesInnermost ? y : x;
        const uint8_t* line = rf.lineOfShot(shot, element);
        const int middle = sample * decimation;
        const int last = lesser(radius, rf.samples - 1 - middle);
        Echo<2> sum{};
        for (int k = -lesser(radius, middle); k <= last; ++k) {
            const Echo<2> tap = taps.as<Echo<2>>()[k + radius];
            const float value = rf.read(line, middle + k);
            sum = {{fmaf(tap[0], value, sum[0]), fmaf(tap[1], value, sum[1])}};
        }

        const double turns = std::fma(double(middle), turnsPerSample, firstTurns);
        Echo<2> result{};
        addProduct(result, sum, phasor(static_cast<float>(rint(turns) - turns)));
        iq.write(iq.lineOfShot(shot, element), sample, result);
    }

    Index3 size() const
    {
        return {{samplesInnermost ? iq.samples : iq.elements, samplesInnermost ? iq.elements : iq.samples, iq.shots()}};
    }
};

/// An envelope, as floats or in decibels. The traces are the rows of images.
struct EnvelopeJob {
    Traces src;
    AnyVoxels dst;
    float levelsPerOctave; ///< For 8 bits.
    float peak;
    const float* peaks; ///< Each frame's, if `peak` is 0.

    XCUDEV_INLINE void operator()(int x, int y, int frame) const
    {
        const float magnitude = src.magnitude(src.line(frame, 0, y), x);
        if (dst.depth == Depth::F32)
            dst.as<float>()(x, y, frame) = magnitude;
        else
            dst.store(x, y, frame, fmaf(log2f(magnitude / (peak > 0 ? peak : peaks[frame])), levelsPerOctave, 255));
    }

    Index3 size() const { return dst.size; }
};

void runOnCpu(const DemodulationJob& job, Execution& on);
void runOnCpu(const EnvelopeJob& job, Execution& on);
void runOnGpu(const DemodulationJob& job, Execution& on);
void runOnGpu(const EnvelopeJob& job, Execution& on);

} // namespace cv::xcuda::core
