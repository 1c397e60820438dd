// Which kernel a job takes, on a large card and on a small one.

#include "gather/plan.hpp"
#include "pointwise/curve_job.hpp"
#include "runtime/device_memory.hpp"
#include "separable/banded_plan.hpp"
#include "separable/plan.hpp"
#include "support/every_call.hpp"
#include "support/kernels.hpp"
#include "support/streams.hpp"

namespace cv::xcuda::core {
namespace {

constexpr Device h200{132, 228};
constexpr Device orin{8, 164};
constexpr Device t4{40, 64};
constexpr Size size720p{1280, 720}, size1080p{1920, 1080}, size4K{3840, 2160};
constexpr PixelType bgr{Depth::U8, 3};

Device forcing(Kernel kernel)
{
    return {h200.multiprocessors, h200.sharedKilobytes, Device::bitOf(kernel)};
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

std::vector<BandedStep> bandedSteps(PixelType type, const std::vector<Size>& from, Size to, int flags,
                                    const Device& device, int count = 1)
{
    BandedWork work{{}, std::max(count, int(from.size())), {}, {}};
    for (const Size size : from)
        work.resizes.push_back(
            ItemResize::whole(ResizeMethod::of(resizing(type, size, to).envelope, type, filterNamed(flags))));
    work.summation = summationFor(work.resizes[0].method, type.depth);
    std::vector<BandedStep> steps;
    visitArithmetic<true>(work.summation, [&](auto arithmetic) {
        steps = planBanded(work, NumberSizes::of<decltype(arithmetic)>(), {type, {}, true, true, false, true, false},
                           device);
    });
    return steps;
}

TEST(Plans, SplitThePassesOnlyWhereFewResultsReadManyPixels)
{
    constexpr int cubic = INTER_CUBIC | INTER_ANTIALIAS;
    constexpr Size photograph{4032, 3024}, network{224, 224};
    EXPECT_EQ(bandedSteps(bgr, {size4K}, size1080p, cubic, h200).size(), 1U);
    EXPECT_EQ(bandedSteps(bgr, {{640, 480}}, network, cubic, h200).size(), 1U);
    EXPECT_EQ(bandedSteps(bgr, {photograph}, network, cubic, h200, 64).size(), 1U);
    EXPECT_EQ(bandedSteps(bgr, {photograph}, {1, 1}, cubic, h200).size(), 2U);
    EXPECT_EQ(bandedSteps(bgr, {photograph}, {8, 8}, INTER_AREA, orin).size(), 2U);

    EXPECT_EQ(bandedSteps(bgr, {{16384, 1}, {16383, 1}}, {1, 16384}, cubic, h200).size(), 4U);
    EXPECT_EQ(bandedSteps(bgr, {{1000, 200}, {20, 900}, size1080p}, network, cubic, h200).size(), 1U);

    const auto steps = bandedSteps(bgr, {{50, 40}, photograph, {64, 64}}, {16, 16}, cubic, h200);
    ASSERT_EQ(steps.size(), 3U);
    EXPECT_EQ(steps[0].items, ItemGroup{1});
    EXPECT_EQ(steps[2].items, (ItemGroup{0, 2}));
}

TEST(Plans, FitAnyResizeInSharedMemory)
{
    RNG random(1);
    const auto side = [&] { return int(std::exp2(random.uniform(0.0, 21.0))); };
    for (int i = 0; i < 20000; ++i) {
        const PixelType type{i % 2 == 0 ? Depth::U8 : Depth::U16, random.uniform(1, 11)};
        const int flags = std::array<int, 3>{INTER_AREA, INTER_LANCZOS4, INTER_LANCZOS3 | INTER_ANTIALIAS}.at(i % 3);
        for (const BandedStep& step :
             bandedSteps(type, {{side(), side()}}, {side(), side()}, flags, i % 5 == 0 ? h200 : t4))
            ASSERT_LE(step.launch.layout.bytes, step.launch.budget);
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
    for (const char* kernel : {"walkKernel", "sparseKernel", "bandedKernel", "boxKernel", "matrixKernel",
                               "gatherKernel", "brickKernel", "transformKernel", "sliceWalkKernel", "splineKernel",
                               "directKernel", "copyKernel", "warpedBlobKernel", "beamKernel"})
        EXPECT_NE(names.find(kernel), std::string::npos) << kernel;
}

} // namespace
} // namespace cv::xcuda::core
