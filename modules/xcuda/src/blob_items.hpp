#pragma once

#include "blob_job.hpp"
#include "opencv2/xcudev/sampler.hpp"

// The pixels of one item of a blob, by the schemes of resize and the samplers of the warps.

namespace cv::xcuda {

/// An item that is a box of a frame, resized.
struct ResizedItem : BoxPlan {
    Frame frame;
    xcudev::Area box;

    XCUDEV_INLINE static ResizedItem of(const BlobJob& job, int item)
    {
        const bool whole = job.kind == BlobItems::Images;
        const Frame frame = whole ? job.list.as<Frame>()[item] : job.frame;
        const auto box = whole ? xcudev::Area{0, 0, frame.width, frame.height} : job.rows().box(item, job.boxFormat);
        return {job.planBox(box.width, box.height), frame, box};
    }

    template <class Source>
    XCUDEV_INLINE typename Source::Value pixel(const Source& source, int x, int y) const
    {
        using T = typename Source::Value::Channel;
        x -= placed.x;
        y -= placed.y;
        if (!xcudev::Area{x, y, 1, 1}.liesIn(placed.width, placed.height))
            return source.outside;
        if (plan.bySpans)
            return plan.spans.floatsSuffice(plan.x, plan.y) ? bySpans<float>(source, x, y)
                                                            : bySpans<double>(source, x, y);
        switch (plan.taps) {
        case TapMethod::Linear:
        case TapMethod::Overlap: return byTaps(linearScheme<T>(plan.taps == TapMethod::Overlap), source, x, y);
        case TapMethod::LinearExact: return byTaps(exactLinearScheme<T>(), source, x, y);
        case TapMethod::Cubic:
            return byTaps(TapScheme<FilterPlacement<xcudev::CubicFilter>, FloatArithmetic<T>>(), source, x, y);
        default:
            return byTaps(TapScheme<NearestPlacement, CopyArithmetic<T>>({{}, plan.taps == TapMethod::NearestExact}),
                          source, x, y);
        }
    }

private:
    template <class Scheme, class Source>
    XCUDEV_INLINE typename Source::Value byTaps(const Scheme& scheme, const Source& source, int x, int y) const
    {
        const auto across = scheme.at(plan.x, x);
        const auto down = scheme.row(plan.y, y);
        Array<Array<typename Scheme::Sum, Source::Value::channels>, Scheme::taps> rows;
        XCUDEV_UNROLL
        for (int j = 0; j < Scheme::taps; ++j) {
            Array<typename Source::Value, Scheme::taps> pixels;
            XCUDEV_UNROLL
            for (int i = 0; i < Scheme::taps; ++i)
                pixels[i] =
                    source(scheme.inside(across.first + i, box.width), scheme.inside(down.first + j, box.height));
            rows[j] = scheme.acrossPixels(pixels, across.weights);
        }
        return scheme.downPixel(rows, down.weights);
    }

    /// Taps outside the frame are summed as one, so a vast box costs its width plus its height, and not its area.
    template <class Sum, class Source>
    XCUDEV_INLINE typename Source::Value bySpans(const Source& source, int x, int y) const
    {
        using Value = typename Source::Value;
        using Sums = Array<Sum, Value::channels>;
        const SpanScheme& scheme = plan.spans;
        const auto add = [](Sums& sums, Sum weight, const auto& values) {
            XCUDEV_UNROLL
            for (int c = 0; c < Value::channels; ++c)
                SpanScheme::add<typename Value::Channel>(sums[c], weight, xcudev::toReal(values[c]));
        };
        const Span across = scheme.span(plan.x, x);
        const Span down = scheme.span(plan.y, y);
        const Clipped<Sum> columns = clip<Sum>(across, box.x, frame.width);
        const Clipped<Sum> rows = clip<Sum>(down, box.y, frame.height);

        Sums sums{};
        for (int i = columns.begin; i < columns.end; ++i) {
            Sums column{};
            for (int j = rows.begin; j < rows.end; ++j)
                add(column, scheme.weight(down, j), source.whole(box.x + across.first + i, box.y + down.first + j));
            add(sums, scheme.weight(across, i), column);
        }
        if (columns.end - columns.begin < across.count || rows.end - rows.begin < down.count)
            add(sums, columns.total * rows.total - columns.inside * rows.inside, source.outside);

        Value result;
        XCUDEV_UNROLL
        for (int c = 0; c < Value::channels; ++c)
            result[c] = scheme.finish<typename Value::Channel>(sums[c], Weights<Sum>::of(columns.total),
                                                               Weights<Sum>::of(rows.total));
        return result;
    }

    /// The taps of a span that lie in the frame, the sum of their weights, and that of all.
    template <class Sum>
    struct Clipped {
        int begin, end;
        Sum inside, total;
    };

    template <class Sum>
    XCUDEV_INLINE Clipped<Sum> clip(const Span& span, int boxStart, int frameSize) const
    {
        const int first = boxStart + span.first;
        Clipped<Sum> clipped{xcudev::clampTo(-first, 0, span.count), xcudev::clampTo(frameSize - first, 0, span.count),
                             0, 0};
        for (int k = 0; k < span.count; ++k) {
            const float weight = plan.spans.weight(span, k);
            clipped.total += weight;
            clipped.inside += k >= clipped.begin && k < clipped.end ? weight : 0;
        }
        return clipped;
    }
};

/// An item that is a frame, warped.
struct WarpedItem {
    Frame frame;
    xcudev::Area box;
    xcudev::MatrixMapping mapping;
    int filter;

    XCUDEV_INLINE static WarpedItem of(const BlobJob& job, int item)
    {
        const auto matrix = job.rows().matrix(item, job.inverseMatrices);
        return {job.frame,
                {},
                {xcudev::snapped(matrix, job.finish.width, job.finish.height), {}},
                job.interpolation.filter};
    }

    template <class Source>
    XCUDEV_INLINE typename Source::Value pixel(const Source& source, const xcudev::Position& position) const
    {
        switch (filter) {
        case INTER_NEAREST: return through<xcudev::NearestFilter>(source, position);
        case INTER_CUBIC: return through<xcudev::CubicFilter>(source, position);
        default: return through<xcudev::LinearFilter>(source, position);
        }
    }

private:
    template <class Filter, class Source>
    XCUDEV_INLINE static typename Source::Value through(const Source& source, const xcudev::Position& position)
    {
        const xcudev::Sampler<decltype(source.whole), Filter> sampler{source.whole, BORDER_CONSTANT, source.outside};
        return xcudev::convertTo<typename Source::Value::Channel>(sampler(position));
    }
};

} // namespace cv::xcuda
