#pragma once

#include "opencv2/xcudev/core/pixel.hpp"

namespace cv::xcudev {

/// From Y, U and V to B, G and R, in units of 2^-20.
struct YuvMatrix {
    int black; ///< The Y of black.
    int perY, bluePerU, greenPerU, greenPerV, redPerV;

    /// From the weights of red and blue in luma, which the standards give.
    static YuvMatrix of(double red, double blue, bool fullRange)
    {
        const auto fixed = [](double value) { return static_cast<int>(std::lrint(value * (1 << 20))); };
        const double chroma = fullRange ? 1 : 255.0 / 224;
        const double bluePerU = 2 * (1 - blue) * chroma;
        const double redPerV = 2 * (1 - red) * chroma;
        const double green = 1 - red - blue;
        return {fullRange ? 0 : 16,
                fixed(fullRange ? 1 : 255.0 / 219),
                fixed(bluePerU),
                fixed(-bluePerU * blue / green),
                fixed(-redPerV * red / green),
                fixed(redPerV)};
    }

    XCUDEV_INLINE Pixel<uint8_t, 3> toBgr(int y, int u, int v) const
    {
        u -= 128;
        v -= 128;
        const int grey = greater(y - black, 0) * perY + (1 << 19);
        const auto level = [&](int colour) { return static_cast<uint8_t>(clampTo((grey + colour) >> 20, 0, 255)); };
        return {{level(u * bluePerU), level(u * greenPerU + v * greenPerV), level(v * redPerV)}};
    }
};

} // namespace cv::xcudev
