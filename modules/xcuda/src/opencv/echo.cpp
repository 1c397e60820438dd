#include "opencv2/xcuda/echo.hpp"
#include "opencv/destinations.hpp"
#include "ultrasound/ultrasound.hpp"

namespace cv::xcuda {

namespace {

core::BeamArguments argumentsOf(const DelayAndSum::Params& params)
{
    using Storage = DelayAndSum::Storage;
    core::requireOneOf(params.storage, {Storage::Float, Storage::HalfTexture}, "storage", "Float or HalfTexture");
    core::BeamArguments arguments{{},
                                  {},
                                  {},
                                  tensorOf(params.points),
                                  params.timing,
                                  params.soundSpeed,
                                  params.fNumber,
                                  params.taper,
                                  params.storage == Storage::HalfTexture};
    for (const Vec3d& element : params.elements)
        arguments.elements.push_back(toCore(element));
    for (const Vec3d& normal : params.normals)
        arguments.normals.push_back(toCore(normal));
    for (const Transmit& wave : params.transmits)
        arguments.transmits.push_back({wave.plane, toCore(wave.vector), wave.delay});
    return arguments;
}

core::GridArguments argumentsOf(const ImageGrid& grid)
{
    return {toCore(grid.size), grid.left, grid.right, grid.top, grid.bottom};
}

core::SectorArguments argumentsOf(const Sector& sector)
{
    return {sector.firstAngle, sector.lastAngle, sector.firstRadius, sector.lastRadius, sector.apexX, sector.apexZ};
}

template <class... Arguments>
Mat pointsOf(const char* function, const Arguments&... arguments)
{
    Mat points;
    Call::run(function, {}, [&](Call& call) {
        Destination result(call, points);
        core::pointsOf(arguments..., result);
    });
    return points;
}

} // namespace

Mat ImageGrid::points() const
{
    return pointsOf("xcuda::ImageGrid::points", argumentsOf(*this));
}

Mat Sector::points(Size size) const
{
    return pointsOf("xcuda::Sector::points", argumentsOf(*this), toCore(size));
}

DelayAndSum::DelayAndSum(const Params& params)
    : plan_(Call::checking("xcuda::DelayAndSum", [&] { return core::planBeamformer(argumentsOf(params)); }))
{
}

void DelayAndSum::apply(const InputTensor& recording, const OutputTensor& image, StreamRef stream) const
{
    Call::run("xcuda::DelayAndSum::apply", stream, [&](Call& call) {
        if (!plan_)
            core::reject("the beamformer", "moved from", "one with a plan");
        TensorDestination result(call, image, "image");
        core::beamform(call.on, *plan_, call.tensor(recording, "recording"), result);
    });
}

void demodulate(const InputTensor& rf, const OutputTensor& iq, const EchoTiming& timing, double bandwidth,
                int decimation, StreamRef stream)
{
    Call::run("xcuda::demodulate", stream, [&](Call& call) {
        TensorDestination result(call, iq, "iq");
        core::demodulate(call.on, call.tensor(rf, "rf"), result, timing, bandwidth, decimation);
    });
}

void envelope(const InputTensor& iq, const OutputTensor& dst, StreamRef stream)
{
    Call::run("xcuda::envelope", stream, [&](Call& call) {
        TensorDestination result(call, dst, "dst");
        core::envelope(call.on, call.tensor(iq, "iq"), result);
    });
}

void logCompress(const InputTensor& src, const OutputTensor& dst, double dynamicRange, double peak, StreamRef stream)
{
    Call::run("xcuda::logCompress", stream, [&](Call& call) {
        TensorDestination result(call, dst, "dst");
        core::logCompress(call.on, call.tensor(src, "src"), result, dynamicRange, peak);
    });
}

void scanConvert(const InputImages& src, const OutputImages& dst, const Sector& sector, const ImageGrid& grid,
                 ChannelScalar borderValue, StreamRef stream)
{
    runOnImages(
        "xcuda::scanConvert", src, dst, stream, [&](Call& call, const core::Images& images, Destination& results) {
            core::scanConvert(call.on, images, results, argumentsOf(sector), argumentsOf(grid), toCore(borderValue));
        });
}

} // namespace cv::xcuda
