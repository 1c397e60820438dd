#include "gather/gather_job.hpp"
#include "runtime/results.hpp"
#include "ultrasound/echo_jobs.hpp"

// From a beamformed image to a picture.

namespace cv::xcuda::core {
namespace {

PolarMapping::Scale scaleOf(double first, double last, int count)
{
    return {first, count > 1 ? (last - first) / (count - 1) : 0};
}

void check(const GridArguments& grid)
{
    requireSize(grid.size, 1, "grid.size");
    for (const double edge : {grid.left, grid.right, grid.top, grid.bottom})
        finiteFloat(edge, "an edge of the grid");
}

void check(const SectorArguments& sector)
{
    const auto range = [](double first, double last) { return toText(first) + " to " + toText(last); };
    if (!(std::abs(sector.firstAngle) <= pi && std::abs(sector.lastAngle) <= pi) ||
        sector.firstAngle == sector.lastAngle)
        reject("the sector's range of angles", range(sector.firstAngle, sector.lastAngle),
               "between two different angles from -pi to pi");
    if (!(sector.firstRadius >= 0 && sector.firstRadius < finiteFloat(sector.lastRadius, "sector.lastRadius")))
        reject("the sector's range of radii", range(sector.firstRadius, sector.lastRadius), "rising, from 0 or more");
    finiteFloat(sector.apexX, "sector.apexX");
    finiteFloat(sector.apexZ, "sector.apexZ");
}

template <class PointAt>
void fillPoints(ImageResults& points, Size size, const PolarMapping::Scale& across, const PolarMapping::Scale& down,
                const PointAt& pointAt)
{
    const auto view = points.allocate(Image{nullptr, 0, size, {Depth::F64, 3}}, false)[0].view<Vector3>();
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x)
            view(x, y) = pointAt(across.first + x * across.step, down.first + y * down.step);
}

} // namespace

void pointsOf(const GridArguments& grid, ImageResults& points)
{
    check(grid);
    fillPoints(points, grid.size, scaleOf(grid.left, grid.right, grid.size.width),
               scaleOf(grid.top, grid.bottom, grid.size.height), [](double x, double z) {
                   return Vector3{{x, 0, z}};
               });
}

void pointsOf(const SectorArguments& sector, Size size, ImageResults& points)
{
    check(sector);
    requireSize(size, 3, "size");
    fillPoints(
        points, size, scaleOf(sector.firstAngle, sector.lastAngle, size.width),
        scaleOf(sector.firstRadius, sector.lastRadius, size.height), [&](double angle, double radius) {
            return Vector3{{sector.apexX + radius * std::sin(angle), 0, sector.apexZ + radius * std::cos(angle)}};
        });
}

void envelope(Execution& on, const Tensor& iq, TensorResult& dst)
{
    requireDims(iq, 2, 3, "iq");
    if (iq.type != PixelType{Depth::F32, 2})
        reject("iq", toText(iq.type), "CV_32FC2; demodulate RF first");
    const Tensor target = dst.allocate(iq.shape, {Depth::F32}, false);
    on.run(EnvelopeJob{Traces::of(on.copyIfOverlapping(iq, target)), target.anyView(), 0, 0, nullptr});
}

void logCompress(Execution& on, const Tensor& src, TensorResult& dst, double dynamicRange, double peak)
{
    requireDims(src, 2, 3, "src");
    if (src.depth() != Depth::F32 || src.type.channels > 2)
        reject("src", toText(src.type), "CV_32FC1 or CV_32FC2");
    requirePositive(dynamicRange, "dynamicRange");
    if (peak != 0)
        requirePositive(peak, "peak");

    const Tensor target = dst.allocate(src.shape, {Depth::U8}, false);
    const Traces rows = Traces::of(on.copyIfOverlapping(src, target));
    const auto levelsPerOctave = static_cast<float>(255 * 20 * std::log10(2.0) / dynamicRange);
    on.run(EnvelopeJob{rows, target.anyView(), levelsPerOctave, static_cast<float>(peak),
                       peak == 0 ? findPeaks(on, rows) : nullptr});
}

void scanConvert(Execution& on, const Images& src, ImageResults& dst, const SectorArguments& sector,
                 const GridArguments& grid, const ChannelDoubles& borderValue)
{
    for (int item = 0; item < src.distinctSizes(); ++item)
        if (const Size size = src[item].size; size.width < 2 || size.height < 2)
            reject("src", toText(size), "at least 2x2");
    const Sampling<2> sampling = parseSampling<2>({flag::linear, onAllAxes(border::replicate), borderValue},
                                                  "the filter", use::warp, 0, src.depth());
    check(sector);
    check(grid);

    const PolarMapping mapping{scaleOf(grid.left - sector.apexX, grid.right - sector.apexX, grid.size.width),
                               scaleOf(grid.top - sector.apexZ, grid.bottom - sector.apexZ, grid.size.height),
                               {sector.firstAngle, sector.lastAngle},
                               {sector.firstRadius, sector.lastRadius}};
    const Results results = allocateResults(on, dst, {{nullptr, 0, grid.size, src.type()}, src.count()});
    on.run(GatherJob{on.batch(on.copyIfOverlapping(src, results)), results, sampling, {mapping}});
}

} // namespace cv::xcuda::core
