#include "opencv2/xcuda/tone.hpp"
#include "opencv/destinations.hpp"
#include "tone/tone.hpp"

namespace cv::xcuda {

void brighten(const InputImages& src, const OutputImages& dst, const ChannelValues& amount, StreamRef stream)
{
    runOnImages("xcuda::brighten", src, dst, stream, [&](Call& call, const core::Images& images, Destination& results) {
        core::GainArguments arguments = call.gain(1, amount, -1);
        arguments.offsetName = "amount";
        core::applyGain(call.on, images, results, arguments, {});
    });
}

void brightnessContrast(const InputImages& src, const OutputImages& dst, const ChannelValues& gain,
                        const ChannelValues& offset, int ddepth, StreamRef stream)
{
    xcuda::brightnessContrast(src, dst, gain, offset, ddepth, noArray(), stream);
}

void brightnessContrast(const InputImages& src, const OutputImages& dst, const ChannelValues& gain,
                        const ChannelValues& offset, int ddepth, const InputImages& mask, StreamRef stream)
{
    runOnImages("xcuda::brightnessContrast", src, dst, stream,
                [&](Call& call, const core::Images& images, Destination& results) {
                    core::applyGain(call.on, images, results, call.gain(gain, offset, ddepth),
                                    call.optional(mask, "mask"));
                });
}

void LUT(const InputImages& src, const InputImages& table, const OutputImages& dst, StreamRef stream)
{
    runOnImages("xcuda::LUT", src, dst, stream, [&](Call& call, const core::Images& images, Destination& results) {
        bool onGpu = false;
        const core::Images tables = call.tables(table, "table", onGpu);
        core::lookUp(call.on, images, tables, onGpu, results);
    });
}

void gammaCorrect(const InputImages& src, const OutputImages& dst, double gamma, int ddepth, StreamRef stream)
{
    runOnImages("xcuda::gammaCorrect", src, dst, stream,
                [&](Call& call, const core::Images& images, Destination& results) {
                    core::gammaCorrect(call.on, images, results, gamma, depthIn(ddepth));
                });
}

void srgbToLinear(const InputImages& src, const OutputImages& dst, int ddepth, StreamRef stream)
{
    runOnImages("xcuda::srgbToLinear", src, dst, stream,
                [&](Call& call, const core::Images& images, Destination& results) {
                    core::srgbToLinear(call.on, images, results, depthIn(ddepth));
                });
}

void linearToSrgb(const InputImages& src, const OutputImages& dst, int ddepth, StreamRef stream)
{
    runOnImages("xcuda::linearToSrgb", src, dst, stream,
                [&](Call& call, const core::Images& images, Destination& results) {
                    core::linearToSrgb(call.on, images, results, depthIn(ddepth));
                });
}

void windowLevel(const InputImages& src, const OutputImages& dst, double center, double width, WindowFunction function,
                 StreamRef stream)
{
    runOnImages("xcuda::windowLevel", src, dst, stream,
                [&](Call& call, const core::Images& images, Destination& results) {
                    core::windowLevel(call.on, images, results, {center, width, function});
                });
}

void autoLevels(const InputImages& src, const OutputImages& dst, double lowPercent, double highPercent, int ddepth,
                StreamRef stream)
{
    runOnImages("xcuda::autoLevels", src, dst, stream,
                [&](Call& call, const core::Images& images, Destination& results) {
                    core::autoLevels(call.on, images, results, lowPercent, highPercent, depthIn(ddepth));
                });
}

} // namespace cv::xcuda
