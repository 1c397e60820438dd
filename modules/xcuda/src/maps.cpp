#include "maps_job.hpp"
#include "opencv2/xcuda/resample.hpp"
#include "warp_arguments.hpp"

namespace cv::xcuda {
namespace {

void buildMaps(Call& call, InputArray matrixArray, int matrixRows, bool inverse, Size size, OutputArray xmap,
               OutputArray ymap)
{
    const auto matrix = parseMatrix(call, matrixArray, matrixRows, inverse, size);
    call.requireSize(size, 1, "dsize");
    call.checkOutput(xmap, size, CV_32FC1, "xmap");
    call.checkOutput(ymap, size, CV_32FC1, "ymap");
    if (xmap.getObj() == ymap.getObj())
        call.reject("ymap", "the same matrix as xmap", "another");

    const Image xs = call.output(xmap, size, CV_32FC1, "xmap");
    const Image ys = call.output(ymap, size, CV_32FC1, "ymap");
    if (mayOverlap(xs, ys))
        call.reject("ymap", "in the memory of xmap", "apart from it");
    call.run(MapsJob{matrix, xs.view<float>(), ys.view<float>()});
}

} // namespace

void buildWarpAffineMaps(InputArray M, bool inverse, Size dsize, OutputArray xmap, OutputArray ymap, StreamRef stream)
{
    Call call("xcuda::buildWarpAffineMaps", stream);
    buildMaps(call, M, 2, inverse, dsize, xmap, ymap);
}

void buildWarpPerspectiveMaps(InputArray M, bool inverse, Size dsize, OutputArray xmap, OutputArray ymap,
                              StreamRef stream)
{
    Call call("xcuda::buildWarpPerspectiveMaps", stream);
    buildMaps(call, M, 3, inverse, dsize, xmap, ymap);
}

} // namespace cv::xcuda
