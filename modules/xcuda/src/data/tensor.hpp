#pragma once

#include "data/image.hpp"
#include "opencv2/xcudev/core/volume_view.hpp"

#include <vector>

namespace cv::xcuda::core {

/// Sizes from the outermost dimension to the innermost, as a Mat has them.
using Shape = std::vector<int>;

/// The elements of a matrix of two or more dimensions, before their type is a template argument.
struct Tensor {
    uint8_t* data = nullptr;
    Shape shape;
    std::vector<size_t> steps;
    PixelType type;

    /// Without its memory yet. Each row starts on a multiple of `alignment`, unless that would add over an eighth.
    static Tensor laidOut(const Shape& shape, PixelType type, int alignment)
    {
        Tensor tensor{nullptr, shape, std::vector<size_t>(shape.size(), type.bytes()), type};
        const bool narrow = tensor.steps.back() * shape.back() < size_t{8} * alignment;
        for (size_t i = shape.size() - 1; i > 0; --i)
            tensor.steps[i - 1] = alignUp(tensor.steps[i] * shape[i], narrow ? 1 : alignment);
        return tensor;
    }

    static Tensor of(const Image& image)
    {
        return {image.data, {image.size.height, image.size.width}, {image.step, image.type.bytes()}, image.type};
    }

    int dims() const { return static_cast<int>(shape.size()); }
    Depth depth() const { return type.depth; }
    bool empty() const { return data == nullptr; }

    /// Axes count from the innermost, as x, y and z do. Past the outermost there is one element.
    int side(int axis) const { return axis < dims() ? shape[dims() - 1 - axis] : 1; }
    size_t step(int axis) const { return axis < dims() ? steps[dims() - 1 - axis] : 0; }
    Index3 size() const { return {{side(0), side(1), side(2)}}; }

    /// From the first byte to the last.
    size_t spannedBytes() const
    {
        size_t bytes = type.bytes();
        for (int axis = 0; axis < dims(); ++axis)
            bytes += (side(axis) - 1) * step(axis);
        return bytes;
    }

    bool alignedTo(size_t bytes) const
    {
        auto bits = reinterpret_cast<uintptr_t>(data);
        for (int axis = 1; axis < dims(); ++axis)
            bits |= step(axis);
        return bits % bytes == 0;
    }

    /// Its two innermost dimensions.
    Image image() const { return {data, step(1), {side(0), side(1)}, type}; }

    /// Its three innermost dimensions.
    template <class T>
    VolumeView<T> view() const
    {
        return {data, step(1), step(2), size()};
    }

    AnyVoxels anyView() const { return {data, step(1), step(2), size(), depth()}; }
};

inline bool mayOverlap(const Tensor& a, const Tensor& b)
{
    const auto endsBefore = [](const Tensor& first, const Tensor& second) {
        return reinterpret_cast<uintptr_t>(first.data) + first.spannedBytes() <=
               reinterpret_cast<uintptr_t>(second.data);
    };
    return !endsBefore(a, b) && !endsBefore(b, a);
}

inline Shape shapeOf(const Index3& size)
{
    return {size[2], size[1], size[0]};
}

} // namespace cv::xcuda::core
