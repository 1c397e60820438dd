#include "ultrasound/traces.hpp"

namespace cv::xcuda::core {

void requireRecording(const Tensor& tensor, const char* name)
{
    requireDims(tensor, 2, 4, name);
    if ((tensor.depth() != Depth::S16 && tensor.depth() != Depth::F32) || tensor.type.channels > 2)
        reject(name, toText(tensor.type), "CV_16S or CV_32F, with one channel for RF or two for IQ");
    if (int64_t{tensor.side(2)} * tensor.side(3) > maxSide)
        reject(name, toText(tensor.shape), formatted("of at most %d transmits in all", maxSide));
}

void checkTiming(const EchoTiming& timing)
{
    requirePositive(timing.samplingRate, "timing.samplingRate");
    finiteFloat(timing.startTime, "timing.startTime");
    if (finiteFloat(timing.mixingFrequency, "timing.mixingFrequency") < 0)
        reject("timing.mixingFrequency", toText(timing.mixingFrequency), "0 or more");
    requireOneOf(timing.layout, {EchoLayout::SamplesInnermost, EchoLayout::ElementsInnermost}, "timing.layout",
                 "SamplesInnermost or ElementsInnermost");
}

const float* findPeaks(Execution& on, const Traces& traces)
{
    const Image peaks = on.scratch({traces.frames, 1}, {Depth::F32});
    on.clear(peaks);
    on.run(PeakJob{traces, reinterpret_cast<float*>(peaks.data)});
    return reinterpret_cast<float*>(peaks.data);
}

} // namespace cv::xcuda::core
