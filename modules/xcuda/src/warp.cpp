#include "opencv2/xcuda/resample.hpp"
#include "warp_arguments.hpp"

namespace cv::xcuda {
namespace {

void warpByMatrix(Call& call, InputArray srcArray, OutputArray dstArray, InputArray matrixArray, int matrixRows,
                  Size dsize, int flags, int borderMode, const Scalar& borderValue, const char* flagsName = "flags")
{
    const Image src = call.input(srcArray, "src");
    const Sampling sampling =
        parseSampling(call, flagsName, flags, WARP_INVERSE_MAP, borderMode, borderValue, src.depth());
    const Size size = warpSize(call, dsize, src);
    const auto matrix = parseMatrix(call, matrixArray, matrixRows, hasFlag(flags, WARP_INVERSE_MAP), size);
    const Image dst = warpOutput(call, dstArray, size, src.type, sampling);
    call.run(WarpJob<xcudev::MatrixMapping>{
        call.apartFrom(src, dst), dst, sampling, {matrix, periodsOf(src.size, sampling)}});
}

} // namespace

void warpAffine(InputArray src, OutputArray dst, InputArray M, Size dsize, int flags, int borderMode,
                ChannelScalar borderValue, StreamRef stream)
{
    Call call("xcuda::warpAffine", stream);
    warpByMatrix(call, src, dst, M, 2, dsize, flags, borderMode, borderValue);
}

void warpPerspective(InputArray src, OutputArray dst, InputArray M, Size dsize, int flags, int borderMode,
                     ChannelScalar borderValue, StreamRef stream)
{
    Call call("xcuda::warpPerspective", stream);
    warpByMatrix(call, src, dst, M, 3, dsize, flags, borderMode, borderValue);
}

void rotate(InputArray src, OutputArray dst, Size dsize, double angle, double xShift, double yShift, int interpolation,
            StreamRef stream)
{
    Call call("xcuda::rotate", stream);
    for (const auto& [value, name] : {std::pair(angle, "angle"), {xShift, "xShift"}, {yShift, "yShift"}})
        if (!std::isfinite(value))
            call.reject(name, toText(value), "finite");
    const double cosine = std::cos(angle * CV_PI / 180);
    const double sine = std::sin(angle * CV_PI / 180);
    warpByMatrix(call, src, dst, Matx23d(cosine, sine, xShift, -sine, cosine, yShift), 2, dsize, interpolation,
                 BORDER_CONSTANT, {}, "interpolation");
}

void remap(InputArray src, OutputArray dst, InputArray xmap, InputArray ymap, int interpolation, int borderMode,
           ChannelScalar borderValue, StreamRef stream)
{
    Call call("xcuda::remap", stream);
    const Image source = call.input(src, "src");
    const Maps maps(call, xmap, ymap);
    const Sampling sampling =
        parseSampling(call, "interpolation", interpolation, WARP_RELATIVE_MAP, borderMode, borderValue, source.depth());

    const Image target = warpOutput(call, dst, maps.size(), source.type, sampling);
    const bool relative = hasFlag(interpolation, WARP_RELATIVE_MAP);
    call.run(WarpJob<xcudev::MapMapping>{call.apartFrom(source, target), target, sampling,
                                         maps.mapping(call, target, relative, periodsOf(source.size, sampling))});
}

} // namespace cv::xcuda
