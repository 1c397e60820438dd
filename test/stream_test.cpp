#include "support/operations.hpp"
#include "support/streams.hpp"

#include <thread>

namespace test {
namespace {

using cv::cuda::GpuMat;
using GpuStream = GpuTest;

constexpr int hardwareLinear = cv::INTER_LINEAR | xcuda::INTER_HARDWARE;

/// A chain of calls that uses every kernel, a texture and scratch memory.
struct Chain {
    GpuMat src{noise({260, 200}, CV_8UC4)};
    GpuMat bright, large, turned, xs, ys, mapped, toned, result;

    void queue(xcuda::StreamRef stream)
    {
        const cv::Matx23d matrix = affinePart(turn(src.size(), 10));
        xcuda::brightnessContrast(src, bright, 0.9, 3, -1, stream);
        xcuda::resize(bright, large, {400, 300}, 0, 0, cv::INTER_CUBIC, stream);
        xcuda::warpAffine(large, turned, matrix, {}, hardwareLinear, cv::BORDER_WRAP, {}, stream);
        xcuda::warpAffine(turned, turned, shift(3), {}, cv::INTER_LINEAR, cv::BORDER_CONSTANT, {}, stream);
        xcuda::buildWarpAffineMaps(matrix, true, src.size(), xs, ys, stream);
        xcuda::remap(turned, mapped, xs, ys, cv::INTER_LINEAR, cv::BORDER_REPLICATE, {}, stream);
        xcuda::gammaCorrect(mapped, toned, 0.8, CV_16U, stream);
        xcuda::LUT(toned, noise({65536, 1}, CV_16U), toned, stream);
        xcuda::autoLevels(toned, toned, 1, 99, -1, stream);
        xcuda::autoLevels(toned.reshape(1), toned.reshape(1), 0, 100, -1, stream);
        xcuda::resize(toned, result, {70, 50}, 0, 0, cv::INTER_AREA, stream);
    }

    /// Runs without a stream, and clears what that wrote.
    cv::Mat expectedResult()
    {
        queue({});
        cv::Mat expected(result);
        for (GpuMat* image : {&bright, &large, &turned, &xs, &ys, &mapped, &toned, &result})
            image->setTo(cv::Scalar());
        return expected;
    }
};

TEST_F(GpuStream, CallsOnlyQueueWork)
{
    Chain chain;
    const cv::Mat expected = chain.expectedResult();
    cv::cuda::Stream stream;
    {
        const HeldStream held(stream);
        for (int i = 0; i < 5; ++i)
            chain.queue(stream);
        EXPECT_TRUE(held.stillHeld());
    }
    stream.waitForCompletion();
    EXPECT_TRUE(sameBytes(cv::Mat(chain.result), expected));
}

TEST_F(GpuStream, CallsReplayFromAGraph)
{
    Chain chain;
    const cv::Mat expected = chain.expectedResult();
    cv::cuda::Stream stream;
    const CapturedGraph graph(stream, [&] { chain.queue(stream); });

    // These would take over the graph's texture object, had it been destroyed.
    Chain other;
    for (int i = 0; i < 10; ++i)
        other.queue(stream);
    graph.replay();
    EXPECT_TRUE(sameBytes(cv::Mat(chain.result), expected));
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
    std::array<std::thread, 8> threads;
    for (size_t i = 0; i < threads.size(); ++i)
        threads.at(i) = std::thread(shiftAgainAndAgain, int(i));
    for (std::thread& thread : threads)
        thread.join();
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
