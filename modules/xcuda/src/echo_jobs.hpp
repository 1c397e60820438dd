#pragma once

#include "traces.hpp"
#include "warp_job.hpp"

// The steps before and after beamforming.

namespace cv::xcuda {

/// Mixing and filtering in one: the taps carry the mixer's turn from the middle sample, and the sum gets the rest.
struct DemodulationJob {
    Traces rf, iq;
    bool samplesInnermost;
    Carried taps; ///< 2 radius + 1 of Echo<2>.
    int radius, decimation;
    double firstTurns, turnsPerSample;

    XCUDEV_INLINE void operator()(int x, int y, int shot) const
    {
        const int sample = samplesInnermost ? x : y;
        const int element = samplesInnermost ? y : x;
        const uint8_t* line = rf.lineOfShot(shot, element);
        const int middle = sample * decimation;
        const int last = xcudev::lesser(radius, rf.samples - 1 - middle);
        Echo<2> sum{};
        for (int k = -xcudev::lesser(radius, middle); k <= last; ++k) {
            const Echo<2> tap = taps.as<Echo<2>>()[k + radius];
            const float value = rf.read(line, middle + k);
            sum = {{fmaf(tap[0], value, sum[0]), fmaf(tap[1], value, sum[1])}};
        }

        const double turns = std::fma(double(middle), turnsPerSample, firstTurns);
        Echo<2> result{};
        addProduct(result, sum, phasor(static_cast<float>(rint(turns) - turns)));
        iq.write(iq.lineOfShot(shot, element), sample, result);
    }

    xcudev::Index3 size() const
    {
        return {{samplesInnermost ? iq.samples : iq.elements, samplesInnermost ? iq.elements : iq.samples, iq.shots()}};
    }
};

/// An envelope, as floats or in decibels. The traces are the rows of images.
struct EnvelopeJob {
    Traces src;
    xcudev::AnyVoxels dst;
    float levelsPerOctave; ///< For 8 bits.
    float peak;
    const float* peaks; ///< Each frame's, if `peak` is 0.

    XCUDEV_INLINE void operator()(int x, int y, int frame) const
    {
        const float magnitude = src.magnitude(src.line(frame, 0, y), x);
        if (dst.depth == CV_32F)
            dst.as<float>()(x, y, frame) = magnitude;
        else
            dst.store(x, y, frame, fmaf(log2f(magnitude / (peak > 0 ? peak : peaks[frame])), levelsPerOctave, 255));
    }

    xcudev::Index3 size() const { return dst.size; }
};

/// Positions in a sector's image, for the pixels of a grid. They are nowhere outside the sector.
struct PolarMapping {
    /// `first + i * step`.
    struct Scale {
        double first, step;
    };

    Scale across, down;  ///< From a pixel to x and z, counted from the apex.
    Scale angles, radii; ///< From the source's columns and rows.
    int columns, rows;

    XCUDEV_INLINE const PolarMapping& around(int /*x*/, int /*y*/) const { return *this; }

    XCUDEV_RARE xcudev::Position operator()(int x, int y) const
    {
        const double side = across.first + x * across.step;
        const double depth = down.first + y * down.step;
        return {within(angles, atan2(side, depth), columns), within(radii, sqrt(side * side + depth * depth), rows)};
    }

private:
    /// A pixel on a beam, or on the sector's edge, stays there whichever way it was rounded.
    XCUDEV_INLINE static xcudev::Coordinate within(const Scale& scale, double value, int size)
    {
        constexpr double rounding = 1e-6;
        const double index = (value - scale.first) / scale.step;
        const double snapped = fabs(index - rint(index)) <= rounding ? rint(index) : index;
        return xcudev::locateFar(0, snapped >= 0 && snapped <= size - 1 ? snapped : HUGE_VAL, 0);
    }
};

struct ScanJob : WarpJob<PolarMapping> {};

/// Calls `warp(sampler, finish)` for each channel.
template <class Warp>
void dispatch(const ScanJob& job, const Warp& warp)
{
    visitDepth(job.src.depth(),
               [&](auto element) { dispatchChannels<decltype(element), xcudev::LinearFilter>(job, warp); });
}

void runOnCpu(const DemodulationJob& job);
void runOnCpu(const EnvelopeJob& job);
void runOnCpu(const ScanJob& job);
void runOnGpu(const DemodulationJob& job, cudaStream_t stream);
void runOnGpu(const EnvelopeJob& job, cudaStream_t stream);
void runOnGpu(const ScanJob& job, cudaStream_t stream);

} // namespace cv::xcuda
