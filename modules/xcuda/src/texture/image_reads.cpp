#include "gather/texture_job.hpp"
#include "runtime/results.hpp"
#include "texture/image_texture.hpp"
#include "warp/arguments.hpp"

// The calls that read an ImageTexture.

namespace cv::xcuda::core {

Sampling<2> ImageTexture::samplingFor(const SamplingArguments& arguments, const char* flagsName, int mappingFlag) const
{
    return parseSampling<2>(resolved(arguments, mappingFlag, settings().sampling), flagsName, use::texture, mappingFlag,
                            type().depth);
}

Image ImageTexture::pixelsApartFrom(Execution& on, const Images& results) const
{
    return stored_.data != nullptr ? on.copyIfOverlapping(stored_.image(), results)[0] : stored_.image();
}

/// Pixels in plain memory that need no conversion take the kernels that are tuned for their type.
void ImageTexture::gather(Execution& on, const Results& results, const Sampling<2>& sampling,
                          const Positions& positions) const
{
    const Image pixels = pixelsApartFrom(on, results);
    if (pixels.data != nullptr && pixels.type == resultType())
        return on.run(GatherJob{on.batch(pixels), results, sampling, positions});
    TextureView view = viewOf(pixels, sampling);
    view.byteWeights = resultType().depth == Depth::U8;
    on.run(TextureJob{view, results, positions});
}

void ImageTexture::sample(Execution& on, const Image& points, ImageResults& values) const
{
    requireShape(points, points.size, {Depth::F32, 2}, "points");
    const Maps maps(points, {}, 1);
    const Results results = allocateResults(on, values, maps.shapes({Depth::F32, type().channels}));
    on.run(TextureJob{
        viewOf(pixelsApartFrom(on, results), ownSampling()), results,
        maps.positions(on, results, settings().normalizedCoordinates ? MapKind::Normalized : MapKind::Absolute)});
}

void ImageTexture::warp(Execution& on, ImageResults& dst, const Numbers& M, int rows, Size dsize,
                        const SamplingArguments& arguments) const
{
    const Sampling<2> sampling = samplingFor(arguments, "flags", flag::inverseMap).byMatrix();
    const Size size = stored_.image().size;
    const Images shapes = warpShapes(Image{nullptr, 0, size, resultType()}, dsize);
    const Matrices matrices({M, rows, hasFlag(arguments.flags, flag::inverseMap)}, shapes);
    const Results results = allocateResults(on, dst, shapes, sampling.borders.transparent);
    gather(on, results, sampling, matrices.positions(on, size, results));
}

void ImageTexture::remap(Execution& on, ImageResults& dst, const Images& xmap, const Images& ymap,
                         const SamplingArguments& arguments) const
{
    const Maps maps(xmap, ymap, 1);
    const Sampling<2> sampling = samplingFor(arguments, "interpolation", flag::relativeMap);
    const Results results = allocateResults(on, dst, maps.shapes(resultType()), sampling.borders.transparent);
    gather(on, results, sampling, maps.positions(on, results, mapKindOf(arguments.flags)));
}

} // namespace cv::xcuda::core
