// Resamples a CT or an MRI to a new spacing, turns it, and draws three planes and a maximum projection.

#include "picture/picture.hpp"
#include "scan.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "support/sheet.hpp"

#include <opencv2/core/check.hpp>
#include <unistd.h>

namespace {

namespace xcuda = cv::xcuda;
using sample::Scan;

struct Options {
    std::string input, output = "xcuda-volume.nii.gz", picture = "xcuda-volume.png";
    std::vector<double> spacing, degrees, window;
    std::string filter = "linear";
    int64_t index = 0;
};

const std::map<std::string, int> filters{{"nearest", cv::INTER_NEAREST},
                                         {"linear", cv::INTER_LINEAR},
                                         {"hardware", cv::INTER_LINEAR | xcuda::INTER_HARDWARE},
                                         {"bspline", xcuda::INTER_BSPLINE},
                                         {"label", xcuda::INTER_LABEL}};

cv::Vec4d centreOf(const xcuda::VolumeGrid& grid)
{
    return grid.indexToWorld *
           cv::Vec4d((grid.size[0] - 1) / 2.0, (grid.size[1] - 1) / 2.0, (grid.size[2] - 1) / 2.0, 1);
}

/// Turns about the world's x, then y, then z, through a point.
cv::Matx44d turnAbout(const cv::Vec4d& centre, const std::vector<double>& degrees)
{
    cv::Matx44d turn = cv::Matx44d::eye();
    for (int axis = 0; axis < int(degrees.size()); ++axis) {
        const int a = (axis + 1) % 3;
        const int b = (axis + 2) % 3;
        cv::Matx44d step = cv::Matx44d::eye();
        step(a, a) = step(b, b) = std::cos(degrees[axis] * CV_PI / 180);
        step(b, a) = std::sin(degrees[axis] * CV_PI / 180);
        step(a, b) = -step(b, a);
        turn = step * turn;
    }
    const cv::Vec4d shift = centre - turn * centre;
    for (int axis = 0; axis < 3; ++axis)
        turn(axis, 3) = shift[axis];
    return turn;
}

/// The lowest and the highest finite value.
cv::Vec2d rangeOf(const cv::Mat& voxels)
{
    cv::Vec2d range(HUGE_VAL, -HUGE_VAL);
    for (const double value : cv::Mat_<double>(voxels))
        if (std::isfinite(value))
            range = {std::min(range[0], value), std::max(range[1], value)};
    return range[0] <= range[1] ? range : cv::Vec2d();
}

/// How far a grid reaches along a direction of the world.
double extentOf(const xcuda::VolumeGrid& grid, const cv::Vec3d& direction)
{
    const cv::Vec3d perVoxel = grid.indexToWorld.get_minor<3, 3>(0, 0).t() * direction;
    return std::abs(perVoxel[0]) * grid.size[0] + std::abs(perVoxel[1]) * grid.size[1] +
           std::abs(perVoxel[2]) * grid.size[2];
}

/// The plane through a grid's centre, with its image's axes along the world's, whatever the order of the voxels.
xcuda::Slice viewOf(const xcuda::VolumeGrid& grid, const cv::Vec3d& right, const cv::Vec3d& down, bool wholeDepth)
{
    constexpr double longestSide = 480;
    const double pixel =
        std::max({extentOf(grid, {1, 0, 0}), extentOf(grid, {0, 1, 0}), extentOf(grid, {0, 0, 1})}) / longestSide;
    const auto pixels = [&](const cv::Vec3d& direction) { return cvCeil(extentOf(grid, direction) / pixel); };
    const cv::Matx33d toVoxels = grid.indexToWorld.get_minor<3, 3>(0, 0).inv() * pixel;

    xcuda::Slice slice;
    slice.size = {pixels(right), pixels(down)};
    slice.right = toVoxels * right;
    slice.down = toVoxels * down;
    slice.through = toVoxels * right.cross(down);
    slice.samples = wholeDepth ? pixels(right.cross(down)) : 1;
    slice.origin = (cv::Vec3d(grid.size - cv::Vec3i::all(1)) - slice.right * (slice.size.width - 1) -
                    slice.down * (slice.size.height - 1)) /
                   2;
    return slice;
}

/// As radiologists look at them: from the feet, from the front, and from the patient's left.
template <class Matrix>
cv::Mat draw(const xcuda::InputVolume& volume, const xcuda::VolumeGrid& grid, const xcuda::Window& window, int filter)
{
    const cv::Vec3d left(-1, 0, 0);
    const cv::Vec3d back(0, -1, 0);
    const cv::Vec3d feet(0, 0, -1);
    std::vector<sample::Panel> panels;
    for (auto [title, slice] : {std::pair("Axial: R to L, front up", viewOf(grid, left, back, false)),
                                {"Sagittal: front to back, head up", viewOf(grid, back, feet, false)},
                                {"Coronal: R to L, head up", viewOf(grid, left, feet, false)},
                                {"Coronal maximum", viewOf(grid, left, feet, true)}}) {
        slice.window = window;
        Matrix image;
        // A volume of one slice has no inside for a plane to fall in.
        const bool flat = std::min({grid.size[0], grid.size[1], grid.size[2]}) == 1;
        xcuda::reslice(volume, image, slice, filter, flat ? cv::BORDER_REPLICATE : cv::BORDER_TRANSPARENT);
        panels.push_back({title, cv::Mat(image)});
    }
    return sample::sheetOf(panels, 2);
}

template <class Matrix>
void resample(const Scan& scan, const cv::Vec2d& range, const Options& options)
{
    const std::vector<double>& spacing = options.spacing;
    Scan result = scan;
    if (!spacing.empty())
        result.grid =
            scan.grid.withSpacing(spacing.size() == 1 ? cv::Vec3d::all(spacing[0]) : cv::Vec3d(spacing.data()));
    const cv::Matx34d matrix = xcuda::voxelMatrix(scan.grid.indexToWorld, result.grid.indexToWorld,
                                                  turnAbout(centreOf(scan.grid), options.degrees));

    const bool turns =
        std::any_of(options.degrees.begin(), options.degrees.end(), [](double angle) { return angle != 0; });
    const int filter = filters.at(options.filter);
    const auto source = sample::tensorFrom<Matrix>(scan.voxels);
    const xcuda::Texture3D texture = options.filter == "hardware" ? xcuda::Texture3D(source) : xcuda::Texture3D();
    sample::TensorLike<Matrix> voxels;
    // A turn uncovers corners, which get the lowest value: air, or no label.
    xcuda::warpAffine3D(texture.empty() ? xcuda::InputVolume(source) : texture, voxels, matrix, result.grid.size,
                        filter, xcuda::BORDER_FILL, range[0]);
    result.voxels = sample::onHost(voxels);
    result.turned = turns;
    std::cout << "Result: " << result.grid.size << " voxels of " << cv::Vec3f(result.grid.spacing()) << " mm\n";

    const std::vector<double> window =
        options.window.empty() ? std::vector{(range[0] + range[1]) / 2, std::max(range[1] - range[0], 1e-30)}
                               : options.window;
    const cv::Mat picture =
        draw<Matrix>(voxels, result.grid, {window[0], window[1], xcuda::WindowFunction::LinearExact},
                     filter == xcuda::INTER_LABEL || filter == cv::INTER_NEAREST ? filter : cv::INTER_LINEAR);
    sample::writeNifti(options.output, result);
    sample::writePicture(options.picture, {picture});
}

/// Refuses a spacing whose result could not fit in memory, before it is tried.
void checkSpacing(const Scan& scan, const std::vector<double>& spacing)
{
    if (spacing.size() == 2)
        throw CLI::ValidationError("--spacing", "it takes one number or three");
    auto bytes = double(scan.voxels.total() * scan.voxels.elemSize());
    for (int axis = 0; axis < 3 && !spacing.empty(); ++axis)
        bytes *= scan.grid.spacing()[axis] / spacing[axis % spacing.size()];
    if (std::isfinite(bytes) && bytes > double(sysconf(_SC_PHYS_PAGES)) * double(sysconf(_SC_PAGESIZE)))
        throw CLI::ValidationError(
            "--spacing", cv::format("the result would take %.3g GB, more than this machine has", bytes / 1e9));
}

void checkOutputs(const Scan& scan, const Options& options)
{
    sample::checkApart(options.picture, "--picture", options.output);
    for (const std::string& file : scan.files) {
        sample::checkApart(options.picture, "--picture", file);
        sample::checkKeepsParts(options.output, file, scan.volumes, "volumes");
        if (scan.files.size() > 1) // Half of a pair is of no use.
            sample::checkApart(options.output, "the output", file);
    }
}

} // namespace

int main(int argc, char** argv)
{
    return sample::run([&] {
        Options options;
        CLI::App app(
            "Resamples a NIfTI volume to a new spacing, turns it, and draws three planes and a maximum projection.");
        app.add_option("input", options.input, "A .nii or .nii.gz file; by default a phantom");
        app.add_option("output", options.output, "The result")->capture_default_str();
        app.add_option("--picture", options.picture)->capture_default_str();
        sample::addNumbers(app, "--spacing", options.spacing, 1, 3,
                           "Millimetres: one number, or one for each of the file's axes");
        sample::addNumbers(app, "--turn", options.degrees, 3, 3,
                           "Degrees about the world's x, y and z, through the centre");
        app.add_option("--filter", options.filter, "Take label for a segmentation")
            ->check(CLI::IsMember(filters))
            ->capture_default_str();
        sample::addNumbers(app, "--window", options.window, 2, 2,
                           "The picture's centre and width; by default all values");
        app.add_option("--volume", options.index, "Which volume of a 4D file, from 0")
            ->transform(sample::decimal)
            ->check(CLI::NonNegativeNumber);
        sample::parse(app, argc, argv);

        sample::checkNiftiName(options.output);
        sample::checkWritable(options.picture);
        const Scan scan = options.input.empty() ? sample::phantom() : sample::readNifti(options.input, options.index);
        checkOutputs(scan, options);
        checkSpacing(scan, options.spacing);
        if (scan.rounded && options.filter == "label")
            throw std::runtime_error("the labels of " + options.input +
                                     " do not all fit 32-bit integers, and would change");
        if (scan.labels && options.filter != "label" && options.filter != "nearest")
            std::cout << "The file says that it holds labels, which this filter blends; --filter label does not\n";
        if (scan.space == 0)
            std::cout << "The file has no orientation, so the picture's sides may be wrong\n";
        if (scan.volumes > 1)
            std::cout << "The file has " << scan.volumes << " volumes; this is volume " << options.index
                      << ", from 0\n";
        const cv::Vec2d range = rangeOf(scan.voxels);
        std::cout << "Source: " << scan.grid.size << " voxels of " << cv::Vec3f(scan.grid.spacing()) << " mm, "
                  << cv::depthToString(scan.voxels.depth()) << ", values " << range << '\n';
        sample::onBestDevice([&](auto matrix) { resample<decltype(matrix)>(scan, range, options); });
    });
}
