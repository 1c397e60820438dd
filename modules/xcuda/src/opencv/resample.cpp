#include "opencv2/xcuda/resample.hpp"
#include "opencv/destinations.hpp"
#include "resize/resize.hpp"
#include "warp/warp.hpp"

namespace cv::xcuda {
namespace {

void buildMaps(const char* function, InputArray M, int rows, bool inverse, Size dsize, OutputArray xmap,
               OutputArray ymap, StreamRef stream)
{
    Call::run(function, stream, [&](Call& call) {
        Destination xs(call, xmap, "xmap");
        Destination ys(call, ymap, "ymap");
        core::requireSize(toCore(dsize), 1, "dsize");
        call.requireImageKind(xmap, "xmap");
        if (xmap.getObj() == ymap.getObj())
            core::reject("ymap", "the same matrix as xmap", "another");
        core::buildMaps(call.on, call.matrices(M), rows, inverse, toCore(dsize), xs, ys);
    });
}

} // namespace

void resize(const InputImages& src, const OutputImages& dst, Size dsize, double fx, double fy, int interpolation,
            StreamRef stream)
{
    runOnImages("xcuda::resize", src, dst, stream, [&](Call& call, const core::Images& images, Destination& results) {
        core::resize(call.on, images, results, sizeOrNone(dsize), fx, fy, interpolation);
    });
}

void resize(const InputImages& src, const OutputImages& dst, Size dsize, const Rect2d& box, int interpolation,
            StreamRef stream)
{
    runOnImages("xcuda::resize", src, dst, stream, [&](Call& call, const core::Images& images, Destination& results) {
        core::resizeBox(call.on, images, results, toCore(dsize), {{box.x, box.y, box.width, box.height}},
                        interpolation);
    });
}

void warpAffine(const InputImages& src, const OutputImages& dst, InputArray M, Size dsize, int flags, int borderMode,
                ChannelScalar borderValue, StreamRef stream)
{
    runOnImages("xcuda::warpAffine", src, dst, stream,
                [&](Call& call, const core::Images& images, Destination& results) {
                    core::warp(call.on, images, results, call.matrices(M), 2, sizeOrNone(dsize),
                               samplingOf(flags, borderMode, borderValue));
                });
}

void warpPerspective(const InputImages& src, const OutputImages& dst, InputArray M, Size dsize, int flags,
                     int borderMode, ChannelScalar borderValue, StreamRef stream)
{
    runOnImages("xcuda::warpPerspective", src, dst, stream,
                [&](Call& call, const core::Images& images, Destination& results) {
                    core::warp(call.on, images, results, call.matrices(M), 3, sizeOrNone(dsize),
                               samplingOf(flags, borderMode, borderValue));
                });
}

void remap(const InputImages& src, const OutputImages& dst, const InputImages& xmap, const InputImages& ymap,
           int interpolation, int borderMode, ChannelScalar borderValue, StreamRef stream)
{
    runOnImages("xcuda::remap", src, dst, stream, [&](Call& call, const core::Images& images, Destination& results) {
        const core::Images xs = call.optional(xmap, "xmap");
        core::remap(call.on, images, results, xs, call.optional(ymap, "ymap"),
                    samplingOf(interpolation, borderMode, borderValue));
    });
}

void rotate(const InputImages& src, const OutputImages& dst, Size dsize, double angle, double xShift, double yShift,
            int interpolation, StreamRef stream)
{
    runOnImages("xcuda::rotate", src, dst, stream, [&](Call& call, const core::Images& images, Destination& results) {
        core::rotate(call.on, images, results, sizeOrNone(dsize), angle, xShift, yShift, interpolation);
    });
}

void buildWarpAffineMaps(InputArray M, bool inverse, Size dsize, OutputArray xmap, OutputArray ymap, StreamRef stream)
{
    buildMaps("xcuda::buildWarpAffineMaps", M, 2, inverse, dsize, xmap, ymap, stream);
}

void buildWarpPerspectiveMaps(InputArray M, bool inverse, Size dsize, OutputArray xmap, OutputArray ymap,
                              StreamRef stream)
{
    buildMaps("xcuda::buildWarpPerspectiveMaps", M, 3, inverse, dsize, xmap, ymap, stream);
}

void pyrDown(const InputImages& src, const OutputImages& dst, StreamRef stream)
{
    runOnImages("xcuda::pyrDown", src, dst, stream, [&](Call& call, const core::Images& images, Destination& results) {
        core::pyrDown(call.on, images, results);
    });
}

void pyrUp(const InputImages& src, const OutputImages& dst, StreamRef stream)
{
    runOnImages("xcuda::pyrUp", src, dst, stream, [&](Call& call, const core::Images& images, Destination& results) {
        core::pyrUp(call.on, images, results);
    });
}

} // namespace cv::xcuda
