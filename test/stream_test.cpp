#include "support/every_call.hpp"
#include "support/kernels.hpp"
#include "support/operations.hpp"
#include "support/streams.hpp"

namespace test {
namespace {

using cv::cuda::GpuMat;
using GpuStream = GpuTest;

TEST_F(GpuStream, EveryCallOnlyQueuesWork)
{
    withEveryKernel(true, [] {
        EveryCall calls;
        const std::vector<cv::Mat> expected = calls.expectedResults();
        cv::cuda::Stream stream;
        {
            const HeldStream held(stream);
            for (int i = 0; i < 3; ++i)
                calls.queue(stream);
            calls.dropObjects();
            EXPECT_TRUE(held.stillHeld());
        }
        stream.waitForCompletion();
        EXPECT_TRUE(calls.gave(expected));
    });
}

TEST_F(GpuStream, EveryCallReplaysFromAGraphAfterItsObjectsAreGone)
{
    withEveryKernel(true, [] {
        EveryCall calls;
        const std::vector<cv::Mat> expected = calls.expectedResults();
        cv::cuda::Stream stream;
        const CapturedGraph graph(stream, [&] { calls.queue(stream); });
        calls.dropObjects();

        // These would take over the graph's textures and memory, had they been freed.
        EveryCall others(1);
        for (int i = 0; i < 3; ++i)
            others.queue({});
        graph.replay();
        EXPECT_TRUE(calls.gave(expected));
    });
}

TEST_F(GpuStream, EveryCallRunsOnEightThreadsAtOnce)
{
    withEveryKernel(true, [] {
        onEightThreads([](int thread) {
            EveryCall calls(thread);
            const std::vector<cv::Mat> expected = calls.expectedResults();
            cv::cuda::Stream stream;
            for (int i = 0; i < 5; ++i)
                calls.queue(stream);
            stream.waitForCompletion();
            EXPECT_TRUE(calls.gave(expected));
        });
    });
}

TEST_F(GpuStream, QueuedTexturesOutliveTheirCalls)
{
    const cv::Size size(200, 200);
    std::vector<GpuMat> sources;
    std::vector<GpuMat> results;
    for (int i = 0; i < 100; ++i) {
        sources.emplace_back(filled(size, CV_8U, i));
        results.emplace_back(size, CV_8U);
    }
    const auto queue = [&](int i, xcuda::StreamRef stream) {
        xcuda::warpAffine(sources[i], results[i], shift(0.5), size, hardwareLinear, cv::BORDER_REPLICATE, {}, stream);
    };
    queue(0, {});

    cv::cuda::Stream stream;
    {
        const HeldStream held(stream);
        for (int i = 0; i < 100; ++i)
            queue(i, stream);
        EXPECT_TRUE(held.stillHeld());
    }
    stream.waitForCompletion();
    for (int i = 0; i < 100; ++i)
        EXPECT_TRUE(sameBytes(cv::Mat(results[i]), filled(size, CV_8U, i)));
}

TEST_F(GpuStream, ThreadsShareNoParameters)
{
    const cv::Mat src = noise({64, 8}, CV_8U);
    const GpuMat onGpu(src);
    constexpr int calls = 500;
    const auto shiftAgainAndAgain = [&](int by) {
        cv::cuda::Stream stream;
        const GpuMat results(calls * src.rows, 40, CV_8U);
        for (int i = 0; i < calls; ++i)
            xcuda::warpAffine(onGpu, results.rowRange(i * src.rows, (i + 1) * src.rows), shift(-by), {40, src.rows},
                              i % 2 == 0 ? cv::INTER_LINEAR : hardwareLinear, cv::BORDER_CONSTANT, {}, stream);
        stream.waitForCompletion();
        EXPECT_TRUE(sameBytes(cv::Mat(results), cv::repeat(src.colRange(by, by + 40), calls, 1)));
    };
    onEightThreads(shiftAgainAndAgain);
}

TEST_F(GpuStream, MayBeAPlainCudaStream)
{
    cudaStream_t stream = nullptr;
    ASSERT_EQ(cudaStreamCreate(&stream), cudaSuccess);
    const GpuMat image(filled({9, 9}, CV_8U, 1));
    xcuda::brighten(image, image, 2, stream);
    EXPECT_EQ(cudaStreamSynchronize(stream), cudaSuccess);
    EXPECT_TRUE(sameBytes(cv::Mat(image), filled({9, 9}, CV_8U, 3)));
    cudaStreamDestroy(stream);
}

} // namespace
} // namespace test
