#include "data/overlap.hpp"
#include "runtime/execution.hpp"

// The part of Execution that copies and clears.

namespace cv::xcuda::core {
namespace {

/// Calls `visit` with the offsets in `a` and in `b` of each part that has `dims` dimensions.
template <class Visitor>
void forEachPart(const Tensor& a, const Tensor& b, int dims, const Visitor& visit, int outer = 0, size_t inA = 0,
                 size_t inB = 0)
{
    if (outer + dims >= a.dims())
        return visit(inA, inB);
    for (int i = 0; i < a.shape[outer]; ++i)
        forEachPart(a, b, dims, visit, outer + 1, inA + i * a.steps[outer], inB + i * b.steps[outer]);
}

/// How many inner dimensions have rows that are all one step apart.
int dimsOfOneImage(const Tensor& tensor)
{
    int dims = 2;
    while (dims < tensor.dims() && tensor.step(dims) == tensor.step(dims - 1) * tensor.side(dims - 1) &&
           double(tensor.step(dims)) / double(tensor.step(1)) * tensor.side(dims) <= maxSide)
        ++dims;
    return dims;
}

Image innerImage(const Tensor& tensor, int dims, size_t offset)
{
    Image image{tensor.data + offset, tensor.step(1), {tensor.side(0), 1}, tensor.type};
    for (int axis = 1; axis < dims; ++axis)
        image.size.height *= tensor.side(axis);
    return image;
}

/// Evenly spaced images as one tensor.
Tensor tensorOf(const Images& images)
{
    const Image first = images[0];
    return {first.data,
            {images.count(), first.size.height, first.size.width},
            {images.itemStep(), first.step, first.type.bytes()},
            first.type};
}

} // namespace

void Execution::copy(const Image& from, const Image& to) const
{
    if (onGpu_)
        return requireSuccess(cudaMemcpy2DAsync(to.data, to.step, from.data, from.step, from.rowBytes(),
                                                from.size.height, cudaMemcpyDefault, stream_));
    for (int y = 0; y < from.size.height; ++y)
        std::memcpy(to.data + y * to.step, from.data + y * from.step, from.rowBytes());
}

void Execution::copy(const Tensor& from, const Tensor& to) const
{
    const int dims = std::min(dimsOfOneImage(from), dimsOfOneImage(to));
    forEachPart(from, to, dims,
                [&](size_t inFrom, size_t inTo) { copy(innerImage(from, dims, inFrom), innerImage(to, dims, inTo)); });
}

void Execution::clear(const Image& image) const
{
    if (onGpu_)
        return requireSuccess(
            cudaMemset2DAsync(image.data, image.step, 0, image.rowBytes(), image.size.height, stream_));
    for (int y = 0; y < image.size.height; ++y)
        std::memset(image.data + y * image.step, 0, image.rowBytes());
}

void Execution::clear(const Tensor& tensor) const
{
    const int dims = dimsOfOneImage(tensor);
    forEachPart(tensor, tensor, dims, [&](size_t offset, size_t /*same*/) { clear(innerImage(tensor, dims, offset)); });
}

Image Execution::copyOf(const Image& image)
{
    const Image separate = scratch(image.size, image.type);
    copy(image, separate);
    return separate;
}

Images Execution::copyIfOverlapping(const Images& sources, const Images& targets, bool inPlace)
{
    if (!boundsOverlap(sources, targets))
        return sources;

    const OverlapFinder finder(targets);
    const auto isSafe = [&](int item) {
        const bool ownTarget = inPlace && samePixels(sources[item], targets[item]);
        return !finder.find(sources[item], ownTarget ? item : -1);
    };
    int firstUnsafe = 0;
    while (firstUnsafe < sources.count() && isSafe(firstUnsafe))
        ++firstUnsafe;
    if (firstUnsafe == sources.count())
        return sources;

    if (!sources.isList() && sources.count() > 1) {
        const Tensor all = tensorOf(sources);
        const Tensor separate = copyIfOverlapping(all, all);
        return {separate.image(), sources.count(), separate.steps[0]};
    }
    std::vector<Image> apart(sources.count());
    for (int item = 0; item < sources.count(); ++item)
        apart[item] = isSafe(item) ? sources[item] : copyOf(sources[item]);
    return Images(std::move(apart));
}

Image Execution::copyIfOverlapping(const Image& source, const Tensor& target)
{
    const size_t bytes = target.spannedBytes();
    const ByteRows whole{reinterpret_cast<uintptr_t>(target.data), bytes, bytes, 1};
    return whole.mayOverlap(source.byteRows()) ? copyOf(source) : source;
}

Tensor Execution::copyIfOverlapping(const Tensor& source, const Tensor& target)
{
    if (!mayOverlap(source, target))
        return source;
    Tensor separate = scratchTensor(source.shape, source.type);
    copy(source, separate);
    return separate;
}

} // namespace cv::xcuda::core
