#include "../span_job.hpp"
#include "opencv2/xcudev/launch.hpp"
#include "opencv2/xcudev/tile_copy.hpp"
#include "points.hpp"
#include "resize_boxes.hpp"
#include "resize_short_spans.hpp"

namespace cv::xcuda {
namespace {

using namespace xcudev;

constexpr int threads = tuning::spanThreads;
constexpr int rows = tuning::spanRows;
constexpr int threadsPerRow = threads / rows;

/// How many source columns a block sums at a time.
template <class Sum>
constexpr int chunkWidth = tuning::spanChunkBytes / sizeof(Sum);

/// A thread reads this many source elements at once, where their alignment allows.
constexpr int groupSize = 4;

template <class Sum>
using Chunk = Array<Pixel<Sum, groupSize>, chunkWidth<Sum> / groupSize>;

template <class T>
using GroupBits = Array<uint32_t, groupSize * sizeof(T) / 4>;

/// The group at `x` of a row of `width`, with zeros past its end.
template <bool Whole, class T>
__device__ GroupBits<T> readGroup(const T* row, int x, int width)
{
    if constexpr (Whole) {
        const auto units = *reinterpret_cast<const WideUnits<GroupBits<T>>*>(row + x);
        return bitCast<GroupBits<T>>(units);
    } else {
        Array<T, groupSize> group;
        XCUDEV_UNROLL
        for (int i = 0; i < groupSize; ++i)
            group[i] = x + i < width ? row[x + i] : T{};
        return bitCast<GroupBits<T>>(group);
    }
}

/// Sums a chunk of source columns, from `first` on, down one span. Returns the sum of the span's weights.
template <bool Whole, class Sum, class T>
__device__ Sum sumColumns(const SpanScheme& scheme, const ImageView<const T>& src, const Span& down, int first,
                          Chunk<Sum>& chunk)
{
    constexpr int groups = chunkWidth<Sum> / groupSize / threadsPerRow;
    constexpr int batch = Whole ? 4 / sizeof(T) : 1; // Rows that wait for memory together.
    const int lane = int(threadIdx.x % threadsPerRow);
    const int x = first + lane * groupSize;
    Array<Pixel<Sum, groupSize>, groups> sums{};
    Sum weights = 0;
    XCUDEV_NO_UNROLL
    for (int k = 0; k < down.count; k += batch) {
        Array<Array<GroupBits<T>, groups>, batch> loaded;
        XCUDEV_UNROLL
        for (int j = 0; j < batch; ++j) {
            const T* row = &src(x, down.first + lesser(k + j, down.count - 1));
            XCUDEV_UNROLL
            for (int g = 0; g < groups; ++g)
                loaded[j][g] = readGroup<Whole>(row, g * threadsPerRow * groupSize, src.width - x);
        }
        XCUDEV_UNROLL
        for (int j = 0; j < batch; ++j) {
            // A row past the span counts as zeros, which leave the sums as they are.
            const bool counts = j == 0 || k + j < down.count;
            const float weight = counts ? scheme.weight(down, k + j) : 0;
            weights += weight;
            XCUDEV_UNROLL
            for (int g = 0; g < groups; ++g) {
                const auto group =
                    unpack<Pixel<T, groupSize>>(counts || std::is_integral_v<T> ? loaded[j][g] : GroupBits<T>{});
                XCUDEV_UNROLL
                for (int i = 0; i < groupSize; ++i) {
                    if constexpr (std::is_same_v<Sum, float>)
                        sums[g][i] = ScaledSum<T>::addTap(1, sums[g][i], ScaledSum<T>::weight(weight), group[i]);
                    else
                        SpanScheme::add<T>(sums[g][i], weight, toFloat(group[i]));
                }
            }
        }
    }
    XCUDEV_UNROLL
    for (int g = 0; g < groups; ++g)
        chunk[lane + g * threadsPerRow] = sums[g];
    return weights;
}

/// A warp sends for all that it will sum, where its loads would fetch a batch of rows at a time.
template <class Sum, class T>
__device__ void prefetchChunk(const ImageView<const T>& src, const Span& down, int first)
{
    constexpr int workers = 4 * sizeof(T);
    const int lane = int(threadIdx.x % threadsPerRow);
    const int bytes = lesser(chunkWidth<Sum>, src.width - first) * int(sizeof(T));
    XCUDEV_NO_UNROLL
    for (int k = lane / workers; k < lesser(down.count, tuning::spanPrefetchRows); k += threadsPerRow / workers)
        prefetchRow(src.bytes(first, down.first + k), bytes, lane % workers, workers);
}

/// A block makes `width` elements of a few rows. It sums their source columns into shared memory, a warp to a row, and
/// then a thread sums along one span in every row. It takes a chunk of columns at a time, so any shrink factor fits.
template <class Sum, class T>
__global__ void __launch_bounds__(threads, tuning::spanBlocksAtOnce)
    spanKernel(SpanScheme scheme, Resizing<T> job, int width, int chunks, bool prefetches)
{
    __shared__ Array<Chunk<Sum>, rows> columnSums;
    __shared__ Array<Weights<Sum>, rows> rowWeights;

    const Area area =
        Area{tileColumn() * width, tileRow() * rows, width, rows}.clippedTo(job.dst.width, job.dst.height);
    const int thread = int(threadIdx.x);
    const int row = thread / threadsPerRow;
    const int x = area.x + thread;
    const Span down = row < area.height ? scheme.span(job.y, area.y + row) : Span{};
    const bool aligned = (reinterpret_cast<uintptr_t>(job.src.data) | job.src.step) % (groupSize * sizeof(T)) == 0;
    int first = scheme.span(job.x, job.pixelOf(area.x)).first * job.channels / groupSize * groupSize;
    if (prefetches)
        prefetchChunk<Sum>(job.src, down, first);
    const Span across = thread < area.width ? scheme.span(job.x, job.pixelOf(x)) : Span{};
    awaitEarlierWork();

    Array<Sum, rows> sums{};
    Sum weights = 0;
    int taken = 0;
    for (int chunk = 0; chunk < chunks; ++chunk, first += chunkWidth<Sum>) {
        if (chunk > 0)
            __syncthreads();
        const Sum weightDown = aligned && first + chunkWidth<Sum> <= job.src.width
                                   ? sumColumns<true, Sum>(scheme, job.src, down, first, columnSums[row])
                                   : sumColumns<false, Sum>(scheme, job.src, down, first, columnSums[row]);
        if (thread % threadsPerRow == 0)
            rowWeights[row] = Weights<Sum>::of(weightDown);
        __syncthreads();

        for (int column = (across.first + taken) * job.channels + job.channelOf(x) - first;
             taken < across.count && column < chunkWidth<Sum>; ++taken, column += job.channels) {
            const float weight = scheme.weight(across, taken);
            const float scaled = std::is_same_v<Sum, float> ? weight * ScaledSum<T>::unit : weight;
            weights += weight;
            XCUDEV_UNROLL
            for (int r = 0; r < rows; ++r)
                SpanScheme::add<T>(sums[r], scaled, reinterpret_cast<const Sum*>(&columnSums[r])[column]);
        }
    }

    if (thread >= area.width)
        return;
    const auto columnWeights = Weights<Sum>::of(weights);
    const Array<Weights<Sum>, rows> weightsDown = rowWeights;
    uint8_t* target = job.dst.bytes(x, area.y);
    XCUDEV_UNROLL
    for (int r = 0; r < rows; ++r, target += job.dst.step)
        if (r < area.height)
            *reinterpret_cast<T*>(target) = scheme.finish<T>(sums[r], columnWeights, weightsDown[r]);
}

template <class T>
struct OrderedBox {
    SpanScheme scheme;
    Resizing<T> job;

    __device__ void operator()(int x, int y, int /*z*/) const { job.dst(x, y) = orderedBoxMean(scheme, job, x, y); }
};

template <class Sum, class T>
void launchSpans(const SpanScheme& scheme, const Resizing<T>& job, cudaStream_t stream)
{
    if constexpr (std::is_same_v<Sum, float>) {
        const bool boxesFirst = tuning::boxesBeatShortSpans(sizeof(T), job.x.step);
        if ((boxesFirst && boxes::launch(scheme, job, stream)) || short_spans::launch(scheme, job, stream) ||
            boxes::launch(scheme, job, stream))
            return;
    }

    // As many pixels as one chunk serves and the threads can hold. Unless they hold less than one, a block starts on
    // one.
    const double spare = std::floor(double(chunkWidth<Sum> - groupSize) / job.channels) - scheme.extent(job.x);
    const int mostPixels = std::max(threads / job.channels, 1);
    const int pixels = static_cast<int>(std::clamp<double>(std::floor(spare / job.x.step) + 1, 1, mostPixels));
    const int width = std::min(pixels * job.channels, threads);
    const double columns = scheme.extent(job.x, job.channels > threads ? 2 : pixels) * job.channels + groupSize;

    const dim3 grid = tileGrid(ceilDiv(job.dst.width, width), ceilDiv(job.dst.height, rows));
    launchEarly(spanKernel<Sum, T>, {grid, threads}, stream, scheme, job, width, cvCeil(columns / chunkWidth<Sum>),
                tuning::spanPrefetches(sizeof(T), job.channels));
}

template <class T>
void launchOrderedBox(const SpanScheme& scheme, const Resizing<T>& job, cudaStream_t stream)
{
    EachPointOnGpu{stream}({{job.dst.width, job.dst.height, 1}}, OrderedBox<T>{scheme, job});
}

} // namespace

void runOnGpu(const SpanJob& job, cudaStream_t stream)
{
    dispatch(
        job, [&](const auto& resizing, auto sum) { launchSpans<decltype(sum)>(job.scheme, resizing, stream); },
        [&](const auto& resizing) { launchOrderedBox(job.scheme, resizing, stream); });
}

} // namespace cv::xcuda
