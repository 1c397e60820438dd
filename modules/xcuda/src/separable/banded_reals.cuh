#pragma once

#include "separable/banded_tile.cuh"

// The banded passes on floats and doubles.

namespace cv::xcuda::core::reals {

/// Writes a band with the weights of each tap side by side, from the first that lies in the chunk.
template <class Real>
__device__ void fillBand(const Reals<Real>& arithmetic, const AxisWeights& weights, const Band& band)
{
    const int results = band.results.size();
    const int sharers = weights.taps > 0 ? 1 : clampTo(smallQuotient(bandedThreads, results), 1, band.taps);
    forEachCell(results, sharers, [&](int result, int sharer) {
        const Span span = band.span(result);
        const Range read = span.within(band.chunk);
        weights.forEachWeight(arithmetic, band.results.begin + result, span, {read.begin + sharer, read.end}, sharers,
                              [&](int pixel, Real weight) {
                                  const int place = (pixel - read.begin) * results + result;
                                  inShared<Real>(band.weights + place * int(sizeof(Real))) = weight;
                              });
    });
}

/// The sums of one result in four lines.
template <class Real>
class QuadSum {
public:
    __device__ QuadSum(const Band& band, int result)
        : read_(band.span(result).within(band.chunk)), weights_(band.weights + result * int(sizeof(Real))),
          weightStep_(band.results.size() * int(sizeof(Real)))
    {
        read_ = {read_.begin - band.chunk.begin, read_.end - band.chunk.begin};
    }

    /// Adds every `stride`th tap from `firstTap` on. `load(offset)` gives a tap's four values.
    template <class Load>
    __device__ void add(Quad<Real>& sums, int from, int tapStep, const Load& load, int firstTap = 0,
                        int stride = 1) const
    {
        from += (read_.begin + firstTap) * tapStep;
        const int end = weights_ + read_.size() * weightStep_;
#pragma unroll 2
        for (int at = weights_ + firstTap * weightStep_; at < end;
             at += stride * weightStep_, from += stride * tapStep) {
            const Real weight = inShared<Real>(at);
            const Quad<Real> values = load(from);
            XCUDEV_UNROLL
            for (int i = 0; i < quad; ++i)
                sums[i] = addTap<Real>(1, sums[i], weight, values[i]);
        }
    }

private:
    Range read_;
    int weights_, weightStep_;
};

/// Filters so many lines along an axis. A thread takes four values of a row going down, and four rows going across.
template <int Along, class Real>
__device__ __forceinline__ void pass(const Band& band, const TileShape in, const TileShape out, int lines, int channels)
{
    constexpr int size = sizeof(Real);
    constexpr bool across = Along == alongX;
    constexpr Real none = -Real{};
    const int columns = across ? band.results.size() * channels : ceilDiv(lines * channels, quad);
    const int rows = across ? ceilDiv(lines, quad) : band.results.size();
    const int tapStep = across ? in.columnStep : in.rowStep;

    const auto load = [&](int from) {
        const auto below = [&](int row) { return inShared<Real>(from + row * in.rowStep); };
        return across ? Quad<Real>{{{below(0), below(1), below(2), below(3)}}} : inShared<Quad<Real>>(from);
    };
    const auto partial = [&](int column, int row) -> Quad<Real>& {
        return inShared<Quad<Real>>(band.partialSums + (row * columns + column) * quad * size);
    };
    const auto store = [&](int column, int row, const Quad<Real>& sums) {
        if (!band.isLast) {
            partial(column, row) = sums;
        } else if constexpr (across) {
            XCUDEV_UNROLL
            for (int i = 0; i < quad; ++i)
                inShared<Real>(out.offset + (row * quad + i) * out.rowStep + column * size) = sums[i];
        } else {
            inShared<Quad<Real>>(out.offset + row * out.rowStep + column * quad * size) = sums;
        }
    };
    const auto cornerOf = [&](int column, int result) {
        return in.offset + (across ? column - result * channels : column * quad) * size;
    };

    // In doubles the order of a sum does not show, so a warp may share one that is long, where there are few.
    if constexpr (std::is_same_v<Real, double>) {
        if (band.taps > 4 * lanes && columns * rows <= lanes) {
            XCUDEV_NO_UNROLL
            for (int task = int(threadIdx.x / lanes); task < columns * rows; task += bandedWarps) {
                const int row = task / columns, column = task % columns;
                const int result = across ? column / channels : row;
                const int lane = int(threadIdx.x % lanes);
                Quad<Real> sums =
                    band.isFirst || lane > 0 ? Quad<Real>{{{none, none, none, none}}} : partial(column, row);
                QuadSum<Real>(band, result)
                    .add(sums, cornerOf(column, result) + (across ? row * quad * in.rowStep : 0), tapStep, load, lane,
                         lanes);
                XCUDEV_UNROLL
                for (Real& sum : sums.items)
                    for (int apart = lanes / 2; apart > 0; apart /= 2)
                        sum += __shfl_xor_sync(allLanes, sum, apart);
                if (lane == 0)
                    store(column, row, sums);
            }
            return;
        }
    }

    Spread(columns, !across && rows >= 24).forEachColumn([&](int column, int firstRow, int rowsApart) {
        const int ownResult = across ? smallQuotient(column, channels) : firstRow;
        const QuadSum<Real> own(band, across ? ownResult : 0);
        const int corner = cornerOf(column, ownResult);
        XCUDEV_NO_UNROLL
        for (int row = firstRow; row < rows; row += rowsApart) {
            Quad<Real> sums = band.isFirst ? Quad<Real>{{{none, none, none, none}}} : partial(column, row);
            if constexpr (across)
                own.add(sums, corner + row * quad * in.rowStep, tapStep, load);
            else
                QuadSum<Real>(band, row).add(sums, corner, tapStep, load);
            store(column, row, sums);
        }
    });
}

} // namespace cv::xcuda::core::reals
