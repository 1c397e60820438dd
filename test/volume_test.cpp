#include "support/volumes.hpp"

#include <fstream>

namespace test {
namespace {

ON_EVERY_PLACE(Volume);

const cv::Vec3i from(17, 9, 7);
const cv::Vec3i to(35, 18, 17);

/// Runs an operation, and holds it to the bytes of a whole Mat.
cv::Mat runLikeMat(Place place, const cv::Mat& src, cv::Vec3i size, const TensorOperation& operation)
{
    cv::Mat result = runOnTensors(place, src, shapeOf(size), src.type(), operation);
    if (place.onGpu || place.roi) {
        EXPECT_TRUE(sameBytes(result, runOnTensors({false, false}, src, shapeOf(size), src.type(), operation)));
    }
    return result;
}

TEST_P(Volume, WarpsEveryDepthWithEveryFilterAndBorder)
{
    const cv::Mat positions = reference::positionsOf(oblique, to);
    const std::vector<VolumeBorder> borders = volumeBorders();
    for (const auto& [flags, filter] : volumeFilters) {
        for (size_t i = 0; i < borders.size() * 2; ++i) {
            const VolumeBorder& border = borders[i / 2];
            const cv::Mat src = volumeFor(filter, from, voxelDepths.at(i % voxelDepths.size()));
            EXPECT_TRUE(matches(runLikeMat(GetParam(), src, to, warping3D(oblique, to, flags, border)),
                                reference::sampleVolume(src, positions, filter, border)))
                << "flags " << flags << ", border " << border.modes;
        }
    }
}

TEST_P(Volume, WarpsAtAnyScaleAndWithSidesOfOne)
{
    const VolumeBorder border{{cv::BORDER_REFLECT_101, cv::BORDER_CONSTANT, cv::BORDER_WRAP}, -5};
    for (const cv::Vec3i& size : {cv::Vec3i(96, 50, 45), {1, 1, 1}, {8, 1, 3}, {1, 5, 1}}) {
        const cv::Mat src = noiseOf(shapeOf(size), CV_16S);
        for (const double scale : {0.25, 1.0, 4.0, 128.0}) {
            cv::Matx34d matrix = oblique * scale;
            matrix(0, 3) = matrix(1, 3) = matrix(2, 3) = size[2] / 4.0;
            EXPECT_TRUE(
                matches(runLikeMat(GetParam(), src, to, warping3D(matrix, to, cv::INTER_LINEAR, border)),
                        reference::sampleVolume(src, reference::positionsOf(matrix, to), VolumeFilter::Linear, border)))
                << size << " by " << scale;
        }
    }
}

TEST_P(Volume, SplinePassesThroughTheVoxels)
{
    for (const cv::Vec3i& size : {cv::Vec3i(70, 45, 41), {1, 1, 1}, {3, 1, 2}}) {
        const cv::Mat src = noiseOf(shapeOf(size), CV_16S);
        for (const VolumeBorder& border : volumeBorders())
            EXPECT_TRUE(sameBytes(runOnTensors(GetParam(), src, shapeOf(size), CV_16S,
                                               warping3D(cv::Matx34d::eye(), size, xcuda::INTER_BSPLINE, border)),
                                  stacked(src)));
    }
}

TEST_P(Volume, SplinePassesThroughTheVoxelsOfAMap)
{
    const cv::Vec3i size(70, 45, 41);
    const cv::Mat src = noiseOf(shapeOf(size), CV_16S);
    const cv::Mat still = shaped(filled({70, 45 * 41}, CV_32FC3, 0), shapeOf(size));
    for (const VolumeBorder& border : volumeBorders())
        EXPECT_TRUE(sameBytes(
            runOnTensors(GetParam(), src, shapeOf(size), CV_16S,
                         remapping3D(GetParam(), still, xcuda::INTER_BSPLINE | cv::WARP_RELATIVE_MAP, border)),
            stacked(src)));
}

TEST_P(Volume, SplineFollowsTheBordersOfThinVolumes)
{
    const cv::Vec3i size(20, 18, 5);
    for (const cv::Vec3i& thin : {cv::Vec3i(9, 7, 1), {1, 2, 3}}) {
        const cv::Mat src = noiseOf(shapeOf(thin), CV_32F);
        for (const VolumeBorder& border : volumeBorders())
            EXPECT_TRUE(matches(
                runLikeMat(GetParam(), src, size, warping3D(oblique, size, xcuda::INTER_BSPLINE, border)),
                reference::sampleVolume(src, reference::positionsOf(oblique, size), VolumeFilter::Spline, border)))
                << thin << border.modes;
    }
}

/// The most memory that the process has had since this was last called.
double takePeakBytes()
{
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != "VmHWM:") {
    }
    double kibibytes = 0;
    status >> kibibytes;
    std::ofstream("/proc/self/clear_refs") << "5";
    return 1024 * kibibytes;
}

TEST(VolumeMemory, OfASplineIsTwoCopiesInFloatsHoweverThinItIs)
{
    for (const Shape& shape : {Shape{1, 1024, 1024}, {1024, 1024, 1}}) {
        const cv::Mat src = noiseOf(shape, CV_8U);
        cv::Mat dst;
        takePeakBytes();
        const double before = takePeakBytes();
        xcuda::warpAffine3D(src, dst, oblique, {8, 8, 8}, xcuda::INTER_BSPLINE, cv::BORDER_CONSTANT);
        EXPECT_GT(before, 0);
        EXPECT_LT(takePeakBytes() - before, 3 * sizeof(float) * src.total());
    }
}

TEST_P(Volume, TakesAForwardMatrixToWithinAThousandthOfAVoxel)
{
    // On a ramp, the linear filter gives back the position.
    const cv::Vec3i size(64, 64, 64);
    cv::Mat ramp;
    cv::extractChannel(reference::positionsOf(cv::Matx34d::eye(), size), ramp, 2);
    ramp.convertTo(ramp, CV_32F);
    const cv::Matx44d inverse(0.81, -0.44, 0.38, 15.3, 0.47, 0.88, 0.02, 7.7, -0.34, 0.16, 0.93, 20.1, 0, 0, 0, 1);
    const cv::Mat result =
        runOnTensors(GetParam(), shaped(ramp, shapeOf(size)), shapeOf(to), CV_32F, [&](auto& src, auto& dst) {
            xcuda::warpAffine3D(src, dst, inverse.inv().get_minor<3, 4>(0, 0), to);
        });
    cv::Mat depths;
    cv::extractChannel(reference::positionsOf(inverse.get_minor<3, 4>(0, 0), to), depths, 2);
    EXPECT_TRUE(within(reference::toDoubles(result), depths, 1e-3));
}

TEST_P(Volume, SidesMayBeLongerThanAGridIs)
{
    for (const cv::Vec3i& size : {cv::Vec3i(70000, 1, 2), {2, 70000, 1}, {1, 2, 70000}}) {
        const cv::Mat src = noiseOf(shapeOf(size), CV_8U);
        for (const TensorOperation& same :
             {warping3D(cv::Matx34d::eye(), size, cv::INTER_LINEAR), resizing3D(size, cv::INTER_LINEAR),
              resizing3D(size, cv::INTER_AREA), resizing3D(size, xcuda::INTER_LABEL)})
            EXPECT_TRUE(sameBytes(runOnTensors(GetParam(), src, shapeOf(size), CV_8U, same), stacked(src))) << size;
    }
}

TEST_P(Volume, KeepsTheFacesThatRoundingPutsOutsideATransparentBorder)
{
    const cv::Mat src = shaped(filled({30, 900}, CV_8U, 9), {30, 30, 30});
    const VolumeBorder transparent{cv::Vec3i::all(cv::BORDER_TRANSPARENT)};
    EXPECT_TRUE(
        sameBytes(runLikeMat(GetParam(), src, {12, 12, 12},
                             warping3D(cv::Matx34d::eye() * (29.0 / 11), {12, 12, 12}, cv::INTER_LINEAR, transparent)),
                  filled({12, 144}, CV_8U, 9)));
}

TEST_P(Volume, HasFloatWeights)
{
    const cv::Mat src = shaped(imageOf(CV_32F, {0, 1000, 100, 1100, 10, 1010, 110, 1110}), {2, 2, 2});
    const cv::Matx34d matrix(1, 0, 0, 0.001, 0, 1, 0, 0.5, 0, 0, 1, 0.25);
    EXPECT_TRUE(within(runLikeMat(GetParam(), src, {1, 1, 1}, warping3D(matrix, {1, 1, 1}, cv::INTER_LINEAR)),
                       imageOf(CV_32F, {53.5}), 1e-4));
}

TEST_P(Volume, NearestCopiesEveryDepth)
{
    const cv::Matx34d mirror(-1, 0, 0, from[0] - 1, 0, 1, 0, 0, 0, 0, 1, 0);
    for (const int depth : {CV_8S, CV_32S, CV_64F}) {
        const cv::Mat src = noiseOf(shapeOf(from), depth);
        cv::Mat flipped;
        cv::flip(stacked(src), flipped, 1);
        EXPECT_TRUE(sameBytes(runLikeMat(GetParam(), src, from, warping3D(mirror, from, cv::INTER_NEAREST)), flipped));
    }
}

TEST_P(Volume, LabelsVoteByWeight)
{
    // The nearest voxel has 5, and is outvoted by the two of 9. The two labels' mean, 7, never appears.
    const cv::Mat src = shaped(imageOf(CV_8U, {5, 9, 9, 1}), {1, 2, 2});
    const cv::Matx34d matrix(1, 0, 0, 0.4, 0, 1, 0, 0.4, 0, 0, 1, 0);
    EXPECT_TRUE(sameBytes(runLikeMat(GetParam(), src, {1, 1, 1}, warping3D(matrix, {1, 1, 1}, xcuda::INTER_LABEL)),
                          imageOf(CV_8U, {9})));
}

TEST_P(Volume, RemapsByPositionsAndByDisplacements)
{
    const cv::Vec3i size(21, 10, 6);
    const cv::Mat displacements = stacked(noiseOf(shapeOf(size), CV_32FC3)) * 2;
    const cv::Mat moved = reference::positionsOf(cv::Matx34d::eye(), size) + reference::toDoubles(displacements);
    cv::Mat absolute;
    moved.convertTo(absolute, CV_32F);
    const std::vector<VolumeBorder> borders = volumeBorders();
    size_t turn = 0;
    for (const auto& [flags, filter] : volumeFilters) {
        for (const int depth : voxelDepths) {
            const VolumeBorder& border = borders[turn++ % borders.size()];
            const cv::Mat src = volumeFor(filter, from, depth);
            const auto remapped = [&](const cv::Mat& map, int all) {
                return runOnTensors(GetParam(), src, shapeOf(size), depth,
                                    remapping3D(GetParam(), shaped(map, shapeOf(size)), all, border));
            };
            EXPECT_TRUE(matches(remapped(absolute, flags),
                                reference::sampleVolume(src, reference::toDoubles(absolute), filter, border)));
            EXPECT_TRUE(matches(remapped(displacements, flags | cv::WARP_RELATIVE_MAP),
                                reference::sampleVolume(src, moved, filter, border)));
        }
    }
}

TEST_P(Volume, GivesTheBorderValueWhereAPositionIsNotFinite)
{
    const cv::Mat src = shaped(filled({2, 4}, CV_32F, 5), {2, 2, 2});
    const cv::Mat map = shaped(
        imageOf(CV_32FC3, {std::nan(""), 0, 0, 0, HUGE_VAL, 0, 0, 0, -HUGE_VAL, 3e38, 0, 0, 0.5, 0.5, 0.5}), {1, 1, 5});
    const VolumeBorder border{cv::Vec3i::all(cv::BORDER_REPLICATE), 9};
    for (const auto& pair : volumeFilters) {
        EXPECT_TRUE(
            within(runOnTensors(GetParam(), src, {1, 1, 5}, CV_32F, remapping3D(GetParam(), map, pair.flags, border)),
                   imageOf(CV_32F, {9, 9, 9, 5, 5}), 5e-5));
        for (const auto& [shift, value] : {std::pair(6e9, 5), {std::nan(""), 9}})
            EXPECT_TRUE(within(runLikeMat(GetParam(), src, {2, 2, 2},
                                          warping3D({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, shift}, {}, pair.flags, border)),
                               filled({2, 4}, CV_32F, value), 5e-5));
    }
}

TEST_P(Volume, WorksInPlace)
{
    const cv::Mat src = noiseOf(shapeOf(to), CV_16S);
    for (const TensorOperation& operation :
         {warping3D(oblique, {}, cv::INTER_LINEAR), warping3D(oblique, {}, xcuda::INTER_BSPLINE),
          resizing3D(to, cv::INTER_AREA)}) {
        const PlacedTensor both(src, GetParam());
        operation(both.tensor(), both.tensor());
        EXPECT_TRUE(sameBytes(both.read(), runOnTensors(GetParam(), src, shapeOf(to), CV_16S, operation)));
    }
}

TEST_P(Volume, ResizesEveryDepthWithEveryFilter)
{
    const VolumeBorder edge{cv::Vec3i::all(cv::BORDER_REPLICATE)};
    for (const int depth : voxelDepths) {
        for (const cv::Vec3i& size : {cv::Vec3i(6, 14, 37), {23, 1, 3}}) {
            const cv::Mat positions = reference::positionsOf(reference::resizeMatrix(from, size), size);
            for (const auto& [flags, filter] : {volumeFilters[1], volumeFilters[2], volumeFilters[3]}) {
                const cv::Mat src = volumeFor(filter, from, depth);
                EXPECT_TRUE(matches(runLikeMat(GetParam(), src, size, resizing3D(size, flags)),
                                    reference::sampleVolume(src, positions, filter, edge)))
                    << flags;
            }
            const cv::Mat src = noiseOf(shapeOf(from), depth);
            for (const auto& [flags, filter] :
                 {std::pair<int, reference::Filter>(cv::INTER_AREA, reference::Filter::Area),
                  {cv::INTER_LINEAR | xcuda::INTER_ANTIALIAS, reference::Filter::AntialiasedLinear},
                  {cv::INTER_CUBIC | xcuda::INTER_ANTIALIAS, reference::Filter::AntialiasedCubic}})
                EXPECT_TRUE(matches(runLikeMat(GetParam(), src, size, resizing3D(size, flags)),
                                    reference::resizeVolume(src, size, filter)))
                    << flags;
        }
    }
}

TEST_P(Volume, ResizesWithBothNearestFilters)
{
    const cv::Mat src = shaped(imageOf(CV_8U, {10, 20, 30, 40, 50, 60}), {6, 1, 1});
    EXPECT_TRUE(sameBytes(runLikeMat(GetParam(), src, {1, 1, 2}, resizing3D({1, 1, 2}, cv::INTER_NEAREST)),
                          imageOf(CV_8U, {10, 40}, 2)));
    EXPECT_TRUE(sameBytes(runLikeMat(GetParam(), src, {1, 1, 2}, resizing3D({1, 1, 2}, cv::INTER_NEAREST_EXACT)),
                          imageOf(CV_8U, {20, 50}, 2)));
}

TEST_P(Volume, ReslicesPlanesAndSlabs)
{
    const cv::Mat src = noiseOf(shapeOf(from), CV_16S);
    const PlacedTensor volume(src, GetParam());
    xcuda::Slice slice;
    slice.size = {to[0], to[1]};
    slice.right = cv::Vec3d(oblique.col(0).val);
    slice.down = cv::Vec3d(oblique.col(1).val);
    slice.through = cv::Vec3d(oblique.col(2).val);
    slice.origin = oblique * cv::Vec4d(0, 0, 4, 1);
    const auto resliced = [&](int type) {
        Placed result = put(filled(slice.size, type, untouched));
        xcuda::reslice(volume.tensor(), result.array(), slice, cv::INTER_LINEAR, cv::BORDER_CONSTANT, -9);
        return result.read();
    };
    const auto exactly = [](const cv::Mat& values) { return reference::Truth{values, values, values}; };

    const cv::Mat layers = reference::sampleVolume(src, reference::positionsOf(oblique, {to[0], to[1], 9}),
                                                   VolumeFilter::Linear, {cv::Vec3i::all(cv::BORDER_CONSTANT), -9})
                               .low.reshape(1, 9);
    const cv::Mat middle = layers.row(4).reshape(1, to[1]);
    EXPECT_TRUE(matches(resliced(CV_16S), exactly(middle)));

    slice.window = xcuda::Window{100, 20000, xcuda::WindowFunction::LinearExact};
    EXPECT_TRUE(matches(resliced(CV_8U), exactly(((middle - 100) / 20000 + 0.5) * 255)));

    slice.window.reset();
    slice.samples = 9;
    for (const auto& [projection, reduction] : {std::pair(xcuda::Projection::Maximum, cv::REDUCE_MAX),
                                                {xcuda::Projection::Minimum, cv::REDUCE_MIN},
                                                {xcuda::Projection::Mean, cv::REDUCE_AVG}}) {
        cv::Mat projected;
        cv::reduce(layers, projected, 0, reduction);
        slice.projection = projection;
        EXPECT_TRUE(matches(resliced(CV_16S), exactly(projected.reshape(1, to[1]))));
    }
}

TEST_P(Volume, ProjectsOnlyTheVolumeWithATransparentBorder)
{
    const PlacedTensor volume(shaped(imageOf(CV_16S, {10, 30}), {2, 1, 1}), GetParam());
    xcuda::Slice slice;
    slice.size = {2, 1};
    slice.samples = 7;
    slice.projection = xcuda::Projection::Mean;
    Placed result = put(filled(slice.size, CV_16S, untouched));
    xcuda::reslice(volume.tensor(), result.array(), slice, cv::INTER_LINEAR, cv::BORDER_TRANSPARENT);
    EXPECT_TRUE(sameBytes(result.read(), imageOf(CV_16S, {20, untouched})));
}

TEST(VolumeErrors, NameTheArgumentAndLeaveTheResult)
{
    const cv::Mat src = noiseOf({3, 4, 5}, CV_16S);
    const cv::Matx34d same = cv::Matx34d::eye();
    cv::Mat dst;
    EXPECT_TRUE(rejects(
        [&] {
            xcuda::resize3D(stacked(src), dst, {2, 2, 2});
        },
        "src is [12 x 5]; it must be a matrix of 3"));
    EXPECT_TRUE(rejects([&] { xcuda::resize3D(cv::Mat(), dst, {2, 2, 2}); }, "src is empty"));
    EXPECT_TRUE(rejects([&] { xcuda::resize3D(noiseOf({2, 2, 2}, CV_8UC3), dst, {2, 2, 2}); }, "of one channel"));
    EXPECT_TRUE(rejects([&] { xcuda::resize3D(noiseOf({2, 2, 2}, CV_64F), dst, {2, 2, 2}); }, "src's depth is CV_64F"));
    EXPECT_TRUE(rejects([&] { xcuda::resize3D(src, dst, {2, 0, 2}); }, "dsize is"));
    EXPECT_TRUE(rejects([&] { xcuda::resize3D(src, dst, cv::Vec3i::all(1 << 24)); }, "64 TiB"));
    EXPECT_TRUE(rejects([&] { xcuda::warpAffine3D(src, dst, same, {}, cv::INTER_CUBIC); }, "INTER_BSPLINE"));
    EXPECT_TRUE(rejects([&] { xcuda::warpAffine3D(src, dst, cv::Matx34d(), {}); }, "invertible"));
    EXPECT_TRUE(rejects(
        [&] {
            xcuda::warpAffine3D(src, dst, same, {}, cv::INTER_LINEAR, {cv::BORDER_TRANSPARENT, 0, 0});
        },
        "along all axes"));
    EXPECT_TRUE(rejects([&] { xcuda::remap3D(src, dst, src); }, "map is CV_16SC1"));
    EXPECT_TRUE(rejects([&] { xcuda::reslice(src, dst, {}); }, "slice.size is 0x0"));
    EXPECT_TRUE(dst.empty());

    cv::cuda::GpuMatND elsewhere;
    EXPECT_TRUE(rejects([&] { xcuda::warpAffine3D(src, elsewhere, same, {}); }, "dst is on the GPU"));
    std::array<int16_t, 8> owned{};
    cv::Mat header(Shape{2, 2, 2}, CV_16S, owned.data());
    EXPECT_TRUE(rejects([&] { xcuda::warpAffine3D(src, header, same, {}); }, "dst is fixed at [2 x 2 x 2]"));
}

TEST(VolumeResult, IsAllocatedAndClearedWhereItIsTransparent)
{
    cv::Mat volume = shaped(filled({2, 4}, CV_8U, 9), {2, 2, 2});
    xcuda::warpAffine3D(volume, volume, cv::Matx34d::eye(), {3, 1, 2}, cv::INTER_LINEAR, cv::BORDER_TRANSPARENT);
    EXPECT_TRUE(sameBytes(stacked(volume), imageOf(CV_8U, {9, 9, 0, 9, 9, 0}, 2)));
}

TEST(VolumeGrid, KeepsItsCentreAndAxesAtANewSpacing)
{
    const xcuda::VolumeGrid grid{{10, 20, 5}, {0, -1, 0, 7, 2, 0, 0, -3, 0, 0, 4, 1, 0, 0, 0, 1}};
    EXPECT_EQ(grid.spacing(), cv::Vec3d(2, 1, 4));
    const xcuda::VolumeGrid fine = grid.withSpacing({1, 2, 0.5});
    EXPECT_EQ(fine.size, cv::Vec3i(20, 10, 40));
    EXPECT_EQ(fine.spacing(), cv::Vec3d(1, 2, 0.5));
    EXPECT_EQ(fine.indexToWorld * cv::Vec4d(9.5, 4.5, 19.5, 1), grid.indexToWorld * cv::Vec4d(4.5, 9.5, 2, 1));
    EXPECT_EQ(xcuda::voxelMatrix(fine.indexToWorld, grid.indexToWorld), reference::resizeMatrix(grid.size, fine.size));

    const cv::Matx44d upwards(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 8, 0, 0, 0, 1);
    EXPECT_EQ(xcuda::voxelMatrix(grid.indexToWorld, grid.indexToWorld, upwards) * cv::Vec4d(1, 1, 1, 1),
              cv::Vec3d(1, 1, 3));
    EXPECT_TRUE(rejects([&] { grid.withSpacing({1, 0, 1}); }, "the spacing is 0"));
    EXPECT_TRUE(rejects([&] { xcuda::voxelMatrix(grid.indexToWorld, {}); }, "dstIndexToWorld"));
}

using GpuVolumeLarge = GpuTest;

TEST_F(GpuVolumeLarge, ReachesPastFourGibibytes)
{
    if (cv::cuda::DeviceInfo().freeMemory() < size_t{9} << 30)
        GTEST_SKIP() << "the GPU has too little memory";
    // Each slice has its own value, and the last ones lie past 2^32 bytes in the source and in the result. Only a soak
    // fills whole slices, which would take a sanitizer hours.
    const cv::Vec3i size = soaking() ? cv::Vec3i(2048, 2048, 1030) : cv::Vec3i(16, 9, 1030);
    const auto partOfALargeVolume = [&] {
        const cv::cuda::GpuMatND whole(cv::cuda::GpuMatND::SizeArray{1030, 2048, 2048}, CV_8U);
        return whole({cv::Range::all(), {0, size[1]}, {0, size[0]}});
    };
    const cv::cuda::GpuMatND src = partOfALargeVolume();
    const cv::cuda::GpuMatND dst = partOfALargeVolume();
    cv::cuda::GpuMatND column;
    cv::Mat ramp(Shape{size[2], 1, 1}, CV_8U);
    for (int z = 0; z < size[2]; ++z)
        ramp.data[z] = uint8_t(z % 251);
    column.upload(ramp);
    xcuda::resize3D(column, src, size);
    xcuda::warpAffine3D(src, dst, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1}, {});
    xcuda::resize3D(dst, column, {1, 1, size[2]}, cv::INTER_NEAREST_EXACT);
    cv::Mat result;
    column.download(result);
    EXPECT_TRUE(sameBytes(stacked(result).rowRange(1, size[2]), stacked(ramp).rowRange(0, size[2] - 1)));
}

TEST_P(Volume, LeavesAVoxelAloneWhosePositionIsVast)
{
    const cv::Mat far = shaped(imageOf(CV_32FC3, {0x1p40, 0, 0}), {1, 1, 1});
    const TensorOperation remap = [&](auto& a, auto& b) {
        xcuda::remap3D(a, b, PlacedTensor(far, GetParam()).tensor(), cv::INTER_LINEAR, cv::BORDER_TRANSPARENT);
    };
    EXPECT_TRUE(sameBytes(runOnTensors(GetParam(), noiseOf({3, 3, 3}, CV_8U), {1, 1, 1}, CV_8U, remap),
                          filled({1, 1}, CV_8U, untouched)));
}

} // namespace
} // namespace test
