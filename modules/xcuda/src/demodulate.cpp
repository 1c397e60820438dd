#include "echo_jobs.hpp"

#include <opencv2/core/check.hpp>

#include <complex>

namespace cv::xcuda {
namespace {

/// With this many periods of the cutoff on each side, Blackman's window is flat to 0.65 of it and stops from 1.35.
constexpr double periodsPerSide = 4;
constexpr int maxRadius = 4096;

/// A windowed sinc with a gain of 2, turned by the mixer. Frequencies are in turns per sample.
std::vector<Echo<2>> mixingTaps(double cutoff, double mixing)
{
    const int radius = cvCeil(periodsPerSide / cutoff);
    std::vector<double> weights;
    double total = 0;
    for (int k = -radius; k <= radius; ++k) {
        const double lobe = 2 * CV_PI * cutoff * k;
        const double edge = CV_PI * k / (radius + 1);
        weights.push_back((k == 0 ? 1 : std::sin(lobe) / lobe) *
                          (0.42 + 0.5 * std::cos(edge) + 0.08 * std::cos(2 * edge)));
        total += weights.back();
    }

    std::vector<Echo<2>> taps;
    for (int k = -radius; k <= radius; ++k) {
        const auto tap = 2 * weights[k + radius] / total * std::polar(1.0, -2 * CV_PI * mixing * k);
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
double checkedBandwidth(const Call& call, const EchoTiming& timing, double bandwidth, int decimation)
{
    // Mixing moves the band's mirror image to twice the frequency, from where sampling folds it back.
    const double toMirror = std::abs(std::remainder(2 * timing.mixingFrequency, timing.samplingRate));
    const double narrowest = 2 * periodsPerSide * timing.samplingRate / maxRadius;
    const double widest = std::min(toMirror, timing.samplingRate / decimation);
    if (toMirror < narrowest)
        call.reject("timing.mixingFrequency", toText(timing.mixingFrequency),
                    "away from every multiple of half the sampling rate, where the band folds onto itself");
    if (decimation < 1 || widest < narrowest)
        call.reject("decimation", std::to_string(decimation), format("from 1 to %g", timing.samplingRate / narrowest));
    if (bandwidth != 0 && !(bandwidth >= narrowest && bandwidth <= widest))
        call.reject(
            "bandwidth", toText(bandwidth) + " Hz",
            format("from %g to %g Hz at this rate, frequency and decimation, if it is given", narrowest, widest));
    return bandwidth == 0 ? widest : bandwidth;
}

} // namespace

void demodulate(const InputTensor& rf, const OutputTensor& iq, const EchoTiming& timing, double bandwidth,
                int decimation, StreamRef stream)
{
    Call call("xcuda::demodulate", stream);
    const Tensor source = recordingInput(call, rf, "rf");
    if (CV_MAT_CN(source.type) != 1)
        call.reject("rf", typeToString(source.type), "CV_16SC1 or CV_32FC1");
    checkTiming(call, timing);
    const double cutoff = checkedBandwidth(call, timing, bandwidth, decimation) / 2 / timing.samplingRate;
    const double mixing = timing.mixingFrequency / timing.samplingRate;
    const std::vector<Echo<2>> taps = rememberedTaps(cutoff, mixing);
    const auto radius = static_cast<int>(taps.size() / 2);

    const bool samplesInnermost = timing.layout == EchoLayout::SamplesInnermost;
    Shape shape = source.shape;
    int& samples = shape[shape.size() - (samplesInnermost ? 1 : 2)];
    samples = xcudev::ceilDiv(samples, decimation);
    const Tensor target = call.output(iq, shape, CV_32FC2, "iq");
    call.run(DemodulationJob{Traces::of(call.apartFrom(source, target), timing.layout),
                             Traces::of(target, timing.layout), samplesInnermost,
                             call.carry(taps.data(), taps.size() * sizeof(Echo<2>)), radius, decimation,
                             timing.mixingFrequency * timing.startTime, mixing});
}

} // namespace cv::xcuda
