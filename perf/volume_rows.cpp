#include "reference/volume.hpp"
#include "row.hpp"

namespace perf {
namespace {

using reference::VolumeFilter;

const cv::Vec3i cube(512, 512, 512);

std::vector<int> shapeOf(cv::Vec3i size)
{
    return {size[2], size[1], size[0]};
}

/// Turns by 10, 20 and 30 degrees about x, y and z, through the centre.
cv::Matx34d obliqueTurn()
{
    const auto about = [](int a, int b, double degrees) {
        cv::Matx33d turn = cv::Matx33d::eye();
        turn(a, a) = turn(b, b) = std::cos(degrees * CV_PI / 180);
        turn(b, a) = std::sin(degrees * CV_PI / 180);
        turn(a, b) = -turn(b, a);
        return turn;
    };
    const cv::Matx33d turn = about(0, 1, 30) * about(2, 0, 20) * about(1, 2, 10);
    const cv::Vec3d centre = cv::Vec3d(cube - cv::Vec3i::all(1)) / 2;
    cv::Matx34d matrix;
    cv::hconcat(turn, centre - turn * centre, matrix);
    return matrix;
}

/// A row whose result is checked against the float64 reference, at scattered voxels.
Row volumeRow(const std::string& name, int type, cv::Vec3i from, cv::Vec3i to, const cv::Matx34d& inverse,
              VolumeFilter filter, int border)
{
    Row row = rowOf(name, {from[0], from[1] * from[2]}, type);
    row.resultSize = {to[0], to[1] * to[2]};
    row.resultType = type;
    row.error = [=](const cv::Mat& src, const cv::Mat& result) {
        constexpr int count = 500;
        cv::RNG random;
        cv::Mat positions(count, 1, CV_64FC3);
        cv::Mat values(count, 1, type);
        for (int i = 0; i < count; ++i) {
            const cv::Vec3i at(random.uniform(0, to[0]), random.uniform(0, to[1]), random.uniform(0, to[2]));
            positions.at<cv::Vec3d>(i) = inverse * cv::Vec4d(at[0], at[1], at[2], 1);
            result.row(at[2] * to[1] + at[1]).col(at[0]).copyTo(values.row(i));
        }
        const auto truth =
            reference::sampleVolume(src.reshape(0, shapeOf(from)), positions, filter, {cv::Vec3i::all(border)});
        return cv::norm(reference::toDoubles(values), truth.low, cv::NORM_INF);
    };
    return row;
}

Row affineRow(const std::string& name, int flags)
{
    const bool spline = flags == xcuda::INTER_BSPLINE;
    const cv::Matx34d matrix = obliqueTurn();
    Row row = volumeRow(name, CV_16S, cube, cube, matrix, spline ? VolumeFilter::Spline : VolumeFilter::Linear,
                        cv::BORDER_CONSTANT);
    // The noise has 12 bits, and the texture unit may be off by 1/256 of that along each axis.
    row.tolerance = (flags & xcuda::INTER_HARDWARE) != 0 ? 3 * 16 + 1 : 1;
    if (!spline)
        row.prepare = [](Frame& f) { f.prepared = xcuda::Texture3D(tensorOf(f.src, shapeOf(cube))); };
    row.ours = [=](Frame& f, Stream& s) {
        const auto plain = tensorOf(f.src, shapeOf(cube));
        xcuda::warpAffine3D(spline ? xcuda::InputVolume(plain) : std::any_cast<xcuda::Texture3D&>(f.prepared),
                            tensorOf(f.dst, shapeOf(cube)), matrix, cube, flags | cv::WARP_INVERSE_MAP,
                            cv::BORDER_CONSTANT, {}, s);
    };
    return row;
}

/// Where a volume is halved, INTER_AREA is the linear filter.
Row volumeResizeRow(const std::string& name, int type, cv::Vec3i from, cv::Vec3i to, int interpolation)
{
    const auto filter = interpolation == xcuda::INTER_BSPLINE ? VolumeFilter::Spline : VolumeFilter::Linear;
    Row row = volumeRow(name, type, from, to, reference::resizeMatrix(from, to), filter, cv::BORDER_REPLICATE);
    row.tolerance = type == CV_32F ? 1e-5 : 1;
    row.ours = [=](Frame& f, Stream& s) {
        xcuda::resize3D(tensorOf(f.src, shapeOf(from)), tensorOf(f.dst, shapeOf(to)), to, interpolation, s);
    };
    return row;
}

/// Each call takes a plane further on, so that its voxels are not in the cache.
Row resliceRow()
{
    const cv::Matx34d matrix = obliqueTurn() * cv::Matx44d(0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 1, 156, 0, 0, 0, 1);
    Row row =
        volumeRow("volume-reslice", CV_16S, cube, {1024, 1024, 1}, matrix, VolumeFilter::Linear, cv::BORDER_CONSTANT);
    row.tolerance = 1;
    row.shareRead = 2.0 / cube[2];
    row.copies = 8;
    row.prepare = [](Frame& f) { f.prepared = 0; };
    row.ours = [=](Frame& f, Stream& s) {
        xcuda::Slice slice;
        slice.size = f.dst.size();
        slice.origin = matrix * cv::Vec4d(0, 0, std::any_cast<int&>(f.prepared)++ * 37 % 200, 1);
        slice.right = cv::Vec3d(matrix.col(0).val);
        slice.down = cv::Vec3d(matrix.col(1).val);
        xcuda::reslice(tensorOf(f.src, shapeOf(cube)), f.dst, slice, cv::INTER_LINEAR, cv::BORDER_CONSTANT, {}, s);
    };
    return row;
}

} // namespace

std::vector<Row> volumeRows()
{
    return {affineRow("volume-affine", cv::INTER_LINEAR),
            affineRow("volume-affine-hardware", cv::INTER_LINEAR | xcuda::INTER_HARDWARE),
            affineRow("volume-bspline", xcuda::INTER_BSPLINE),
            volumeResizeRow("volume-resize", CV_32F, {512, 512, 200}, {358, 358, 500}, cv::INTER_LINEAR),
            volumeResizeRow("volume-resize-bspline", CV_16S, {256, 256, 150}, {512, 512, 300}, xcuda::INTER_BSPLINE),
            volumeResizeRow("volume-area", CV_16S, {512, 512, 300}, {256, 256, 150}, cv::INTER_AREA),
            resliceRow()};
}

} // namespace perf
