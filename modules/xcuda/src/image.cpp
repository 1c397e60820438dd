#include "image.hpp"

namespace cv::xcuda {

bool mayOverlap(const Image& a, const Image& b)
{
    const auto address = [](const Image& image) { return reinterpret_cast<uintptr_t>(image.data); };
    if (address(b) < address(a))
        return mayOverlap(b, a);

    const size_t distance = address(b) - address(a);
    if (distance >= (a.size.height - 1) * a.step + a.rowBytes())
        return false;
    // ROIs side by side interleave their rows, and still share nothing.
    const size_t column = distance % a.step;
    return a.step != b.step || column < a.rowBytes() || column + b.rowBytes() > a.step;
}

bool samePixels(const Image& a, const Image& b)
{
    return a.data == b.data && a.step == b.step && a.pixelBytes() == b.pixelBytes();
}

} // namespace cv::xcuda
