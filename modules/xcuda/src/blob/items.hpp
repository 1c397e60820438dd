#pragma once

#include "blob/job.hpp"
#include "opencv2/xcudev/sample/matrix_mapping.hpp"
#include "opencv2/xcudev/sample/sampler.hpp"

// The pixels of one item of a blob, by the schemes of resize and the samplers of the warps.

namespace cv::xcuda::core {

/// An item that is a box of a frame, resized.
struct ResizedItem : BoxPlan {
    Frame frame;
    Area box;

    XCUDEV_INLINE static ResizedItem of(const BlobJob& job, int item, int /*x*/ = 0, int /*y*/ = 0)
    {
        const bool whole = job.kind == BlobItems::Images;
        const Frame frame = whole ? job.list.as<Frame>()[item] : job.frame;
        const auto box = whole ? Area{0, 0, frame.width, frame.height} : boxOf(job.rows(), item, job.boxFormat);
        return {job.planBox(box.width, box.height), frame, box};
    }

    template <class Source>
    XCUDEV_INLINE typename Source::Value pixel(const Source& source, int x, int y) const
    {
        using T = typename Source::Value::Channel;
        x -= placed.x;
        y -= placed.y;
        if (!Area{x, y, 1, 1}.liesIn(placed.width, placed.height))
            return source.outside;
        if (method.bySpans())
            return method.spans().floatsSuffice(method.x, method.y) ? bySpans<float>(source, x, y)
                                                                    : bySpans<double>(source, x, y);
        if (method.filter.isNearest())
            return byTaps(nearestScheme<T>(method.filter.rule), source, x, y);
        typename Source::Value result{};
        visitScheme<T, use::blob>(method.filter, [&](const auto& scheme) { result = byTaps(scheme, source, x, y); });
        return result;
    }

private:
    template <class Scheme, class Source>
    XCUDEV_INLINE typename Source::Value byTaps(const Scheme& scheme, const Source& source, int x, int y) const
    {
        const auto across = scheme.at(method.x, x);
        const auto down = scheme.row(method.y, y);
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
        const SpanScheme scheme = method.spans();
        const auto add = [](Sums& sums, Sum weight, const auto& values) {
            XCUDEV_UNROLL
            for (int c = 0; c < Value::channels; ++c)
                addToSpan<typename Value::Channel>(sums[c], weight, toReal(values[c]));
        };
        const Span across = scheme.span(method.x, x);
        const Span down = scheme.span(method.y, y);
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
            result[c] = scheme.mean<typename Value::Channel>(sums[c], Weights<Sum>::of(columns.total),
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
        Clipped<Sum> clipped{clampTo(-first, 0, span.count), clampTo(frameSize - first, 0, span.count), 0, 0};
        for (int k = 0; k < span.count; ++k) {
            const float weight = method.spans().weight(span, k);
            clipped.total += weight;
            clipped.inside += k >= clipped.begin && k < clipped.end ? weight : 0;
        }
        return clipped;
    }
};

/// One patch of an item that is a frame, warped.
struct WarpedItem {
    Frame frame;
    Area box;
    MatrixInPatch mapping;
    Filter filter;

    XCUDEV_INLINE static WarpedItem of(const BlobJob& job, int item, int x, int y)
    {
        const auto matrix = job.rows().toSource(item, job.inverseMatrices, job.finish.width, job.finish.height);
        return {job.frame, {}, MatrixInPatch::of(SourceMatrix::of(matrix), {item, x, y, {}, {}, {}}), job.filter};
    }

    template <class Source>
    XCUDEV_INLINE typename Source::Value pixel(const Source& source, int x, int y) const
    {
        const Position position = positionAt(mapping, x, y);
        typename Source::Value result{};
        filter.visit<use::blobWarp>([&](auto weights) { result = through<decltype(weights)>(source, position); });
        return result;
    }

private:
    template <class Weights, class Source>
    XCUDEV_INLINE static typename Source::Value through(const Source& source, const Position& position)
    {
        const Sampler<decltype(source.whole), Weights> sampler{source.whole, {}, source.outside};
        return convertTo<typename Source::Value::Channel>(sampler(position));
    }
};

} // namespace cv::xcuda::core
