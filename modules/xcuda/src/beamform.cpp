#include "beam_job.hpp"
#include "device_memory.hpp"
#include "texture_object.hpp"

#include <opencv2/core/check.hpp>

namespace cv::xcuda {
namespace {

/// Positions in a line are floats, which beyond this no longer hold a fraction.
constexpr int maxSamples = 1 << 22;

/// A plan's lists on one GPU.
struct DeviceLists : Tracked {
    bool freeingWaits() const override { return true; }

    template <class T>
    const T* upload(const std::vector<T>& list)
    {
        cudaStream_t stream = sideStream();
        const size_t bytes = list.size() * sizeof(T);
        memory.push_back(allocateOnDevice(bytes));
        xcudev::checkCuda(cudaMemcpyAsync(memory.back().get(), list.data(), bytes, cudaMemcpyHostToDevice, stream));
        xcudev::checkCuda(cudaStreamSynchronize(stream));
        return static_cast<const T*>(memory.back().get());
    }

    std::vector<std::shared_ptr<void>> memory;
    BeamGeometry geometry{};
};

Vector scaled(const Call& call, const Vec3d& vector, double scale, const char* name)
{
    for (const double number : vector.val)
        call.finiteFloat(number, name);
    return {{float(vector[0] * scale), float(vector[1] * scale), float(vector[2] * scale), 0}};
}

Vector direction(const Call& call, const Vec3d& vector, const char* name)
{
    if (norm(vector) == 0)
        call.reject(name, "zero", "a direction");
    return scaled(call, vector, 1 / norm(vector), name);
}

void checkParams(const Call& call, const DelayAndSum::Params& params)
{
    using Storage = DelayAndSum::Storage;
    checkTiming(call, params.timing);
    call.requireOneOf(params.storage, {Storage::Float, Storage::HalfTexture}, "storage", "Float or HalfTexture");
    call.requirePositive(params.soundSpeed, "soundSpeed");
    if (call.finiteFloat(params.fNumber, "fNumber") < 0)
        call.reject("fNumber", toText(params.fNumber), "0 or more");
    if (!(params.taper >= 0 && params.taper <= (params.fNumber > 0 ? 1 : 0)))
        call.reject("taper", toText(params.taper), "from 0 to 1, and 0 if fNumber is");
    if (params.elements.empty())
        call.reject("elements", "empty", "at least one position");
    if (!params.normals.empty() && params.normals.size() != params.elements.size())
        call.reject("normals", format("%zu long", params.normals.size()),
                    format("empty or %zu long, as elements is", params.elements.size()));
    if (params.transmits.empty())
        call.reject("transmits", "empty", "at least one wave");
    const Mat& points = params.points;
    if (points.empty() || points.dims > 2 || (points.type() != CV_32FC3 && points.type() != CV_64FC3))
        call.reject("points",
                    points.empty() ? "empty"
                                   : format("%s in %d dimensions", typeToString(points.type()).c_str(), points.dims),
                    "an image or a list of CV_32FC3 or CV_64FC3");
    call.requireSize(points.size(), 3, "points");
}

/// Each texture takes as many frames as the device's limit on its height allows. False if not even one fits.
bool beamformAsHalves(Call& call, const BeamJob& whole)
{
    const Traces& recording = whole.recording;
    const int perTexel = framesPerTexel(recording.channels);
    const int64_t lines = int64_t{recording.transmits} * recording.elements;
    const auto groups = static_cast<int>(std::min<int64_t>(deviceAttribute(cudaDevAttrMaxTexture2DLinearHeight) / lines,
                                                           xcudev::ceilDiv(recording.frames, perTexel)));
    if (groups == 0)
        return false;
    const Image texels = call.scratch(Size(recording.samples, groups * int(lines)), CV_16FC4);
    if (!canBeTexture(texels))
        return false;

    const float* peaks = findPeaks(call, recording);
    for (int first = 0; first < recording.frames; first += groups * perTexel) {
        BeamJob job = whole;
        for (Traces* traces : {&job.recording, &job.image}) {
            traces->data = traces->line(first, 0, 0);
            traces->frames = std::min(groups * perTexel, recording.frames - first);
        }
        beamformThroughTexture(job, peaks + first, texels, call.stream());
    }
    return true;
}

Traces asFloatLines(Call& call, const Traces& traces)
{
    const size_t bytes = traces.channels * sizeof(float);
    const uintptr_t offsets =
        reinterpret_cast<uintptr_t>(traces.data) | traces.frameStep | traces.transmitStep | traces.elementStep;
    if (traces.depth == CV_32F && traces.sampleStep == bytes && offsets % bytes == 0)
        return traces;
    const Traces lines = Traces::of(call.scratchTensor(
        {traces.frames, traces.transmits, traces.elements, traces.samples}, CV_32FC(traces.channels)));
    call.queue(RepackJob{traces, lines});
    return lines;
}

} // namespace

class DelayAndSum::Plan {
public:
    Plan(const Call& call, const Params& params)
        : size_(params.points.size()), layout_(params.timing.layout), storage_(params.storage)
    {
        const double rate = params.timing.samplingRate;
        const double samplesPerMetre = rate / params.soundSpeed;
        for (size_t i = 0; i < params.elements.size(); ++i)
            elements_.push_back(
                {scaled(call, params.elements[i], samplesPerMetre, "an element's position"),
                 direction(call, params.normals.empty() ? Vec3d(0, 0, 1) : params.normals[i], "a normal")});
        for (const Transmit& wave : params.transmits)
            waves_.push_back({wave.plane ? direction(call, wave.vector, "a plane wave's direction")
                                         : scaled(call, wave.vector, samplesPerMetre, "a source's position"),
                              call.finiteFloat(wave.delay * rate, "a transmit's delay"), wave.plane});
        for (const Vec3d& point : Mat_<Vec3d>(params.points))
            points_.push_back(scaled(call, point, samplesPerMetre, "a point"));

        const double edgeAngle = std::atan2(0.5, params.fNumber);
        onHost_ = {elements_.data(),
                   waves_.data(),
                   points_.data(),
                   float(params.timing.startTime * rate),
                   float(params.timing.mixingFrequency / rate),
                   params.fNumber > 0 ? float(std::cos(edgeAngle)) : -2,
                   float(std::tan(edgeAngle)),
                   float(params.taper)};
    }

    void apply(Call& call, const InputTensor& recording, const OutputTensor& image)
    {
        Tensor source = recordingInput(call, recording, "recording");
        const Shape given = source.shape;
        const bool hasFrames = source.dims() == 4 || (source.dims() == 3 && waves_.size() == 1);
        if (source.dims() == 3 && !hasFrames) {
            source.shape.insert(source.shape.begin(), 1);
            source.steps.insert(source.steps.begin(), source.steps[0] * given[0]);
        }
        const Traces traces = Traces::of(source, layout_);
        checkShape(call, traces, given);

        const Shape shape =
            hasFrames ? Shape{traces.frames, size_.height, size_.width} : Shape{size_.height, size_.width};
        const Tensor target = call.output(image, shape, CV_32FC(traces.channels), "image");
        const auto lists = call.onGpu() ? listsOnDevice() : nullptr;
        BeamJob job{lists ? lists->geometry : onHost_, Traces::of(call.apartFrom(source, target), layout_),
                    Traces::of(target)};
        if (!lists || storage_ == Storage::Float || !beamformAsHalves(call, job)) {
            job.recording = asFloatLines(call, job.recording);
            call.queue(job);
        }
        if (lists && call.stream() != nullptr)
            lists->usedOn(call.stream());
        call.finish();
    }

private:
    void checkShape(const Call& call, const Traces& traces, const Shape& given) const
    {
        if (size_t(traces.transmits) != waves_.size() || size_t(traces.elements) != elements_.size())
            call.reject("recording", toText(given),
                        format(layout_ == EchoLayout::SamplesInnermost
                                   ? "[frames x] %zu transmits x %zu elements x samples, as planned"
                                   : "[frames x] %zu transmits x samples x %zu elements, as planned",
                               waves_.size(), elements_.size()));
        if (traces.samples < 2 || traces.samples > maxSamples)
            call.reject("recording", toText(given), format("from 2 to %d samples long", maxSamples));
        if (traces.channels == 2 && onHost_.turnsPerSample == 0)
            call.reject("timing.mixingFrequency", "0", "the frequency that the IQ was mixed down by");
    }

    std::shared_ptr<DeviceLists> listsOnDevice()
    {
        const std::lock_guard lock(mutex_);
        std::shared_ptr<DeviceLists>& lists = inContexts_[GpuContext::current().id];
        if (!lists) {
            sweepRetired();
            auto made = std::make_unique<DeviceLists>();
            made->geometry = onHost_;
            made->geometry.elements = made->upload(elements_);
            made->geometry.waves = made->upload(waves_);
            made->geometry.points = made->upload(points_);
            lists = track(std::move(made));
        }
        return lists;
    }

    Size size_;
    EchoLayout layout_;
    Storage storage_;
    std::vector<Element> elements_;
    std::vector<Wave> waves_;
    std::vector<Vector> points_;
    BeamGeometry onHost_{};
    std::mutex mutex_;
    std::map<unsigned long long, std::shared_ptr<DeviceLists>> inContexts_;
};

DelayAndSum::DelayAndSum(const Params& params)
{
    const Call call("xcuda::DelayAndSum", {});
    checkParams(call, params);
    plan_ = std::make_shared<Plan>(call, params);
}

void DelayAndSum::apply(const InputTensor& recording, const OutputTensor& image, StreamRef stream) const
{
    Call call("xcuda::DelayAndSum::apply", stream);
    if (!plan_)
        call.reject("the beamformer", "moved from", "one with a plan");
    plan_->apply(call, recording, image);
}

} // namespace cv::xcuda
