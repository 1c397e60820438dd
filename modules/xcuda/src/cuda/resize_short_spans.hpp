#pragma once

#include "../scaled_sum.hpp"
#include "../span_scheme.hpp"
#include "../type_dispatch.hpp"
#include "opencv2/xcudev/launch.hpp"
#include "opencv2/xcudev/wide_read.hpp"
#include "tuning.hpp"

// Spans of up to four taps on wide pixels, which a thread sums on its own.

namespace cv::xcuda::short_spans {

using namespace xcudev;

constexpr int threads = tuning::shortSpanThreads;
constexpr int maxTaps = 4;

/// A span with its weights worked out. Past its end they are -0, which leaves even a sum of -0 as it is.
struct alignas(wordBytes) WeighedSpan {
    int first, count;
    Weights<float> total;
    Array<float, maxTaps> weights;

    template <class Scale>
    __device__ static WeighedSpan of(const SpanScheme& scheme, const Span& span, const Scale& scale)
    {
        Array<float, maxTaps> weights;
        float total = 0;
        XCUDEV_UNROLL
        for (int k = 0; k < maxTaps; ++k) {
            const float weight = k < span.count ? scheme.weight(span, k) : -0.0F;
            weights[k] = scale(weight);
            total += weight;
        }
        return {span.first, span.count, Weights<float>::of(total), weights};
    }
};

/// The bits of a run of pixels, as single loads bring them, with zeros for those that are not wanted.
template <class P, int Taps>
struct PixelRun {
    static constexpr int rowsAtOnce = Taps == 3 ? 3 : tuning::pixelsAtOnce<P, Taps>;
    using Unit = std::conditional_t<P::channels == 3, typename P::Channel, WideUnit<P>>;
    using Bits = Array<Unit, sizeof(P) / sizeof(Unit)>;

    Array<Bits, Taps> bits;

    __device__ static PixelRun load(const uint8_t* first, int wanted)
    {
        PixelRun run{};
        XCUDEV_UNROLL
        for (int i = 0; i < Taps; ++i)
            if (i < wanted)
                run.bits[i] = reinterpret_cast<const Bits*>(first)[i];
        return run;
    }

    __device__ Array<P, Taps> unpacked() const
    {
        if constexpr (isMadeOfBytes<P> && sizeof(P) == 4)
            return unpack<Array<P, Taps>>(bitCast<Array<uint32_t, Taps>>(bits));
        else
            return bitCast<Array<P, Taps>>(bits);
    }
};

/// Sums a run of columns down a span.
template <class P, int Taps>
__device__ auto sumColumns(const uint8_t* first, size_t step, int wanted, const WeighedSpan& down)
{
    using Run = PixelRun<P, Taps>;
    constexpr int batch = Run::rowsAtOnce;
    Array<Array<float, P::channels>, Taps> sums{};
    XCUDEV_NO_UNROLL
    for (int top = 0; top < (batch < Taps ? down.count : 1); top += batch) {
        Array<Run, batch> runs;
        XCUDEV_UNROLL
        for (int j = 0; j < batch; ++j, first += step)
            runs[j] = Run::load(first, j == 0 || top + j < down.count ? wanted : 0);
        XCUDEV_UNROLL
        for (int j = 0; j < batch; ++j) {
            const auto pixels = runs[j].unpacked();
            XCUDEV_UNROLL
            for (int i = 0; i < Taps * P::channels; ++i) {
                float& sum = sums[i / P::channels][i % P::channels];
                sum = ScaledSum<typename P::Channel>::addTap(1, sum, down.weights[top + j],
                                                             pixels[i / P::channels][i % P::channels]);
            }
        }
    }
    return sums;
}

template <class T, int N, int Taps>
__global__ void __launch_bounds__(threads, tuning::shortSpanBlocksAtOnce(Taps, N * sizeof(T)))
    shortSpanKernel(SpanScheme scheme, Resizing<T> job, int rowsPerBlock)
{
    using P = Pixel<T, N>;
    __shared__ WeighedSpan rowSpans[tuning::shortSpanMaxRows];

    const int thread = int(threadIdx.x);
    const int x = tileColumn() * threads + thread;
    const int top = tileRow() * rowsPerBlock;
    const int count = lesser(rowsPerBlock, job.dst.height - top);
    if (thread < count)
        rowSpans[thread] = WeighedSpan::of(scheme, scheme.span(job.y, top + thread),
                                           [](float weight) { return ScaledSum<T>::weight(weight); });
    const auto across = WeighedSpan::of(scheme, scheme.span(job.x, lesser(x, job.x.dstSize - 1)),
                                        [](float weight) { return weight * ScaledSum<T>::unit; });
    __syncthreads();
    awaitEarlierWork();
    if (x >= job.x.dstSize)
        return;

    uint8_t* target = job.dst.bytes(x * N, top);
    XCUDEV_NO_UNROLL
    for (int y = 0; y < count; ++y, target += job.dst.step) {
        const WeighedSpan& down = rowSpans[y];
        const auto columns =
            sumColumns<P, Taps>(job.src.bytes(across.first * N, down.first), job.src.step, across.count, down);
        P result;
        XCUDEV_UNROLL
        for (int c = 0; c < N; ++c) {
            float sum = 0;
            XCUDEV_UNROLL
            for (int k = 0; k < Taps; ++k)
                SpanScheme::add<T>(sum, across.weights[k], columns[k][c]);
            result[c] = scheme.finish<T>(sum, across.total, down.total);
        }
        assignWhole(*reinterpret_cast<P*>(target), result);
    }
}

/// False if the spans are too long, or the pixels too narrow or not aligned.
template <class T>
bool launch(const SpanScheme& scheme, const Resizing<T>& job, cudaStream_t stream)
{
    const double taps = std::max(scheme.extent(job.x), scheme.extent(job.y));
    if (!tuning::shortSpansPay(sizeof(T), job.channels) || !job.packed || taps > maxTaps)
        return false;
    const int across = ceilDiv(job.x.dstSize, threads);
    const int rows =
        tuning::rowsToFill(across, job.dst.height, tuning::shortSpanMaxRows, 1, tuning::shortSpanBlocksWanted);
    visitPixel<T>(job.channels, [&](auto pixel) {
        if constexpr (constexpr int n = decltype(pixel)::channels; tuning::shortSpansPay(sizeof(T), n))
            launchEarly(taps < maxTaps ? shortSpanKernel<T, n, 3> : shortSpanKernel<T, n, 4>,
                        {tileGrid(across, ceilDiv(job.dst.height, rows)), threads}, stream, scheme, job, rows);
    });
    return true;
}

} // namespace cv::xcuda::short_spans
