#pragma once

#include "data/type_dispatch.hpp"
#include "opencv2/xcudev/core/wide_read.hpp"
#include "runtime/block_finish.cuh"
#include "runtime/launch.cuh"
#include "separable/plan.hpp"
#include "separable/scaled_sum.hpp"
#include "separable/span_scheme.hpp"

// Spans of up to four taps on wide pixels, which a thread sums on its own.

namespace cv::xcuda::core::short_spans {

constexpr int threads = 128;
constexpr int maxRows = 8;

constexpr int residentBlocks(int taps, size_t pixelBytes)
{
    return pixelBytes > 4 ? 6 : taps == 3 ? asManyAsFit(10, threads) : 8;
}

/// A span with its weights worked out. Past its end they are -0, which leaves even a sum of -0 as it is.
struct alignas(wordBytes) WeighedSpan {
    int first, count;
    Weights<float> total;
    Array<float, maxTaps> weights;

    template <class Scheme, class Scale>
    __device__ static WeighedSpan of(const Scheme& scheme, const Span& span, const Scale& scale)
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
    static constexpr int rowsAtOnce = Taps == 3 ? 3 : pixelsInFlight(Taps, sizeof(P), P::channels);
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
    constexpr int inFlight = Run::rowsAtOnce;
    Array<Array<float, P::channels>, Taps> sums{};
    XCUDEV_NO_UNROLL
    for (int top = 0; top < (inFlight < Taps ? down.count : 1); top += inFlight) {
        Array<Run, inFlight> runs;
        XCUDEV_UNROLL
        for (int j = 0; j < inFlight; ++j, first += step)
            runs[j] = Run::load(first, j == 0 || top + j < down.count ? wanted : 0);
        XCUDEV_UNROLL
        for (int j = 0; j < inFlight; ++j) {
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

template <class T, int N, int Taps, class Scheme, class Finishes>
__global__ void __launch_bounds__(threads, residentBlocks(Taps, N * sizeof(T)))
    shortSpanKernel(TileGrid grid, Scheme scheme, Resizings<T> jobs, const __grid_constant__ Finishes finishes,
                    int rowsPerBlock)
{
    using P = Pixel<T, N>;
    __shared__ WeighedSpan rowSpans[maxRows];

    const auto block = grid.own(jobs, TargetsOf<Finishes>{finishes});
    const Tile& tile = block.tile;
    const Resizing<T>& job = block.source;
    const BlockFinish<Finishes> finish(finishes, tile.item, block.target);
    const int thread = int(threadIdx.x);
    const int x = tile.column * threads + thread;
    const int top = tile.row * rowsPerBlock;
    const int count = lesser(rowsPerBlock, job.height() - top);
    if (thread < count)
        rowSpans[thread] = WeighedSpan::of(scheme, scheme.span(job.y, top + thread),
                                           [](float weight) { return ScaledSum<T>::weight(weight); });
    const auto across = WeighedSpan::of(scheme, scheme.span(job.x, lesser(x, job.x.dstSize - 1)),
                                        [](float weight) { return weight * ScaledSum<T>::unit; });
    __syncthreads();
    awaitEarlierWork();
    if (x >= job.x.dstSize)
        return;

    XCUDEV_NO_UNROLL
    for (int y = 0; y < count; ++y) {
        const WeighedSpan& down = rowSpans[y];
        const auto columns =
            sumColumns<P, Taps>(job.src.bytes(across.first * N, down.first), job.src.step, across.count, down);
        P result;
        XCUDEV_UNROLL
        for (int c = 0; c < N; ++c) {
            float sum = 0;
            XCUDEV_UNROLL
            for (int k = 0; k < Taps; ++k)
                addToSpan<T>(sum, across.weights[k], columns[k][c]);
            result[c] = scheme.template mean<T>(sum, across.total, down.total);
        }
        finish(x * N, top + y, result);
    }
}

template <class T, class Scheme, class Finishes>
void launch(Execution& on, const ResizeJob& job, const Scheme& scheme, const Finishes& finishes, const ResizeWork& work,
            double taps)
{
    const int rows = rowsToFill(int64_t{ceilDiv(work.envelope.x.dstSize, threads)} * work.items,
                                work.envelope.y.dstSize, maxRows, 1, on.device().blocks(11));
    const TileGrid grid = tileGrid(on, job.dst, job.group, {threads, rows});
    visitPixel<T>(work.type.channels, [&](auto pixel) {
        if constexpr (constexpr int n = decltype(pixel)::channels; isCompiled(sizeof(T), n))
            core::launch(on,
                         taps < maxTaps ? shortSpanKernel<T, n, 3, Scheme, Finishes>
                                        : shortSpanKernel<T, n, 4, Scheme, Finishes>,
                         {grid.blocks(), threads}, grid, scheme, job.as<T>(), finishes, rows);
    });
}

} // namespace cv::xcuda::core::short_spans
