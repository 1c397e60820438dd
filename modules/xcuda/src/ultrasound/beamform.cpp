#include "runtime/device_memory.hpp"
#include "runtime/texture_object.hpp"
#include "ultrasound/beam_job.hpp"

namespace cv::xcuda::core {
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
        requireSuccess(cudaMemcpyAsync(memory.back().get(), list.data(), bytes, cudaMemcpyHostToDevice, stream));
        requireSuccess(cudaStreamSynchronize(stream));
        return static_cast<const T*>(memory.back().get());
    }

    std::vector<std::shared_ptr<void>> memory;
    BeamGeometry geometry{};
};

Vector scaled(const Vector3& vector, double scale, const char* name)
{
    for (const double number : vector.items)
        finiteFloat(number, name);
    return {{float(vector[0] * scale), float(vector[1] * scale), float(vector[2] * scale), 0}};
}

Vector direction(const Vector3& vector, const char* name)
{
    const double length = std::hypot(vector[0], vector[1], vector[2]);
    if (length == 0)
        reject(name, "zero", "a direction");
    return scaled(vector, 1 / length, name);
}

Vector3 pointAt(const Image& points, int x, int y)
{
    return visitAmong<float, double>(points.depth(), [&](auto number) {
        const auto& point = points.view<const Array<decltype(number), 3>>()(x, y);
        return Vector3{{point[0], point[1], point[2]}};
    });
}

void checkParams(const BeamArguments& params)
{
    checkTiming(params.timing);
    requirePositive(params.soundSpeed, "soundSpeed");
    if (finiteFloat(params.fNumber, "fNumber") < 0)
        reject("fNumber", toText(params.fNumber), "0 or more");
    if (!(params.taper >= 0 && params.taper <= (params.fNumber > 0 ? 1 : 0)))
        reject("taper", toText(params.taper), "from 0 to 1, and 0 if fNumber is");
    if (params.elements.empty())
        reject("elements", "empty", "at least one position");
    if (!params.normals.empty() && params.normals.size() != params.elements.size())
        reject("normals", formatted("%zu long", params.normals.size()),
               formatted("empty or %zu long, as elements is", params.elements.size()));
    if (params.transmits.empty())
        reject("transmits", "empty", "at least one wave");
    const Tensor& points = params.points;
    if (points.empty() || points.dims() > 2 ||
        (points.type != PixelType{Depth::F32, 3} && points.type != PixelType{Depth::F64, 3}))
        reject("points",
               points.empty() ? "empty" : formatted("%s in %d dimensions", toText(points.type).c_str(), points.dims()),
               "an image or a list of CV_32FC3 or CV_64FC3");
    requireSize(points.image().size, 3, "points");
}

/// Each texture takes as many frames as the device's limit on its height allows. False if not even one fits.
bool beamformAsHalves(Execution& on, const BeamJob& whole)
{
    const Traces& recording = whole.recording;
    const int perTexel = framesPerTexel(recording.channels);
    const int64_t lines = int64_t{recording.transmits} * recording.elements;
    const auto groups = static_cast<int>(std::min<int64_t>(deviceAttribute(cudaDevAttrMaxTexture2DLinearHeight) / lines,
                                                           ceilDiv(recording.frames, perTexel)));
    if (groups == 0)
        return false;
    const Image texels = on.scratch({recording.samples, groups * int(lines)}, {Depth::F16, 4});
    if (!canBeTexture(texels))
        return false;

    const float* peaks = findPeaks(on, recording);
    for (int first = 0; first < recording.frames; first += groups * perTexel) {
        BeamJob job = whole;
        for (Traces* traces : {&job.recording, &job.image}) {
            traces->data = traces->line(first, 0, 0);
            traces->frames = std::min(groups * perTexel, recording.frames - first);
        }
        beamformThroughTexture(job, peaks + first, texels, on);
    }
    return true;
}

Traces asFloatLines(Execution& on, const Traces& traces)
{
    const size_t bytes = traces.channels * sizeof(float);
    const uintptr_t offsets =
        reinterpret_cast<uintptr_t>(traces.data) | traces.frameStep | traces.transmitStep | traces.elementStep;
    if (traces.depth == Depth::F32 && traces.sampleStep == bytes && offsets % bytes == 0)
        return traces;
    const Traces lines = Traces::of(on.scratchTensor({traces.frames, traces.transmits, traces.elements, traces.samples},
                                                     {Depth::F32, traces.channels}));
    on.run(RepackJob{traces, lines});
    return lines;
}

} // namespace

class Beamformer {
public:
    explicit Beamformer(const BeamArguments& params)
        : size_(params.points.image().size), layout_(params.timing.layout), halfTexture_(params.halfTexture)
    {
        const double rate = params.timing.samplingRate;
        const double samplesPerMetre = rate / params.soundSpeed;
        for (size_t i = 0; i < params.elements.size(); ++i)
            elements_.push_back(
                {scaled(params.elements[i], samplesPerMetre, "an element's position"),
                 direction(params.normals.empty() ? Vector3{{0, 0, 1}} : params.normals[i], "a normal")});
        for (const BeamArguments::Transmit& wave : params.transmits)
            waves_.push_back({wave.plane ? direction(wave.vector, "a plane wave's direction")
                                         : scaled(wave.vector, samplesPerMetre, "a source's position"),
                              finiteFloat(wave.delay * rate, "a transmit's delay"), wave.plane});
        const Image points = params.points.image();
        for (int y = 0; y < size_.height; ++y)
            for (int x = 0; x < size_.width; ++x)
                points_.push_back(scaled(pointAt(points, x, y), samplesPerMetre, "a point"));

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

    void apply(Execution& on, Tensor source, TensorResult& image)
    {
        requireRecording(source, "recording");
        const Shape given = source.shape;
        const bool hasFrames = source.dims() == 4 || (source.dims() == 3 && waves_.size() == 1);
        if (source.dims() == 3 && !hasFrames) {
            source.shape.insert(source.shape.begin(), 1);
            source.steps.insert(source.steps.begin(), source.steps[0] * given[0]);
        }
        const Traces traces = Traces::of(source, layout_);
        checkShape(traces, given);

        const Shape shape =
            hasFrames ? Shape{traces.frames, size_.height, size_.width} : Shape{size_.height, size_.width};
        const Tensor target = image.allocate(shape, {Depth::F32, traces.channels}, false);
        const auto lists = on.onGpu() ? listsOnDevice() : nullptr;
        BeamJob job{lists ? lists->geometry : onHost_, Traces::of(on.copyIfOverlapping(source, target), layout_),
                    Traces::of(target)};
        if (!lists || !halfTexture_ || !beamformAsHalves(on, job)) {
            job.recording = asFloatLines(on, job.recording);
            on.run(job);
        }
        if (lists)
            on.keepAlive(lists);
    }

private:
    void checkShape(const Traces& traces, const Shape& given) const
    {
        if (size_t(traces.transmits) != waves_.size() || size_t(traces.elements) != elements_.size())
            reject("recording", toText(given),
                   formatted(layout_ == EchoLayout::SamplesInnermost
                                 ? "[frames x] %zu transmits x %zu elements x samples, as planned"
                                 : "[frames x] %zu transmits x samples x %zu elements, as planned",
                             waves_.size(), elements_.size()));
        if (traces.samples < 2 || traces.samples > maxSamples)
            reject("recording", toText(given), formatted("from 2 to %d samples long", maxSamples));
        if (traces.channels == 2 && onHost_.turnsPerSample == 0)
            reject("timing.mixingFrequency", "0", "the frequency that the IQ was mixed down by");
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
    bool halfTexture_;
    std::vector<Element> elements_;
    std::vector<Wave> waves_;
    std::vector<Vector> points_;
    BeamGeometry onHost_{};
    std::mutex mutex_;
    std::map<unsigned long long, std::shared_ptr<DeviceLists>> inContexts_;
};

std::shared_ptr<Beamformer> planBeamformer(const BeamArguments& params)
{
    checkParams(params);
    return std::make_shared<Beamformer>(params);
}

void beamform(Execution& on, Beamformer& plan, const Tensor& recording, TensorResult& image)
{
    plan.apply(on, recording, image);
}

} // namespace cv::xcuda::core
