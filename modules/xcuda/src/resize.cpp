#include "call.hpp"
#include "opencv2/xcuda/resample.hpp"
#include "span_job.hpp"
#include "tap_job.hpp"
#include "warp_job.hpp"

namespace cv::xcuda {

Interpolation parseInterpolation(const Call& call, int flags)
{
    const Interpolation parsed{flags & ~(INTER_HARDWARE | INTER_ANTIALIAS), (flags & INTER_HARDWARE) != 0,
                               (flags & INTER_ANTIALIAS) != 0};
    const auto reject = [&](const char* accepted) { call.reject("interpolation", std::to_string(flags), accepted); };
    if (parsed.filter < INTER_NEAREST || parsed.filter > INTER_NEAREST_EXACT)
        reject("INTER_NEAREST, INTER_NEAREST_EXACT, INTER_LINEAR, INTER_LINEAR_EXACT, INTER_CUBIC, INTER_AREA or "
               "INTER_LANCZOS4");
    if (parsed.hardware && (parsed.antialias || (parsed.filter != INTER_LINEAR && parsed.filter != INTER_NEAREST)))
        reject("INTER_LINEAR or INTER_NEAREST, and nothing more, with INTER_HARDWARE");
    if (parsed.antialias && parsed.filter != INTER_LINEAR && parsed.filter != INTER_CUBIC)
        reject("INTER_LINEAR or INTER_CUBIC with INTER_ANTIALIAS");
    return parsed;
}

namespace {

ResizeAxis axisByFactor(const Call& call, int size, double factor, const char* name)
{
    const double scaled = std::nearbyint(size * factor);
    if (!(scaled >= 1 && scaled <= Call::maxSide))
        call.reject(
            name, toText(factor),
            format("a factor that takes %d pixels to between 1 and %d, as dsize is empty", size, Call::maxSide));
    return ResizeAxis::byFactor(size, static_cast<int>(scaled), factor);
}

ResizeImages prepare(Call& call, const Image& src, OutputArray dstArray, const ResizeAxis& x, const ResizeAxis& y)
{
    const Image dst = call.output(dstArray, {x.dstSize, y.dstSize}, src.type);
    return {call.apartFrom(src, dst), dst, x, y};
}

WarpJob<xcudev::MatrixMapping> hardwareJob(const ResizeImages& images)
{
    const xcudev::Homography<double> matrix{
        {images.x.step, 0, images.x.centre(0)}, {0, images.y.step, images.y.centre(0)}, {0, 0, 1}};
    return {images.src, images.dst, {INTER_LINEAR, true, BORDER_REPLICATE, {}}, {matrix, {}}};
}

void queueResize(const Call& call, const ResizeImages& images, const Interpolation& interpolation)
{
    if (images.src.size == images.dst.size)
        return call.copy(images.src, images.dst);
    if (interpolation.hardware && interpolation.filter == INTER_LINEAR && call.onGpu() && canBeTexture(images.src) &&
        hasPackedPixels(images.src, images.dst))
        return call.queue(hardwareJob(images));

    const auto plan = ResizePlan::of(images.x, images.y, images.src.depth(), images.src.channels(), interpolation);
    const ResizeImages planned{images.src, images.dst, plan.x, plan.y};
    if (plan.bySpans)
        call.queue(SpanJob{planned, plan.spans});
    else
        call.queue(TapJob{planned, plan.taps});
}

void pyramidStep(Call& call, InputArray srcArray, OutputArray dst, TapMethod method)
{
    const Image src = call.input(srcArray, "src");
    call.requireArithmeticDepth(src.depth(), "src's depth");
    const auto axis = [&](int size) {
        return method == TapMethod::PyramidUp ? ResizeAxis::byFactor(size, 2 * size, 2)
                                              : ResizeAxis::byFactor(size, (size + 1) / 2, 0.5);
    };
    call.run(TapJob{prepare(call, src, dst, axis(src.size.width), axis(src.size.height)), method});
}

} // namespace

void resize(InputArray src, OutputArray dst, Size dsize, double fx, double fy, int interpolation, StreamRef stream)
{
    Call call("xcuda::resize", stream);
    const Image source = call.input(src, "src");
    const Interpolation parsed = parseInterpolation(call, interpolation);
    if (!parsed.isNearest())
        call.requireArithmeticDepth(source.depth(), "src's depth");

    const auto [width, height] = std::pair(source.size.width, source.size.height);
    const bool byFactors = dsize == Size();
    if (!byFactors)
        call.requireSize(dsize, source.channels(), "dsize");
    const ResizeAxis x = byFactors ? axisByFactor(call, width, fx, "fx") : ResizeAxis::bySize(width, dsize.width);
    const ResizeAxis y = byFactors ? axisByFactor(call, height, fy, "fy") : ResizeAxis::bySize(height, dsize.height);

    queueResize(call, prepare(call, source, dst, x, y), parsed);
    call.finish();
}

void pyrDown(InputArray src, OutputArray dst, StreamRef stream)
{
    Call call("xcuda::pyrDown", stream);
    pyramidStep(call, src, dst, TapMethod::PyramidDown);
}

void pyrUp(InputArray src, OutputArray dst, StreamRef stream)
{
    Call call("xcuda::pyrUp", stream);
    pyramidStep(call, src, dst, TapMethod::PyramidUp);
}

} // namespace cv::xcuda
