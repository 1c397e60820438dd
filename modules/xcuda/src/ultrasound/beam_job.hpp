#pragma once

#include "opencv2/xcudev/sample/filter.hpp"
#include "ultrasound/traces.hpp"

// Delay-and-sum: the mapping is a time of flight, and the sampler reads a line of samples there.

namespace cv::xcuda::core {

/// Lengths are in samples, so a distance is a delay. A fourth number lets one instruction load it.
using Vector = Pixel<float, 4>;

struct Element {
    Vector position, normal;
};

struct Wave {
    Vector vector;
    float delay;
    bool plane;
};

XCUDEV_INLINE float dot(const Vector& a, const Vector& b)
{
    return fmaf(a[2], b[2], fmaf(a[1], b[1], a[0] * b[0]));
}

XCUDEV_INLINE Vector between(const Vector& from, const Vector& to)
{
    return {{to[0] - from[0], to[1] - from[1], to[2] - from[2], 0}};
}

/// On the GPU it is good to an ulp, in one instruction and with no branch.
XCUDEV_INLINE float squareRoot(float value)
{
#ifdef __CUDA_ARCH__
    asm("sqrt.approx.ftz.f32 %0, %0;" : "+f"(value));
    return value;
#else
    return std::sqrt(value);
#endif
}

struct BeamGeometry {
    const Element* elements;
    const Wave* waves;
    const Vector* points;
    float firstSample;    ///< The time of sample 0.
    float turnsPerSample; ///< Of the mixer.
    float edgeCosine;     ///< Of the angle from an element's axis to the aperture's edge. -2 for no edge.
    float sidePerDepth;   ///< At that edge.
    float taper;

    XCUDEV_INLINE static float arrival(const Wave& wave, const Vector& point)
    {
        const Vector way = between(wave.vector, point);
        return wave.delay + (wave.plane ? dot(wave.vector, point) : sqrtf(dot(way, way)));
    }

    XCUDEV_INLINE bool inAperture(float depth, float squared) const
    {
        return depth * fabsf(depth) >= squared * (edgeCosine * fabsf(edgeCosine));
    }

    XCUDEV_INLINE float window(int element, const Vector& point) const
    {
        const Vector normal = elements[element].normal;
        const Vector way = between(elements[element].position, point);
        const float depth = dot(way, normal);
        const Vector side = between({{normal[0] * depth, normal[1] * depth, normal[2] * depth, 0}}, way);
        const float towardsEdge = depth > 0 ? squareRoot(dot(side, side)) / (depth * sidePerDepth) : 0;
        return fmaf(0.5F, phasor(fmaxf(towardsEdge - (1 - taper), 0) / (2 * taper))[0], 0.5F);
    }
};

/// Reads float samples that lie side by side, with the exact linear filter.
template <int N>
struct LineSampler {
    static constexpr int channels = N;

    Traces traces;

    /// A last group that would be short starts early instead, so that no read needs a test.
    XCUDEV_INLINE int startOfGroup(int wanted, int frames) const { return lesser(wanted, traces.frames - frames); }

    template <int Frames>
    XCUDEV_INLINE Array<Echo<N>, Frames> read(int firstFrame, int transmit, int element, float sample) const
    {
        const auto taps = LinearFilter::at(locateNear(0, sample));
        const uint8_t* address = traces.line(firstFrame, transmit, element) + unsigned(taps.first) * sizeof(Echo<N>);
        Array<Echo<N>, Frames> values{};
        XCUDEV_UNROLL
        for (int f = 0; f < Frames; ++f, address += traces.frameStep) {
            XCUDEV_UNROLL
            for (int i = 0; i < 2; ++i)
                addTap<float>(i, values[f], taps.weights[i], Echo<N>(reinterpret_cast<const Echo<N>*>(address)[i]));
        }
        return values;
    }

    XCUDEV_INLINE float unit(int /*frame*/) const { return 1; }
};

struct BeamJob {
    /// A point's elements are summed in this many parts, in turn, so that a small image still fills a GPU.
    static constexpr int parts = 4;

    BeamGeometry geometry;
    Traces recording;
    Traces image; ///< Its lines are rows.

    /// One part of a point's sum, for several frames, which share the work of finding each delay.
    template <int Frames, int InFlight, class Sampler>
    XCUDEV_INLINE auto sumPart(const Sampler& sampler, int x, int y, int firstFrame, int part) const
    {
        const Vector point = geometry.points[size_t{unsigned(y)} * unsigned(image.samples) + unsigned(x)];
        // A test for each element would keep their loads from being in flight together.
        return geometry.taper > 0 ? sumWith<true, Frames, InFlight>(sampler, point, firstFrame, part)
                                  : sumWith<false, Frames, InFlight>(sampler, point, firstFrame, part);
    }

    template <int N>
    XCUDEV_INLINE void store(int x, int y, int frame, const Array<Echo<N>, parts>& sums, float unit) const
    {
        Echo<N> total;
        XCUDEV_UNROLL
        for (int c = 0; c < N; ++c)
            total[c] = ((sums[0][c] + sums[1][c]) + (sums[2][c] + sums[3][c])) * unit;
        image.write(image.line(frame, 0, y), x, total);
    }

private:
    template <bool Tapered, int Frames, int InFlight, class Sampler>
    XCUDEV_INLINE Array<Echo<Sampler::channels>, Frames> sumWith(const Sampler& sampler, const Vector& point,
                                                                 int firstFrame, int part) const
    {
        Array<Echo<Sampler::channels>, Frames> sums{};
        for (int transmit = 0; transmit < recording.transmits; ++transmit) {
            const float there = BeamGeometry::arrival(geometry.waves[transmit], point);
            XCUDEV_NO_UNROLL
            for (int element = part; element < recording.elements; element += InFlight * parts)
                addElements<Tapered, InFlight>(sums, sampler, point, there, firstFrame, transmit, element);
        }
        return sums;
    }

    /// With no branch between several elements, their loads are in flight together.
    template <bool Tapered, int InFlight, class Sampler, int N, int Frames>
    XCUDEV_INLINE void addElements(Array<Echo<N>, Frames>& sums, const Sampler& sampler, const Vector& point,
                                   float there, int firstFrame, int transmit, int firstElement) const
    {
        const auto elementAt = [&](int i) { return lesser(firstElement + i * parts, recording.elements - 1); };
        Array<float, InFlight> squares;
        Array<bool, InFlight> counts;
        bool any = false;
        XCUDEV_UNROLL
        for (int i = 0; i < InFlight; ++i) {
            const Element element = geometry.elements[elementAt(i)];
            const Vector way = between(element.position, point);
            squares[i] = dot(way, way);
            counts[i] = geometry.inAperture(dot(way, element.normal), squares[i]) &
                        (firstElement + i * parts < recording.elements);
            any |= counts[i];
        }
        if (!any)
            return;

        Array<float, InFlight> times;
        Array<Array<Echo<N>, Frames>, InFlight> values;
        XCUDEV_UNROLL
        for (int i = 0; i < InFlight; ++i) {
            times[i] = there + squareRoot(squares[i]);
            const float sample = times[i] - geometry.firstSample;
            counts[i] &= (sample >= 0) & (sample <= static_cast<float>(recording.samples - 2));
            values[i] = sampler.template read<Frames>(firstFrame, transmit, elementAt(i), counts[i] ? sample : 0);
        }
        XCUDEV_UNROLL
        for (int i = 0; i < InFlight; ++i) {
            const float window = Tapered ? geometry.window(elementAt(i), point) : 1;
            const Echo<N> weight = weightOf<N>(times[i], window);
            XCUDEV_UNROLL
            for (int f = 0; f < Frames; ++f)
                if (counts[i] && window != 0)
                    addProduct(sums[f], values[i][f], weight);
        }
    }

    template <int N>
    XCUDEV_INLINE Echo<N> weightOf(float time, float window) const
    {
        if constexpr (N == 1) {
            return {{window}};
        } else {
            const Echo<2> turn = phasor(time * geometry.turnsPerSample);
            return {{turn[0] * window, turn[1] * window}};
        }
    }
};

/// Rewrites a recording as floats with its samples side by side.
struct RepackJob {
    Traces src, dst;

    XCUDEV_INLINE void operator()(int sample, int element, int shot) const
    {
        const uint8_t* from = src.lineOfShot(shot, element);
        uint8_t* to = dst.lineOfShot(shot, element);
        if (src.channels == 1)
            dst.write<1>(to, sample, {{src.read(from, sample)}});
        else
            dst.write<2>(to, sample, {{src.read(from, sample), src.read(from, sample, 1)}});
    }

    Index3 size() const { return {{src.samples, src.elements, src.shots()}}; }
};

void runOnCpu(const BeamJob& job, Execution& on);
void runOnCpu(const RepackJob& job, Execution& on);
void runOnGpu(const BeamJob& job, Execution& on);
void runOnGpu(const RepackJob& job, Execution& on);

/// A texel holds one sample of so many frames, as four half floats.
XCUDEV_INLINE constexpr int framesPerTexel(int channels)
{
    return 4 / channels;
}

/// Packs the recording into `texels`, which has a row for each line of each group of frames, and beamforms through it.
void beamformThroughTexture(const BeamJob& job, const float* peaks, const Image& texels, Execution& on);

} // namespace cv::xcuda::core
