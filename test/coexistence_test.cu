// xcuda beside other CUDA code in the process: its contexts, pools, captures and faults.

#include "support/every_call.hpp"
#include "support/old_device.hpp"
#include "support/streams.hpp"

#include <opencv2/xcudev.hpp>

#include <thread>

namespace test {
namespace {

using cv::cuda::GpuMat;
using GpuCoexistence = GpuTest;

/// Its name keeps it from compute-sanitizer, which would report the fault that one test causes.
using OwnProcess = GpuTest;

/// For a test that changes the whole process for good.
void inOwnProcess(const std::function<void()>& body)
{
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto runAndExit = [&] {
        body();
        const testing::TestResult& result = *testing::UnitTest::GetInstance()->current_test_info()->result();
        for (int i = 0; i < result.total_part_count(); ++i)
            std::cerr << result.GetTestPartResult(i);
        std::exit(result.Failed() ? 1 : 0);
    };
    EXPECT_EXIT(runAndExit(), testing::ExitedWithCode(0), "");
}

xcuda::Texture2D flatTexture(int value)
{
    return xcuda::Texture2D(GpuMat(filled({64, 64}, CV_8U, value)));
}

int valueOf(const xcuda::Texture2D& texture)
{
    GpuMat result;
    xcuda::warpAffine(texture, result, shift(0), {}, cv::INTER_NEAREST);
    return cv::Mat(result).at<uint8_t>(30, 30);
}

template <class... Arguments>
void callDriver(const char* name, Arguments... arguments)
{
    void* function = dlsym(dlopen("libcuda.so.1", RTLD_LAZY), name);
    ASSERT_EQ(reinterpret_cast<CUresult (*)(Arguments...)>(function)(arguments...), CUDA_SUCCESS) << name;
}

struct Twice {
    __device__ float operator()(float value) const { return 2 * value; }
};

void expectOverlappingTransform(cv::cuda::Stream& stream)
{
    const GpuMat row(imageOf(CV_32F, {1, 2, 3}));
    GpuMat shifted = row.colRange(1, 3);
    cv::xcudev::transformTiles<float>(row.colRange(0, 2), shifted, Twice{}, stream);
    stream.waitForCompletion();
    EXPECT_TRUE(sameBytes(cv::Mat(row), imageOf(CV_32F, {1, 2, 4})));
}

TEST_F(GpuCoexistence, ResourcesAreDestroyedInTheirOwnContext)
{
    const xcuda::Texture2D kept = flatTexture(11);
    CUcontext second = nullptr;
    callDriver("cuCtxCreate_v2", &second, 0U, CUdevice{0});
    xcuda::Texture2D droppedHere = flatTexture(22);
    xcuda::Texture2D droppedOnANewThread = flatTexture(22);
    xcuda::Texture2D droppedLast = flatTexture(22);
    callDriver("cuCtxPopCurrent_v2", &second);

    EXPECT_TRUE(rejects([&] { valueOf(droppedHere); }, "from another CUDA context"));
    droppedHere = xcuda::Texture2D();
    std::thread([&] { droppedOnANewThread = xcuda::Texture2D(); }).join();
    callDriver("cuCtxDestroy_v2", second);
    droppedLast = xcuda::Texture2D();

    const std::array fresh{flatTexture(33), flatTexture(33), flatTexture(33)};
    EXPECT_EQ(valueOf(kept), 11);
    EXPECT_EQ(valueOf(fresh[0]), 33);
    EXPECT_EQ(cudaGetLastError(), cudaSuccess);
}

TEST_F(GpuCoexistence, EveryCallLeavesAnotherThreadsCaptureAlone)
{
    EveryCall calls;
    const std::vector<cv::Mat> expected = calls.expectedResults();
    cv::cuda::Stream captured(cudaStreamNonBlocking);
    cv::cuda::Stream own(cudaStreamNonBlocking);
    const GpuMat image(filled({9, 9}, CV_8U, 1));
    GpuMat allocated;
    const CapturedGraph graph(captured, [&] {
        xcuda::brighten(image, image, 2, captured);
        std::thread([&] {
            EXPECT_NO_THROW(calls.queue(own));
            EXPECT_NO_THROW(xcuda::pyrUp(image, allocated));
            calls.dropObjects();
        }).join();
    });
    own.waitForCompletion();
    EXPECT_TRUE(calls.gave(expected));
    graph.replay();
    EXPECT_TRUE(sameBytes(cv::Mat(image), filled({9, 9}, CV_8U, 3)));
}

TEST_F(GpuCoexistence, NoCallFreesWhatItsGraphUses)
{
    GpuMat image(filled({8, 8}, CV_32F, 1));
    cv::cuda::GpuMatND volume(cv::cuda::GpuMatND::SizeArray{4, 4, 4}, CV_32F);
    GpuMat narrower = image.colRange(0, 4);
    cv::cuda::Stream stream;
    const CapturedGraph graph(stream, [&] {
        xcuda::brighten(image, image, 2, stream);
        EXPECT_TRUE(rejects([&] { xcuda::pyrDown(image, image, stream); }, "being captured"));
        EXPECT_TRUE(rejects(
            [&] {
                xcuda::resize3D(volume, volume, {2, 2, 2}, cv::INTER_LINEAR, stream);
            },
            "being captured"));
        EXPECT_TRUE(
            rejects([&] { cv::xcudev::transformTiles<float>(narrower, image, Twice{}, stream); }, "being captured"));
    });
    graph.replay();
    EXPECT_TRUE(sameBytes(cv::Mat(image), filled({8, 8}, CV_32F, 3)));
}

TEST_F(GpuCoexistence, GraphsOfGainsCurvesTablesAndListsCanBeCloned)
{
    const GpuMat large(noise({2050, 1030}, CV_8UC4));
    const GpuMat deep(noise({40, 30}, CV_16U));
    const cv::Mat table = noise({256, 1}, CV_32FC4);
    const cv::Mat deepTable = noise({65536, 1}, CV_8U);
    std::array<GpuMat, 4> results;
    cv::cuda::GpuMatND blob;
    const auto queue = [&](xcuda::StreamRef stream) {
        xcuda::brighten(large, results[0], 1, stream);
        xcuda::gammaCorrect(large, results[1], 0.8, -1, stream);
        xcuda::LUT(large, table, results[2], stream);
        xcuda::LUT(deep, deepTable, results[3], stream);
        xcuda::blobFromBoxes(deep, std::vector<cv::Rect>(300, {1, 2, 3, 4}), blob, {}, {}, stream);
    };
    queue({});
    const std::vector<cv::Mat> expected(results.begin(), results.end());

    cv::cuda::Stream stream;
    const CapturedGraph graph(stream, [&] { queue(stream); });
    EXPECT_TRUE(graph.couldBeCloned());
    for (GpuMat& result : results)
        xcuda::brightnessContrast(result, result, cv::Scalar(), cv::Scalar());
    graph.replay();
    for (size_t i = 0; i < results.size(); ++i)
        EXPECT_TRUE(sameBytes(cv::Mat(results.at(i)), expected[i])) << i;
}

void useBufferPool()
{
    cv::cuda::setBufferPoolUsage(true);
    cv::cuda::setBufferPoolConfig(0, 16 << 20, 4);
}

TEST_F(OwnProcess, EveryCallOnlyQueuesWorkWithABufferPool)
{
    inOwnProcess([] {
        useBufferPool();
        EveryCall calls;
        calls.queue({});
        cv::cuda::Stream stream;
        const HeldStream held(stream);
        calls.queue(stream);
        EXPECT_TRUE(held.stillHeld());
    });
}

TEST_F(OwnProcess, ABufferPoolGetsItsBuffersBackInOrder)
{
    inOwnProcess([] {
        useBufferPool();
        cv::cuda::Stream stream;
        cv::cuda::BufferPool pool(stream);
        GpuMat image = pool.getBuffer(256, 256, CV_8U);
        image.setTo(7);
        xcuda::TextureOptions options;
        options.storage = xcuda::TextureOptions::Storage::Bound;
        EXPECT_TRUE(rejects([&] { xcuda::Texture2D(image, options); }, "image is from a BufferPool"));
        EXPECT_EQ(valueOf(xcuda::Texture2D(GpuMat(image.size(), CV_8U, image.data, image.step), options)), 7);

        xcuda::pyrDown(image, image);
        pool.getBuffer(1024, 1024, CV_8U).setTo(99);
        EXPECT_TRUE(sameBytes(cv::Mat(image), filled({128, 128}, CV_8U, 7)));
    });
}

__global__ void fault()
{
    __trap();
}

TEST_F(OwnProcess, CallsNameTheErrorOfAnotherKernel)
{
    inOwnProcess([] {
        const GpuMat image(filled({9, 9}, CV_8U, 1));
        const xcuda::Texture2D texture(image);
        xcuda::brighten(image, image, 1);
        fault<<<1, 1>>>();
        const std::string error = cudaGetErrorName(cudaDeviceSynchronize());
        EXPECT_TRUE(rejects([&] { xcuda::brighten(image, image, 1); }, error));
        EXPECT_TRUE(rejects([&] { xcuda::autoLevels(image, image); }, error));
        EXPECT_TRUE(rejects([&] { xcuda::warpAffine(texture, image, shift(1), {}); }, error));
        std::thread([&] { EXPECT_TRUE(rejects([&] { xcuda::brighten(image, image, 1); }, error)); }).join();
    });
}

TEST_F(OwnProcess, EveryCallWorksWithNoMemoryPoolsAndAnOldDriver)
{
    inOwnProcess([] {
        if (!pretendOldDevice())
            return;
        EveryCall calls;
        const std::vector<cv::Mat> expected = calls.expectedResults();
        cv::cuda::Stream stream;
        calls.queue(stream);
        stream.waitForCompletion();
        EXPECT_TRUE(calls.gave(expected));
        expectOverlappingTransform(stream);

        calls.expectedResults();
        const CapturedGraph graph(stream, [&] { calls.queue(stream); });
        EveryCall(1).queue({}); // It would take over the graph's memory, had that been freed.
        graph.replay();
        EXPECT_TRUE(calls.gave(expected));

        const cv::Mat src = noise({40, 30}, CV_16U);
        const cv::Mat table = noise({65536, 1}, CV_8U);
        const GpuMat onGpu(src);
        GpuMat result;
        xcuda::LUT(onGpu, table, result);
        EXPECT_TRUE(sameBytes(reference::toDoubles(cv::Mat(result)), reference::lookUp(src, table)));
    });
}

TEST(Coexistence, ACallMayComeFromTheDestructorOfAThreadsObject)
{
    const auto demodulated = [] {
        cv::Mat iq;
        xcuda::demodulate(noise({200, 1}, CV_32F), iq, {20e6, 0, 5e6});
        return iq;
    };
    cv::Mat late;
    std::thread([&] {
        thread_local const std::shared_ptr<void> last(nullptr, [&](void* /*nothing*/) { late = demodulated(); });
        demodulated();
    }).join();
    EXPECT_TRUE(sameBytes(late, demodulated()));
}

} // namespace
} // namespace test
