// A tap of weight 0 contributes nothing, though it be NaN, infinite or vast.

#include "support/blobs.hpp"
#include "support/operations.hpp"
#include "support/volumes.hpp"

#include <cfloat>

namespace test {
namespace {

ON_EVERY_PLACE(ZeroWeight);

/// Noise with every kind of value that a weight of almost 0 would pass on.
cv::Mat awkward(cv::Size size, int type)
{
    cv::Mat image;
    noise(size, type).convertTo(image, CV_32F);
    const std::array<float, 5> values{INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, -0.0F};
    for (size_t i = 0; i < image.total() * image.channels(); i += 7)
        image.ptr<float>()[i] = values.at(i % values.size());
    image.convertTo(image, CV_MAT_DEPTH(type));
    return image;
}

/// 1 at a few pixels, which are far enough apart not to cancel.
cv::Mat impulses(cv::Size size, int channels)
{
    cv::Mat image = filled(size, CV_64FC(channels), 0);
    for (int y = 0; y < size.height; y += 23)
        for (int x = y % 4; x < size.width; x += 37)
            image(cv::Rect(x, y, 1, 1)).reshape(1) = 1;
    return image;
}

cv::Mat spoiledAt(const cv::Mat& impulses, int depth, double value)
{
    cv::Mat image = filled(impulses.size(), impulses.type(), 2);
    image.reshape(1).setTo(value, impulses.reshape(1) != 0);
    image.convertTo(image, depth);
    return image;
}

/// Whether a result is 2 where the impulses have no weight, and is not finite where they have some.
testing::AssertionResult isSpoiledOnlyBy(const cv::Mat& result, const reference::Truth& weights)
{
    const cv::Mat_<double> values = reference::toDoubles(result).reshape(1);
    const cv::Mat_<double> magnitudes = cv::abs(weights.low.reshape(1));
    for (int i = 0; i < int(values.total()); ++i)
        if (magnitudes(i) < 1e-14 ? !(std::abs(values(i) - 2) < 2e-5)
                                  : magnitudes(i) > 1e-5 && std::isfinite(values(i)))
            return testing::AssertionFailure()
                   << "value " << i << " is " << values(i) << " at a weight of " << magnitudes(i);
    return testing::AssertionSuccess();
}

TEST_P(ZeroWeight, GivesKnownValues)
{
    const cv::Mat map = imageOf(CV_32FC2, {0, 0, 1, 0, 0.5, 0});
    EXPECT_TRUE(sameBytes(
        run(imageOf(CV_32F, {3, 5, NAN}), map.size(), remapping(map, cv::INTER_LINEAR, {cv::BORDER_CONSTANT, NAN})),
        imageOf(CV_32F, {3, 5, 4})));

    const cv::Mat shifted =
        run(filled({6, 4}, CV_32F, 3), {6, 4}, warping(shift(1), {}, cv::INTER_LINEAR, {cv::BORDER_CONSTANT, NAN}));
    EXPECT_TRUE(std::isnan(shifted.at<float>(2, 0)));
    EXPECT_TRUE(sameBytes(shifted.colRange(1, 6), filled({5, 4}, CV_32F, 3)));
}

TEST_P(ZeroWeight, InWarpsOfImagesAndTextures)
{
    const cv::Size size(90, 50);
    const cv::Matx33d inverse(0.5, 0, -1, 0, 1, 1, 0, 0, 1);
    const cv::Mat positions = reference::positionsOf(inverse, size);
    for (const int type : {CV_32FC1, CV_32FC3, CV_16FC4, CV_32FC(5)}) {
        const cv::Mat marks = impulses({45, 50}, CV_MAT_CN(type));
        const cv::Mat src = spoiledAt(marks, CV_MAT_DEPTH(type), type == CV_32FC1 ? NAN : INFINITY);
        const reference::Border border{cv::BORDER_REFLECT_101, {}};
        for (const FilterPair& pair :
             {warpFilters[1], warpFilters[2], warpFilters[3], {hardwareLinear, reference::Filter::Linear}}) {
            SCOPED_TRACE(testing::Message() << cv::typeToString(type) << " with flags " << pair.flags);
            const reference::Truth weights = reference::sample(marks, positions, pair.filter, border);
            const int flags = pair.flags | cv::WARP_INVERSE_MAP;
            EXPECT_TRUE(isSpoiledOnlyBy(run(src, size, warping(inverse, size, flags, border)), weights));
            EXPECT_TRUE(isSpoiledOnlyBy(run(src, size, remapping(cv::Mat_<cv::Vec2f>(positions), pair.flags, border)),
                                        weights));
            if (pair.filter != reference::Filter::Linear || src.channels() > 4)
                continue;
            const Operation warpTexture = [&](auto& a, auto& b) {
                xcuda::warpPerspective(xcuda::Texture2D(a), b, inverse, size, flags, border.mode);
            };
            EXPECT_TRUE(isSpoiledOnlyBy(run(src, size, warpTexture), weights));
        }
    }
}

TEST_P(ZeroWeight, InResizesAndBlobs)
{
    const cv::Size from(147, 63);
    for (const int type : {CV_32FC1, CV_32FC4, CV_16FC3}) {
        const cv::Mat marks = impulses(from, CV_MAT_CN(type));
        const cv::Mat src = spoiledAt(marks, CV_MAT_DEPTH(type), NAN);
        for (const FilterPair& pair : resizeFilters) {
            for (const cv::Size size :
                 {cv::Size(49, 21), {147, 189}, {441, 63}, {21, 9}, {3, 63}, {105, 45}, {245, 35}}) {
                SCOPED_TRACE(testing::Message() << cv::typeToString(type) << size << " with flags " << pair.flags);
                const reference::Truth weights = reference::resize(marks, size, pair.filter);
                EXPECT_TRUE(isSpoiledOnlyBy(run(src, size, resizing(size, pair.flags)), weights));
                if (type != CV_32FC1)
                    continue;
                BlobParams params;
                params.size = size;
                params.interpolation = pair.flags;
                EXPECT_TRUE(isSpoiledOnlyBy(blobOf(GetParam(), {src}, 1, params), weights));
            }
        }
        EXPECT_TRUE(
            isSpoiledOnlyBy(run(src, from * 2, [](auto& a, auto& b) { xcuda::pyrUp(a, b); }), reference::pyrUp(marks)));
    }
}

TEST_P(ZeroWeight, InVolumes)
{
    const cv::Vec3i from(45, 9, 15);
    const cv::Mat marks = shaped(impulses({45, 9 * 15}, 1), shapeOf(from));
    const cv::Mat src = shaped(spoiledAt(stacked(marks), CV_32F, NAN), shapeOf(from));
    const VolumeBorder edge{cv::Vec3i::all(cv::BORDER_REPLICATE)};
    for (const cv::Vec3i& size : {cv::Vec3i(15, 9, 45), {45, 27, 5}}) {
        const auto resized = [&](int flags) {
            return runOnTensors(GetParam(), src, shapeOf(size), CV_32F, resizing3D(size, flags));
        };
        const cv::Mat positions = reference::positionsOf(reference::resizeMatrix(from, size), size);
        EXPECT_TRUE(isSpoiledOnlyBy(resized(cv::INTER_LINEAR),
                                    reference::sampleVolume(marks, positions, VolumeFilter::Linear, edge)));
        for (const FilterPair& pair :
             {resizeFilters[6], resizeFilters[7], resizeFilters[8], resizeFilters[9], resizeFilters[10]})
            EXPECT_TRUE(isSpoiledOnlyBy(resized(pair.flags), reference::resizeVolume(marks, size, pair.filter)))
                << pair.flags;
    }

    const cv::Matx34d inverse(1, 0, 0, 0.5, 0, 1, 0, -1, 0, 0, 0.5, 0);
    const reference::Truth weights =
        reference::sampleVolume(marks, reference::positionsOf(inverse, from), VolumeFilter::Linear, edge);
    for (const int flags : {int(cv::INTER_LINEAR), hardwareLinear}) {
        const TensorOperation warp = [&](auto& a, auto& b) {
            xcuda::warpAffine3D(xcuda::Texture3D(a), b, inverse, from, flags | cv::WARP_INVERSE_MAP, modesOf(edge));
        };
        EXPECT_TRUE(isSpoiledOnlyBy(runOnTensors(GetParam(), src, shapeOf(from), CV_32F, warp), weights)) << flags;
    }
}

TEST_P(ZeroWeight, BreaksNoTieBetweenLabels)
{
    const cv::Mat src = shaped(imageOf(CV_8U, {1, 2, 2, 1}), {1, 2, 2});
    const cv::Matx34d halfway(1, 0, 0, 0.5, 0, 1, 0, 0, 0, 0, 1, 0);
    const VolumeBorder edge{cv::Vec3i::all(cv::BORDER_REPLICATE)};
    EXPECT_TRUE(sameBytes(
        runOnTensors(GetParam(), src, {1, 1, 1}, CV_8U, warping3D(halfway, {1, 1, 1}, xcuda::INTER_LABEL, edge)),
        imageOf(CV_8U, {2})));
}

TEST_P(ZeroWeight, QuarterTurnsOfImagesMoveValuesUnchanged)
{
    const cv::Size from(70, 41);
    const cv::Size to(41, 70);
    const cv::Matx33d rounded = centredTurn(from, to, 90);
    const cv::Matx23f inFloats(std::cos(float(CV_PI / 2)), 1, 0, -1, std::cos(float(CV_PI / 2)), 69.00001F);
    const cv::Matx33d fromPoints = (rounded + cv::Matx33d(0, 0, 0, 0, 0, 0, 1e-19, -2e-18, 0)) * 0.3;
    for (const int type : {CV_32FC1, CV_32FC3, CV_16FC2}) {
        const cv::Mat src = awkward(from, type);
        cv::Mat turned;
        cv::rotate(src, turned, cv::ROTATE_90_COUNTERCLOCKWISE);
        for (const FilterPair& pair : warpFilters) {
            const reference::Border border{cv::BORDER_CONSTANT, cv::Scalar::all(NAN)};
            for (const Operation& operation : std::vector<Operation>{
                     warping(affinePart(rounded), to, pair.flags, border), warping(fromPoints, to, pair.flags, border),
                     [&](auto&a, auto&b) { xcuda::warpAffine(a, b, inFloats, to, pair.flags); },
                     [&](auto&a, auto&b) { xcuda::rotate(a, b, to, 450, 0, 69, pair.flags); }})
                EXPECT_TRUE(sameBytes(run(src, to, operation), turned)) << pair.flags;
        }
        if (type != CV_32FC1)
            continue;
        BlobParams params;
        params.size = to;
        const PlacedTensor blob(blobShape(1, 1, params), CV_32F, GetParam());
        xcuda::blobFromWarps(put(src).array(), affinePart(rounded), blob.tensor(), params);
        EXPECT_TRUE(sameBytes(blob.read(), turned));
    }
}

TEST_P(ZeroWeight, AGridOntoItselfMovesValuesUnchanged)
{
    const cv::Vec3i size(21, 19, 18);
    const cv::Mat src = shaped(awkward({21, 19 * 18}, CV_32F), shapeOf(size));
    const cv::Matx44d grid(0.81, -0.44, 1.14, -115.3, 0.47, 0.88, 0.06, 97.7, -0.34, 0.16, 2.79, 20.1, 0, 0, 0, 1);
    cv::Matx44d inFloats = grid; // As a NIfTI file's two matrices differ.
    inFloats(0, 1) = float(grid(0, 1));
    for (const cv::Matx34d& matrix : {xcuda::voxelMatrix(grid, grid), xcuda::voxelMatrix(grid, inFloats)}) {
        for (const VolumeFilterPair& pair : volumeFilters) {
            const TensorOperation warp = [&](auto& a, auto& b) { xcuda::warpAffine3D(a, b, matrix, size, pair.flags); };
            EXPECT_TRUE(sameBytes(runOnTensors(GetParam(), src, shapeOf(size), CV_32F, warp), stacked(src)))
                << pair.flags;
            EXPECT_TRUE(sameBytes(runOnTensors(GetParam(), src, shapeOf(size), CV_32F, resizing3D(size, pair.flags)),
                                  stacked(src)));
        }
    }
}

TEST_P(ZeroWeight, SimpleZoomsMeetTheCentresExactly)
{
    const cv::Mat marks = cv::repeat(imageOf(CV_64F, {0, 1}), 4, 105);
    const cv::Mat src = spoiledAt(marks, CV_32F, NAN);
    const cv::Mat volume = shaped(cv::Mat(src.t()), {210, 2, 2});
    const VolumeBorder edge{cv::Vec3i::all(cv::BORDER_REPLICATE)};
    for (const cv::Vec2i& ratio :
         {cv::Vec2i(1, 3), {1, 5}, {1, 7}, {1, 14}, {1, 41}, {2, 3}, {3, 5}, {14, 15}, {7, 3}}) {
        SCOPED_TRACE(ratio);
        const double scale = double(ratio[0]) / ratio[1];
        const int length = 210 * ratio[1] / ratio[0];
        const cv::Matx33d exact(scale, 0, -scale, 0, 1, 0, 0, 0, 1);
        const auto weightsFor = [&](const cv::Matx33d& inverse) {
            cv::Mat_<cv::Vec2d> positions = reference::positionsOf(inverse, {length, 4});
            for (cv::Vec2d& position : positions)
                position[0] = std::round(position[0] * ratio[1]) / ratio[1];
            return reference::sample(marks, positions, reference::Filter::Linear, {cv::BORDER_REPLICATE, {}});
        };
        for (const cv::Matx33d& inverse : {exact, cv::Matx33d(cv::Matx33f(exact)), {-scale, 0, 209, 0, 1, 0, 0, 0, 1}})
            EXPECT_TRUE(isSpoiledOnlyBy(
                run(src, {length, 4},
                    warping(inverse, {length, 4}, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, {cv::BORDER_REPLICATE, {}})),
                weightsFor(inverse)));

        const cv::Matx34d alongZ(1, 0, 1e-17, 0, 0, 1, 0, 0, 0, 0, float(scale), -scale);
        const cv::Mat slices = weightsFor(exact).low.t();
        EXPECT_TRUE(isSpoiledOnlyBy(runOnTensors(GetParam(), volume, {length, 2, 2}, CV_32F,
                                                 warping3D(alongZ, {2, 2, length}, cv::INTER_LINEAR, edge)),
                                    {slices, slices, slices}));
    }
}

TEST_P(ZeroWeight, ASmallShiftIsNotTakenForRounding)
{
    EXPECT_TRUE(within(run(imageOf(CV_32F, {0, 1e5}), {1, 1}, warping(shift(-1e-5), {1, 1}, cv::INTER_LINEAR)),
                       imageOf(CV_32F, {1}), 1e-3));
}

TEST_P(ZeroWeight, TheSplineKeepsWhatIsNotFiniteToItsTaps)
{
    const cv::Vec3i size(40, 36, 38);
    const cv::Matx34d inverse(1, 0, 0, -2.5, 0, 1, 0, 0.5, 0, 0, 1, 0.5);
    const std::array<cv::Vec3i, 2> spoiled{{{20, 31, 32}, {1, 9, 9}}};
    const auto taps = [](double position, int voxel) { return std::abs(position - voxel) < 2; };
    for (const VolumeBorder& border : {VolumeBorder{cv::Vec3i::all(cv::BORDER_CONSTANT), NAN},
                                       {cv::Vec3i::all(cv::BORDER_CONSTANT), 2},
                                       {cv::Vec3i::all(cv::BORDER_REPLICATE)}}) {
        cv::Mat src = shaped(filled({40, 36 * 38}, CV_32F, 2), shapeOf(size));
        src.at<float>(shapeOf(spoiled[0]).data()) = NAN;
        src.at<float>(shapeOf(spoiled[1]).data()) = INFINITY;
        cv::Mat_<double> touched(36 * 38, 40, 0.0);
        reference::positionsOf(inverse, size).forEach<cv::Vec3d>([&](const cv::Vec3d& at, const int* place) {
            for (const cv::Vec3i& voxel : spoiled)
                touched(place) += taps(at[0], voxel[0]) && taps(at[1], voxel[1]) && taps(at[2], voxel[2]) ? 1 : 0;
            for (int axis = 0; axis < 3 && std::isnan(border.value); ++axis)
                touched(place) += at[axis] < 1 || at[axis] > size[axis] - 2 ? 1 : 0;
        });
        EXPECT_TRUE(isSpoiledOnlyBy(runOnTensors(GetParam(), src, shapeOf(size), CV_32F,
                                                 warping3D(inverse, size, xcuda::INTER_BSPLINE, border)),
                                    {touched, touched, touched}))
            << border.modes << border.value;
    }
}

} // namespace
} // namespace test
