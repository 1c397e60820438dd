#include "gather/gather_job.hpp"
#include "runtime/each_point.cuh"

namespace cv::xcuda::core {

namespace {

struct PrepareMatrix {
    NumberRows given;
    bool inverse;
    ItemImages results;
    SourceMatrix* prepared;

    __device__ void operator()(int item, int /*y*/, int /*z*/) const
    {
        const ItemImages::Bytes result = results.forItem(item);
        prepared[item] = SourceMatrix::of(given.toSource(item, inverse, result.width, result.height));
    }
};

} // namespace

Positions positionsFrom(Execution& on, const std::vector<Homography<double>>& matrices, const Images& results)
{
    std::vector<SourceMatrix> prepared(matrices.size());
    std::vector<Slope> slopes(matrices.size());
    for (size_t item = 0; item < matrices.size(); ++item) {
        prepared[item] = SourceMatrix::of(matrices[item]);
        slopes[item] = Slope::of(matrices[item], results[int(item)].size);
    }
    return {MatrixMapping{on.perItem(prepared)}, std::move(slopes)};
}

Positions positionsFrom(Execution& on, const NumberRows& matrices, bool inverse, Size source, const Batch& results)
{
    auto* prepared = reinterpret_cast<SourceMatrix*>(on.constantBytes(results.count() * sizeof(SourceMatrix)));
    EachPointOnGpu{on}({{results.count(), 1, 1}}, PrepareMatrix{matrices, inverse, results.items, prepared});
    return {MatrixMapping{{{}, prepared}}, {Slope::guessed(source, results.largest())}};
}

} // namespace cv::xcuda::core
