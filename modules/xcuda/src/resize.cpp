#include "call.hpp"
#include "opencv2/xcuda/resample.hpp"
#include "span_job.hpp"
#include "tap_job.hpp"
#include "warp_job.hpp"

#include <cfloat>

namespace cv::xcuda {
namespace {

struct Interpolation {
    int filter;
    bool hardware, antialias;

    bool isNearest() const { return filter == INTER_NEAREST || filter == INTER_NEAREST_EXACT; }
};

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

ResizeAxis axisByFactor(const Call& call, int size, double factor, const char* name)
{
    const double scaled = std::nearbyint(size * factor);
    if (!(scaled >= 1 && scaled <= Call::maxSide))
        call.reject(
            name, toText(factor),
            format("a factor that takes %d pixels to between 1 and %d, as dsize is empty", size, Call::maxSide));
    return {size, static_cast<int>(scaled), factor};
}

ResizeAxis axisBySize(int from, int to)
{
    return {from, to, double(to) / from};
}

ResizeImages prepare(Call& call, const Image& src, OutputArray dstArray, const ResizeAxis& x, const ResizeAxis& y)
{
    const Image dst = call.output(dstArray, {x.dstSize, y.dstSize}, src.type);
    return {call.apartFrom(src, dst), dst, x, y};
}

/// The number of source pixels to each result pixel if that is whole, and otherwise 0.
int wholeRatio(const ResizeAxis& axis)
{
    const double whole = std::nearbyint(axis.step);
    return std::abs(axis.step - whole) < DBL_EPSILON ? static_cast<int>(whole) : 0;
}

bool halves(const ResizeImages& images)
{
    return wholeRatio(images.x) == 2 && wholeRatio(images.y) == 2;
}

/// The CPU rounds the mean of a 2x2 box up for these, and to even for all others.
bool roundsHalvesUp(const Image& image)
{
    return isIntegerDepth(image.depth()) && image.channels() != 2 && image.channels() <= 4;
}

/// When it halves an image, the CPU takes INTER_AREA for a linear filter. Where the two give the same bytes, the
/// choice is ours, and the fixed taps are faster.
int filterToRun(const ResizeImages& images, int filter)
{
    const bool linear = filter == INTER_LINEAR || (filter == INTER_LINEAR_EXACT && images.src.channels() != 2);
    if (!halves(images) || !isIntegerDepth(images.src.depth()) || !(linear || filter == INTER_AREA))
        return filter;
    const bool fullBoxes = 2 * images.x.dstSize <= images.x.srcSize && 2 * images.y.dstSize <= images.y.srcSize;
    return fullBoxes && roundsHalvesUp(images.src) ? INTER_LINEAR_EXACT : INTER_AREA;
}

SpanJob areaJob(const ResizeImages& images)
{
    SpanJob job{images, {SpanFilter::Area, {}}};
    if (wholeRatio(job.x) != 0 && wholeRatio(job.y) != 0 && isIntegerDepth(job.src.depth())) {
        job.x.step = wholeRatio(job.x);
        job.y.step = wholeRatio(job.y);
        job.scheme.box.area = static_cast<float>(job.x.step * job.y.step);
        job.scheme.box.inverse = 1 / job.scheme.box.area;
        job.scheme.box.bias = halves(job) && roundsHalvesUp(job.src) ? 0.125F : 0;
    }
    return job;
}

WarpJob<xcudev::MatrixMapping> hardwareJob(const ResizeImages& images)
{
    const xcudev::Homography<double> matrix{
        {images.x.step, 0, images.x.centre(0)}, {0, images.y.step, images.y.centre(0)}, {0, 0, 1}};
    return {images.src, images.dst, {INTER_LINEAR, true, BORDER_REPLICATE, {}}, {matrix, {}}};
}

TapMethod tapMethod(int filter)
{
    switch (filter) {
    case INTER_NEAREST: return TapMethod::Nearest;
    case INTER_NEAREST_EXACT: return TapMethod::NearestExact;
    case INTER_LINEAR_EXACT: return TapMethod::LinearExact;
    case INTER_AREA: return TapMethod::Overlap;
    case INTER_CUBIC: return TapMethod::Cubic;
    case INTER_LANCZOS4: return TapMethod::Lanczos;
    default: return TapMethod::Linear;
    }
}

void queueResize(const Call& call, const ResizeImages& images, const Interpolation& interpolation)
{
    if (images.src.size == images.dst.size)
        return call.copy(images.src, images.dst);
    if (interpolation.antialias) {
        const SpanFilter filter = interpolation.filter == INTER_CUBIC ? SpanFilter::Cubic : SpanFilter::Triangle;
        return call.queue(SpanJob{images, {filter, {}}});
    }
    if (interpolation.hardware && interpolation.filter == INTER_LINEAR && call.onGpu() && canBeTexture(images.src))
        return call.queue(hardwareJob(images));

    const int filter = filterToRun(images, interpolation.filter);
    if (filter == INTER_AREA && images.x.step >= 1 && images.y.step >= 1)
        return call.queue(areaJob(images));
    call.queue(TapJob{images, tapMethod(filter)});
}

void pyramidStep(Call& call, InputArray srcArray, OutputArray dst, TapMethod method)
{
    const Image src = call.input(srcArray, "src");
    call.requireArithmeticDepth(src.depth(), "src's depth");
    const auto axis = [&](int size) {
        return method == TapMethod::PyramidUp ? ResizeAxis(size, 2 * size, 2) : ResizeAxis(size, (size + 1) / 2, 0.5);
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
    const ResizeAxis x = byFactors ? axisByFactor(call, width, fx, "fx") : axisBySize(width, dsize.width);
    const ResizeAxis y = byFactors ? axisByFactor(call, height, fy, "fy") : axisBySize(height, dsize.height);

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
