#include "warp/warp.hpp"
#include "runtime/results.hpp"
#include "warp/arguments.hpp"

#include <array>

namespace cv::xcuda::core {

void warp(Execution& on, const Images& src, ImageResults& dst, const Numbers& M, int rows, Size dsize,
          const SamplingArguments& arguments, const char* flagsName)
{
    const Sampling<2> sampling =
        parseSampling<2>(arguments, flagsName, use::warp, flag::inverseMap, src.depth()).byMatrix();
    const Images shapes = warpShapes(src, dsize);
    const Matrices matrices({M, rows, hasFlag(arguments.flags, flag::inverseMap)}, shapes);
    const Results results = allocateResults(on, dst, shapes, sampling.borders.transparent);
    on.run(GatherJob{on.batch(on.copyIfOverlapping(src, results)), results, sampling,
                     matrices.positions(on, src.largest(), results)});
}

void rotate(Execution& on, const Images& src, ImageResults& dst, Size dsize, double angle, double xShift, double yShift,
            int interpolation)
{
    for (const auto& [value, name] : {std::pair(angle, "angle"), {xShift, "xShift"}, {yShift, "yShift"}})
        if (!std::isfinite(value))
            reject(name, toText(value), "finite");
    const double cosine = std::cos(angle * pi / 180);
    const double sine = std::sin(angle * pi / 180);
    std::array matrix{cosine, sine, xShift, -sine, cosine, yShift};
    const Image numbers{reinterpret_cast<uint8_t*>(matrix.data()), sizeof(matrix), {6, 1}, {Depth::F64}};
    warp(on, src, dst, {numbers}, 2, dsize, {interpolation, onAllAxes(border::constant), {}}, "interpolation");
}

void remap(Execution& on, const Images& src, ImageResults& dst, const Images& xmap, const Images& ymap,
           const SamplingArguments& arguments)
{
    const Maps maps(xmap, ymap, src.count());
    const Sampling<2> sampling =
        parseSampling<2>(arguments, "interpolation", use::warp, flag::relativeMap, src.depth());
    const Results results = allocateResults(on, dst, maps.shapes(src.type()), sampling.borders.transparent);
    on.run(GatherJob{on.batch(on.copyIfOverlapping(src, results)), results, sampling,
                     maps.positions(on, results, mapKindOf(arguments.flags))});
}

} // namespace cv::xcuda::core
