// From a beamformed image to a picture.

#include "echo_jobs.hpp"
#include "warp_arguments.hpp"

#include <opencv2/core/check.hpp>

namespace cv::xcuda {
namespace {

PolarMapping::Scale scaleOf(double first, double last, int count)
{
    return {first, count > 1 ? (last - first) / (count - 1) : 0};
}

void check(const Call& call, const ImageGrid& grid)
{
    call.requireSize(grid.size, 1, "grid.size");
    for (const double edge : {grid.left, grid.right, grid.top, grid.bottom})
        call.finiteFloat(edge, "an edge of the grid");
}

void check(const Call& call, const Sector& sector)
{
    const auto range = [](double first, double last) { return toText(first) + " to " + toText(last); };
    if (!(std::abs(sector.firstAngle) <= CV_PI && std::abs(sector.lastAngle) <= CV_PI) ||
        sector.firstAngle == sector.lastAngle)
        call.reject("the sector's range of angles", range(sector.firstAngle, sector.lastAngle),
                    "between two different angles from -pi to pi");
    if (!(sector.firstRadius >= 0 && sector.firstRadius < call.finiteFloat(sector.lastRadius, "sector.lastRadius")))
        call.reject("the sector's range of radii", range(sector.firstRadius, sector.lastRadius),
                    "rising, from 0 or more");
    call.finiteFloat(sector.apexX, "sector.apexX");
    call.finiteFloat(sector.apexZ, "sector.apexZ");
}

template <class PointAt>
Mat pointsOf(Size size, const PolarMapping::Scale& across, const PolarMapping::Scale& down, const PointAt& pointAt)
{
    Mat points(size, CV_64FC3);
    points.forEach<Vec3d>([&](Vec3d& point, const int* at) {
        point = pointAt(across.first + at[1] * across.step, down.first + at[0] * down.step);
    });
    return points;
}

} // namespace

Mat ImageGrid::points() const
{
    check(Call("xcuda::ImageGrid::points", {}), *this);
    return pointsOf(size, scaleOf(left, right, size.width), scaleOf(top, bottom, size.height),
                    [](double x, double z) { return Vec3d(x, 0, z); });
}

Mat Sector::points(Size size) const
{
    const Call call("xcuda::Sector::points", {});
    check(call, *this);
    call.requireSize(size, 3, "size");
    return pointsOf(size, scaleOf(firstAngle, lastAngle, size.width), scaleOf(firstRadius, lastRadius, size.height),
                    [&](double angle, double radius) {
                        return Vec3d(apexX + radius * std::sin(angle), 0, apexZ + radius * std::cos(angle));
                    });
}

void envelope(const InputTensor& iq, const OutputTensor& dst, StreamRef stream)
{
    Call call("xcuda::envelope", stream);
    const Tensor source = call.input(iq, 2, 3, "iq");
    if (source.type != CV_32FC2)
        call.reject("iq", typeToString(source.type), "CV_32FC2; demodulate RF first");
    const Tensor target = call.output(dst, source.shape, CV_32F, "dst");
    call.run(EnvelopeJob{Traces::of(call.apartFrom(source, target)), target.anyView(), 0, 0, nullptr});
}

void logCompress(const InputTensor& src, const OutputTensor& dst, double dynamicRange, double peak, StreamRef stream)
{
    Call call("xcuda::logCompress", stream);
    const Tensor source = call.input(src, 2, 3, "src");
    if (source.type != CV_32FC1 && source.type != CV_32FC2)
        call.reject("src", typeToString(source.type), "CV_32FC1 or CV_32FC2");
    call.requirePositive(dynamicRange, "dynamicRange");
    if (peak != 0)
        call.requirePositive(peak, "peak");

    const Tensor target = call.output(dst, source.shape, CV_8U, "dst");
    const Traces rows = Traces::of(call.apartFrom(source, target));
    const auto levelsPerOctave = static_cast<float>(255 * 20 * std::log10(2.0) / dynamicRange);
    call.run(EnvelopeJob{rows, target.anyView(), levelsPerOctave, static_cast<float>(peak),
                         peak == 0 ? findPeaks(call, rows) : nullptr});
}

void scanConvert(InputArray src, OutputArray dst, const Sector& sector, const ImageGrid& grid,
                 ChannelScalar borderValue, StreamRef stream)
{
    Call call("xcuda::scanConvert", stream);
    const Image source = call.input(src, "src");
    const auto [beams, samples] = std::pair(source.size.width, source.size.height);
    if (beams < 2 || samples < 2)
        call.reject("src", toText(source.size), "at least 2x2");
    const Sampling sampling =
        parseSampling(call, "the filter", INTER_LINEAR, 0, BORDER_REPLICATE, borderValue, source.depth());
    check(call, sector);
    check(call, grid);

    const PolarMapping mapping{scaleOf(grid.left - sector.apexX, grid.right - sector.apexX, grid.size.width),
                               scaleOf(grid.top - sector.apexZ, grid.bottom - sector.apexZ, grid.size.height),
                               scaleOf(sector.firstAngle, sector.lastAngle, beams),
                               scaleOf(sector.firstRadius, sector.lastRadius, samples),
                               beams,
                               samples};
    const Image target = call.output(dst, grid.size, source.type);
    call.run(ScanJob{{call.apartFrom(source, target), target, sampling, mapping}});
}

} // namespace cv::xcuda
