#pragma once

#include "data/pixel_type.hpp"

#include <cmath>

// Pillow and OpenCV 5 find the nearest pixels from a running sum in doubles, which starts half a step past an origin.
// Where a centre falls on an edge between two pixels, the roundings of that sum decide.

namespace cv::xcuda::core {

/// The sum after `count` steps. Between two powers of two each addition rounds alike, so it takes those in one stride.
XCUDEV_RARE inline double runningSum(double origin, double step, int count)
{
    constexpr uint64_t exponentBits = uint64_t{0x7FF} << 52;
    const double stepsPerPixel = (1 - 0x1p-20) / step; // Too few, so that no stride passes a power of two.
    double sum = origin + step / 2;
    for (double left = count; left > 0;) {
        const double nextPower = 2 * bitCast<double>(bitCast<uint64_t>(sum) & exponentBits);
        sum += step; // If additions tie, this one makes the sum even, and it then stays so.
        const double skipped = clampTo(floor((nextPower - sum) * stepsPerPixel), 0.0, left - 1);
        sum = fma(skipped, (sum + step) - sum, sum);
        left -= skipped + 1;
    }
    return sum;
}

/// The source pixel of result `i`.
XCUDEV_INLINE int pixelOfRunningSum(double origin, double step, int i)
{
    const double centre = origin + (i + 0.5) * step;
    const bool neverRounds = origin == 0 && step * 0x1p20 == rint(step * 0x1p20);
    const bool clearOfEdges = fabs(centre - rint(centre)) > (i + 1) * centre * 0x1p-52;
    return static_cast<int>(neverRounds || clearOfEdges ? centre : runningSum(origin, step, i));
}

} // namespace cv::xcuda::core
