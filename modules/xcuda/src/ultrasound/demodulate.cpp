#include "ultrasound/echo_jobs.hpp"

#include <array>
#include <complex>

namespace cv::xcuda::core {
namespace {

/// With this many periods of the cutoff on each side, Blackman's window is flat to 0.65 of it and stops from 1.35.
constexpr double periodsPerSide = 4;
constexpr int maxRadius = 4096;

/// A windowed sinc with a gain of 2, turned by the mixer. Frequencies are in turns per sample.
std::vector<Echo<2>> mixingTaps(double cutoff, double mixing)
{
    const int radius = ceilToInt(periodsPerSide / cutoff);
    std::vector<double> weights;
    double total = 0;
    for (int k = -radius; k <= radius; ++k) {
        const double lobe = 2 * pi * cutoff * k;
        const double edge = pi * k / (radius + 1);
        weights.push_back((k == 0 ? 1 : std::sin(lobe) / lobe) *
                          (0.42 + 0.5 * std::cos(edge) + 0.08 * std::cos(2 * edge)));
        total += weights.back();
    }

    std::vector<Echo<2>> taps;
    for (int k = -radius; k <= radius; ++k) {
        const auto tap = 2 * weights[k + radius] / total * std::polar(1.0, -2 * pi * mixing * k);
        taps.push_back({{float(tap.real()), float(tap.imag())}});
    }
    return taps;
}

/// A stream of frames has one timing, and the taps cost the host as much as a launch. What is remembered has no
/// destructor, as a call may come from that of a static or thread-local object.
std::vector<Echo<2>> rememberedTaps(double cutoff, double mixing)
{
    struct Remembered {
        double cutoff, mixing;
        size_t count;
        std::array<Echo<2>, 512> taps;
    };
    thread_local Remembered last{};
    if (last.cutoff == cutoff && last.mixing == mixing)
        return {last.taps.begin(), last.taps.begin() + last.count};

    std::vector<Echo<2>> taps = mixingTaps(cutoff, mixing);
    if (taps.size() <= last.taps.size()) {
        last = {cutoff, mixing, taps.size(), {}};
        std::copy(taps.begin(), taps.end(), last.taps.begin());
    }
    return taps;
}

/// The width of the band, in hertz.
double checkedBandwidth(const EchoTiming& timing, double bandwidth, int decimation)
{
    // Mixing moves the band's mirror image to twice the frequency, from where sampling folds it back.
    const double toMirror = std::abs(std::remainder(2 * timing.mixingFrequency, timing.samplingRate));
    const double narrowest = 2 * periodsPerSide * timing.samplingRate / maxRadius;
    const double widest = std::min(toMirror, timing.samplingRate / decimation);
    if (toMirror < narrowest)
        reject("timing.mixingFrequency", toText(timing.mixingFrequency),
               "away from every multiple of half the sampling rate, where the band folds onto itself");
    if (decimation < 1 || widest < narrowest)
        reject("decimation", std::to_string(decimation), formatted("from 1 to %g", timing.samplingRate / narrowest));
    if (bandwidth != 0 && !(bandwidth >= narrowest && bandwidth <= widest))
        reject("bandwidth", toText(bandwidth) + " Hz",
               formatted("from %g to %g Hz at this rate, frequency and decimation, if it is given", narrowest, widest));
    return bandwidth == 0 ? widest : bandwidth;
}

} // namespace

void demodulate(Execution& on, const Tensor& rf, TensorResult& iq, const EchoTiming& timing, double bandwidth,
                int decimation)
{
    requireRecording(rf, "rf");
    if (rf.type.channels != 1)
        reject("rf", toText(rf.type), "CV_16SC1 or CV_32FC1");
    checkTiming(timing);
    const double cutoff = checkedBandwidth(timing, bandwidth, decimation) / 2 / timing.samplingRate;
    const double mixing = timing.mixingFrequency / timing.samplingRate;
    const std::vector<Echo<2>> taps = rememberedTaps(cutoff, mixing);
    const auto radius = static_cast<int>(taps.size() / 2);

    const bool samplesInnermost = timing.layout == EchoLayout::SamplesInnermost;
    Shape shape = rf.shape;
    int& samples = shape[shape.size() - (samplesInnermost ? 1 : 2)];
    samples = ceilDiv(samples, decimation);
    const Tensor target = iq.allocate(shape, {Depth::F32, 2}, false);
    on.run(DemodulationJob{Traces::of(on.copyIfOverlapping(rf, target), timing.layout),
                           Traces::of(target, timing.layout), samplesInnermost,
                           on.asKernelArgument(taps.data(), taps.size() * sizeof(Echo<2>)), radius, decimation,
                           timing.mixingFrequency * timing.startTime, mixing});
}

} // namespace cv::xcuda::core
