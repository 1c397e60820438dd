// Which kernel a job takes, on a large card and on a small one.

#include "gather/plan.hpp"
#include "pointwise/curve_job.hpp"
#include "runtime/device_memory.hpp"
#include "separable/plan.hpp"
#include "support/every_call.hpp"
#include "support/kernels.hpp"
#include "support/streams.hpp"

namespace cv::xcuda::core {
namespace {

constexpr Device h200{132};
constexpr Device orin{8};
constexpr Size size720p{1280, 720}, size1080p{1920, 1080}, size4K{3840, 2160};
constexpr PixelType bgr{Depth::U8, 3};

Device forcing(Kernel kernel)
{
    return {h200.multiprocessors, Device::bitOf(kernel)};
}

ResizeWork resizing(PixelType type, Size from, Size to, int items = 1)
{
    return {type, {ResizeAxis::bySize(from.width, to.width), ResizeAxis::bySize(from.height, to.height)}, items};
}

GatherPlan turning(PixelType type, Size size, const Device& device, int items = 1, double ratio = 1)
{
    const std::vector<Slope> slopes{{0.866 * ratio, 0.5 * ratio, 0.5 * ratio, 0.866 * ratio}};
    return planGather({2, type, true, size, items, 0, slopes}, device);
}

TEST(Plans, WalkInAnUpscaleAndNotInADownscale)
{
    for (const Device& device : {h200, orin}) {
        const TapPlan up = planTaps(resizing(bgr, size1080p, size4K), 2, true, device);
        EXPECT_EQ(up.kernel, Kernel::Walk);
        EXPECT_EQ(up.columns, walk::Columns::Quads);
        const TapPlan down = planTaps(resizing(bgr, size4K, size720p), 2, true, device);
        EXPECT_EQ(down.kernel, Kernel::Sparse);
        EXPECT_EQ(down.channels, 3);
        EXPECT_EQ(planTaps(resizing(bgr, size4K, size1080p), 4, false, device).kernel, Kernel::Walk);
        EXPECT_EQ(planTaps(resizing(bgr, size4K, {16, 9}), 4, false, device).kernel, Kernel::Sparse);
    }
}

TEST(Plans, StoreSideBySideOnlyWhatIsPlainAndAligned)
{
    ResizeWork converting = resizing(bgr, size1080p, size4K);
    converting.plain = false;
    ResizeWork inRoi = resizing(bgr, size1080p, size4K);
    inRoi.resultBits = 3;
    for (const ResizeWork& work : {converting, inRoi})
        EXPECT_EQ(planTaps(work, 2, true, h200).columns, walk::Columns::FewApart);
}

TEST(Plans, GiveASmallCardAndABatchTallerTiles)
{
    const auto rows = [](const Device& device, int items) {
        return planTaps(resizing(bgr, {320, 180}, {640, 360}, items), 2, true, device).rows;
    };
    EXPECT_EQ(rows(h200, 1), 2);
    EXPECT_EQ(rows(orin, 1), 9);
    EXPECT_GT(rows(h200, 64), 9);
}

TEST(Plans, ChooseAmongSpans)
{
    for (const Device& device : {h200, orin}) {
        EXPECT_EQ(planSpans(resizing(bgr, size4K, size720p), 4, true, device), Kernel::Box);
        EXPECT_EQ(planSpans(resizing(bgr, size4K, {1366, 768}), 4, true, device), Kernel::LongSpan);
        EXPECT_EQ(planSpans(resizing({Depth::U8, 4}, size4K, {1366, 768}), 4, true, device), Kernel::ShortSpan);
        EXPECT_EQ(planSpans(resizing({Depth::U8, 4}, size4K, size720p), 13, false, device), Kernel::LongSpan);
    }
}

TEST(Plans, WarpThroughSharedMemoryOnceTilesFillTheCard)
{
    EXPECT_EQ(turning(bgr, size4K, h200).kernel, Kernel::Matrix);
    EXPECT_EQ(turning(bgr, {640, 480}, h200).kernel, Kernel::Gather);
    EXPECT_EQ(turning(bgr, {640, 480}, orin).kernel, Kernel::Matrix);
    EXPECT_EQ(turning(bgr, {224, 224}, orin).kernel, Kernel::Matrix);
    EXPECT_EQ(turning(bgr, {64, 64}, orin).kernel, Kernel::Gather);
    EXPECT_EQ(turning(bgr, {224, 224}, h200, 256).kernel, Kernel::Matrix);
    EXPECT_EQ(turning(bgr, size1080p, h200, 1, 2).kernel, Kernel::Gather);
    EXPECT_EQ(turning({Depth::F32, 4}, size4K, h200).kernel, Kernel::Gather);
}

TEST(Plans, TabulateACurveSoonerOnASmallCard)
{
    constexpr double bytes = 1920 * 1080 * 3;
    EXPECT_EQ(planCurve(Depth::U8, bytes, h200), Kernel::Curve);
    EXPECT_EQ(planCurve(Depth::U8, bytes, orin), Kernel::Table);
    EXPECT_EQ(planCurve(Depth::U16, bytes, orin), Kernel::Curve);
}

TEST(Plans, TakeAForcedKernelIfItCanDoTheWork)
{
    EXPECT_EQ(turning(bgr, {9, 9}, forcing(Kernel::Matrix)).kernel, Kernel::Matrix);
    EXPECT_EQ(turning(bgr, {9, 9}, forcing(Kernel::Matrix), 1, 50).kernel, Kernel::Gather);
    EXPECT_EQ(turning(bgr, size4K, forcing(Kernel::Gather)).kernel, Kernel::Gather);
    EXPECT_EQ(planTaps(resizing(bgr, size4K, size1080p), 2, true, forcing(Kernel::Walk)).kernel, Kernel::Walk);
    EXPECT_EQ(planTaps(resizing(bgr, size1080p, size4K), 2, true, forcing(Kernel::Sparse)).kernel, Kernel::Sparse);
}

TEST(Plans, SendAnR525DriverNoArgumentsPast4Kilobytes)
{
    EXPECT_EQ(pieceBytesFor(8, 12000), 1024U);
    EXPECT_EQ(pieceBytesFor(65536, 12000), 4000U);
    EXPECT_EQ(pieceBytesFor(65536, 12010), pieceBytes.back());
}

using GpuPlans = test::GpuTest;

TEST_F(GpuPlans, ForcingReachesEveryKernel)
{
    std::string names;
    test::withEveryKernel(true, [&] {
        test::EveryCall calls;
        calls.queue({});
        cuda::Stream stream;
        const test::CapturedGraph graph(stream, [&] { calls.queue(stream); });
        for (const std::string& name : graph.kernels())
            names += name;
    });
    if (names.empty())
        GTEST_SKIP() << "this driver cannot name kernels";
    for (const char* kernel : {"walkKernel", "sparseKernel", "spanKernel", "shortSpanKernel", "boxKernel",
                               "matrixKernel", "gatherKernel", "brickKernel", "transformKernel", "sliceWalkKernel",
                               "splineKernel", "resizedBlobKernel", "warpedBlobKernel", "beamKernel"})
        EXPECT_NE(names.find(kernel), std::string::npos) << kernel;
}

} // namespace
} // namespace cv::xcuda::core
