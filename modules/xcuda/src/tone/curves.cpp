#include "pointwise/curve_job.hpp"
#include "pointwise/lookup_job.hpp"
#include "tone/pixel_pairs.hpp"
#include "tone/tone.hpp"

#include <array>

namespace cv::xcuda::core {

namespace {

template <class Curve>
void applyCurve(Execution& on, const PixelPairs& pairs, const Curve& curve)
{
    const Batch& src = pairs.src;
    const bool byTable = on.onGpu()
                             ? planCurve(src.depth(), src.totalPixels() * src.channels(), on.device()) == Kernel::Table
                             : src.depth() == Depth::U8;
    if (!byTable)
        return on.run(CurveJob<Curve>{pairs, curve});

    constexpr int entries = 256;
    const int channels = hasAlpha(src.type()) ? 4 : 1;
    std::array<uint8_t, size_t{4} * entries> ramp{};
    std::array<float, ramp.size()> room{};
    for (int i = 0; i < entries * channels; ++i)
        ramp[i] = static_cast<uint8_t>(i / channels);
    Image table{reinterpret_cast<uint8_t*>(room.data()), 0, {entries, 1}, {pairs.dst.depth(), channels}};
    Execution onHost(nullptr, on.parallelFor);
    onHost.run(CurveJob<Curve>{
        {onHost.batch(Image{ramp.data(), 0, table.size, {Depth::U8, channels}}), onHost.batch(table)}, curve});
    table.data = const_cast<uint8_t*>(on.constants(table.data, table.rowBytes()));
    on.run(LookupJob{pairs, on.batch(table).items, channels});
}

void applyPower(Execution& on, const Images& src, ImageResults& dst, int ddepth, PowerCurve curve)
{
    const Depth depth = checkDepths(src.depth(), ddepth);
    curve.inputScale = static_cast<float>(fullScale(src.depth()));
    curve.outputScale = static_cast<float>(fullScale(depth));
    applyCurve(on, allocatePairs(on, src, dst, depth), curve);
}

} // namespace

void gammaCorrect(Execution& on, const Images& src, ImageResults& dst, double gamma, int ddepth)
{
    if (!(gamma >= 0.01 && gamma <= 100))
        reject("gamma", toText(gamma), "from 0.01 to 100");
    PowerCurve curve;
    curve.exponent = static_cast<float>(gamma);
    applyPower(on, src, dst, ddepth, curve);
}

void srgbToLinear(Execution& on, const Images& src, ImageResults& dst, int ddepth)
{
    PowerCurve curve;
    curve.toeEnd = 0.04045F;
    curve.toeSlope = static_cast<float>(1 / 12.92);
    curve.baseScale = static_cast<float>(1 / 1.055);
    curve.baseOffset = 1 - curve.baseScale; // 0.055 / 1.055, rounded so that white stays white.
    curve.exponent = 2.4F;
    applyPower(on, src, dst, ddepth, curve);
}

void linearToSrgb(Execution& on, const Images& src, ImageResults& dst, int ddepth)
{
    PowerCurve curve;
    curve.toeEnd = 0.0031308F;
    curve.toeSlope = 12.92F;
    curve.exponent = static_cast<float>(1 / 2.4);
    curve.resultScale = 1.055F;
    curve.resultOffset = 1 - curve.resultScale;
    applyPower(on, src, dst, ddepth, curve);
}

WindowCurve windowCurve(const Window& window)
{
    const auto [center, width, function] = window;
    requireOneOf(function, {WindowFunction::Linear, WindowFunction::LinearExact, WindowFunction::Sigmoid}, "function",
                 "Linear, LinearExact or Sigmoid");
    const bool linear = function == WindowFunction::Linear;
    finiteFloat(center, "center");
    if (finiteFloat(width, "width") < FLT_MIN || (linear && width < 1))
        reject("width", toText(width), linear ? "1 or more, or the function must be LinearExact" : "above 0");

    const double centre = linear ? center - 0.5 : center;
    const auto centreHigh = static_cast<float>(centre);
    return {centreHigh, static_cast<float>(centre - centreHigh), 1 / static_cast<float>(linear ? width - 1 : width),
            function == WindowFunction::Sigmoid};
}

void windowLevel(Execution& on, const Images& src, ImageResults& dst, const Window& window)
{
    requireArithmeticDepth(src.depth(), "src's depth");
    const WindowCurve curve = windowCurve(window);
    applyCurve(on, allocatePairs(on, src, dst, Depth::U8), curve);
}

} // namespace cv::xcuda::core
