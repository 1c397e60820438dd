#include "runtime/each_point.hpp"
#include "warp/arguments.hpp"
#include "warp/maps_job.hpp"
#include "warp/warp.hpp"

namespace cv::xcuda::core {

void runOnCpu(const MapsJob& job, Execution& on)
{
    EachPointOnCpu{on}({{job.xs.width, job.xs.height, 1}}, job);
}

void buildMaps(Execution& on, const Numbers& M, int rows, bool inverse, Size dsize, ImageResults& xmap,
               ImageResults& ymap)
{
    const Images shape({nullptr, 0, dsize, {Depth::F32}});
    const Matrices matrix({M, rows, inverse}, shape);
    requireSize(dsize, 1, "dsize");
    ymap.check(shape);
    const Image xs = xmap.allocate(shape, false)[0];
    const Image ys = ymap.allocate(shape, false)[0];
    if (mayOverlap(xs, ys))
        reject("ymap", "in the memory of xmap", "apart from it");
    on.run(MapsJob{matrix.first(), xs.view<float>(), ys.view<float>()});
}

} // namespace cv::xcuda::core
