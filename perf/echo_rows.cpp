#include "reference/echo.hpp"
#include "reference/reference.hpp"
#include "row.hpp"

namespace perf {
namespace {

using xcuda::DelayAndSum;

constexpr int elements = 128;
constexpr int samples = 334;
const xcuda::ImageGrid grid{{251, 251}, -12.5e-3, 12.5e-3, 10e-3, 35e-3};

DelayAndSum::Params diskParams(DelayAndSum::Storage storage)
{
    DelayAndSum::Params params;
    params.elements = reference::linearArray(elements, 0.298e-3);
    params.points = grid.points();
    params.timing = {20e6 / 3, 9.95e-6, 5e6};
    params.soundSpeed = 1480;
    params.storage = storage;
    return params;
}

cv::Mat expectedImage(const cv::Mat& iq, const DelayAndSum::Params& params)
{
    const xcuda::EchoTiming& timing = params.timing;
    return reference::delayAndSum(iq,
                                  {params.elements,
                                   {},
                                   {reference::planeWave(0, params.soundSpeed)},
                                   timing.samplingRate,
                                   timing.startTime,
                                   timing.mixingFrequency,
                                   params.soundSpeed,
                                   params.fNumber,
                                   params.taper},
                                  params.points);
}

Row beamRow(const std::string& name, int frames, DelayAndSum::Storage storage)
{
    const DelayAndSum::Params params = diskParams(storage);
    const DelayAndSum plan(params);
    Row row = rowOf(name, {samples, elements * frames}, CV_32FC2);
    row.resultSize = {grid.size.width, grid.size.height * frames};
    row.resultType = CV_32FC2;
    // The last frame's error, in decibels of its signal.
    row.error = [=](const cv::Mat& src, const cv::Mat& result) {
        return -reference::decibelsFrom(result.rowRange(result.rows - grid.size.height, result.rows),
                                        expectedImage(src.rowRange(src.rows - elements, src.rows), params));
    };
    row.tolerance = storage == DelayAndSum::Storage::Float ? -70 : -50;
    row.ours = [=](Frame& f, Stream& s) {
        plan.apply(tensorOf(f.src, {frames, elements, samples}),
                   tensorOf(f.dst, {frames, grid.size.height, grid.size.width}), s);
    };
    return row;
}

/// From int16 RF to an 8-bit picture.
Row pictureRow()
{
    const DelayAndSum::Params params = diskParams(DelayAndSum::Storage::Float);
    const DelayAndSum plan(params);
    Row row = rowOf("echo-picture", {samples, elements}, CV_16S);
    row.resultSize = grid.size;
    row.resultType = CV_8U;
    row.error = [=](const cv::Mat& rf, const cv::Mat& result) {
        cv::Mat iq;
        cv::Mat picture;
        xcuda::demodulate(rf, iq, params.timing);
        xcuda::logCompress(cv::Mat_<cv::Vec2f>(expectedImage(iq, params)), picture, 40);
        return cv::norm(result, picture, cv::NORM_INF);
    };
    row.tolerance = 1;
    row.prepare = [](Frame& f) { f.maps = {GpuMat(f.src.size(), CV_32FC2), GpuMat(grid.size, CV_32FC2)}; };
    row.ours = [=](Frame& f, Stream& s) {
        xcuda::demodulate(f.src, f.maps[0], params.timing, 0, 1, s);
        plan.apply(f.maps[0], f.maps[1], s);
        xcuda::logCompress(f.maps[1], f.dst, 40, 0, s);
    };
    return row;
}

} // namespace

std::vector<Row> echoRows()
{
    using Storage = DelayAndSum::Storage;
    return {beamRow("das-1", 1, Storage::Float), beamRow("das-32", 32, Storage::Float),
            beamRow("das-1-half", 1, Storage::HalfTexture), beamRow("das-32-half", 32, Storage::HalfTexture),
            pictureRow()};
}

} // namespace perf
