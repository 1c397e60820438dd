#pragma once

#include "blob/job.hpp"
#include "opencv2/xcudev/sample/matrix_mapping.hpp"
#include "opencv2/xcudev/sample/sampler.hpp"

namespace cv::xcuda::core {

/// One patch of an item that is a frame, warped by the samplers of the warps.
struct WarpedItem {
    MatrixInPatch mapping;
    Filter filter;

    XCUDEV_INLINE static WarpedItem of(const BlobJob& job, int item, int x, int y)
    {
        const auto matrix = job.rows().toSource(item, job.inverseMatrices, job.target.width, job.target.height);
        return {MatrixInPatch::of(SourceMatrix::of(matrix), {item, x, y, {}, {}, {}}), job.filter};
    }

    template <class Source, class Value = typename Source::Value>
    XCUDEV_INLINE Value pixel(const Source& source, const Value& outside, int x, int y) const
    {
        const Position position = positionAt(mapping, x, y);
        Value result{};
        filter.visit<use::blobWarp>([&](auto weights) {
            const Sampler<Source, decltype(weights)> sampler{source, {}, outside};
            result = convertTo<typename Value::Channel>(sampler(position));
        });
        return result;
    }
};

} // namespace cv::xcuda::core
