#pragma once

#include "separable/resize_job.hpp"
#include "separable/tap_arithmetic.hpp"
#include "separable/tap_placements.hpp"

namespace cv::xcuda::core {

/// A separable filter with a fixed number of taps.
template <class Placement, class Arithmetic>
struct TapScheme : Placement, Arithmetic {
    using Placed = decltype(std::declval<Placement>().at(std::declval<ResizeAxis>(), 0));
    using typename Arithmetic::Element;
    using typename Arithmetic::Sum;

    XCUDEV_INLINE explicit TapScheme(const Placement& placement = {}) : Placement(placement) {}

    /// The taps of a row of the result, with weights for `down`.
    using Row = Taps<Placement::taps, decltype(Arithmetic::forDown(0))>;

    XCUDEV_INLINE Row row(const ResizeAxis& axis, int y) const
    {
        const Placed placed = this->at(axis, y);
        Row result{placed.first, {}};
        XCUDEV_UNROLL
        for (int k = 0; k < Placement::taps; ++k)
            result.weights[k] = Arithmetic::forDown(placed.weights[k]);
        return result;
    }

    /// A column's taps, as elements of a source row.
    struct Column {
        Array<int, Placement::taps> elements;
        decltype(Placed::weights) weights;
    };

    XCUDEV_INLINE Column column(const Resizing<Element>& job, int element) const
    {
        const Placed placed = this->at(job.x, job.pixelOf(element));
        Column result{{}, placed.weights};
        XCUDEV_UNROLL
        for (int k = 0; k < Placement::taps; ++k)
            result.elements[k] = this->inside(placed.first + k, job.x.srcSize) * job.channels + job.channelOf(element);
        return result;
    }

    XCUDEV_INLINE static Sum filterRow(const Element* row, const Column& column)
    {
        Array<Element, Placement::taps> values;
        XCUDEV_UNROLL
        for (int k = 0; k < Placement::taps; ++k)
            values[k] = row[column.elements[k]];
        return Arithmetic::across(values, column.weights);
    }

    template <int N>
    using Sums = Array<Sum, N>;

    template <int N>
    XCUDEV_INLINE static Sums<N> acrossPixels(const Array<Pixel<Element, N>, Placement::taps>& pixels,
                                              const decltype(Placed::weights)& weights)
    {
        Sums<N> sums;
        XCUDEV_UNROLL
        for (int c = 0; c < N; ++c) {
            Array<Element, Placement::taps> values;
            XCUDEV_UNROLL
            for (int k = 0; k < Placement::taps; ++k)
                values[k] = pixels[k][c];
            sums[c] = Arithmetic::across(values, weights);
        }
        return sums;
    }

    /// A whole pixel of the result, from the sums of its rows.
    template <int N>
    XCUDEV_INLINE static Pixel<Element, N> downPixel(const Array<Sums<N>, Placement::taps>& rows,
                                                     const decltype(Row::weights)& weights)
    {
        Pixel<Element, N> result;
        XCUDEV_UNROLL
        for (int c = 0; c < N; ++c) {
            Sums<Placement::taps> sums;
            XCUDEV_UNROLL
            for (int k = 0; k < Placement::taps; ++k)
                sums[k] = rows[k][c];
            result[c] = Arithmetic::round(Arithmetic::down(sums, weights));
        }
        return result;
    }
};

} // namespace cv::xcuda::core
