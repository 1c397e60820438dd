#pragma once

#include "data/pixel_type.hpp"

// From a type known at run time to a template argument, as visitDepth does. Each calls `visit` with such a value.

namespace cv::xcuda::core {

template <class Visitor>
void visitDepths(Depth first, Depth second, const Visitor& visit)
{
    visitDepth(first, [&](auto a) { visitDepth(second, [&](auto b) { visit(a, b); }); });
}

/// For work that only copies channels, and so needs only their size.
template <class Visitor>
void visitChannelSize(size_t bytes, const Visitor& visit)
{
    switch (bytes) {
    case 1: return visit(uint8_t{});
    case 2: return visit(uint16_t{});
    case 4: return visit(uint32_t{});
    default: return visit(uint64_t{});
    }
}

/// Visits a pixel of one to four channels of T.
template <class T, class Visitor>
void visitPixel(int channels, const Visitor& visit)
{
    switch (channels) {
    case 1: return visit(Pixel<T, 1>{});
    case 2: return visit(Pixel<T, 2>{});
    case 3: return visit(Pixel<T, 3>{});
    default: return visit(Pixel<T, 4>{});
    }
}

} // namespace cv::xcuda::core
