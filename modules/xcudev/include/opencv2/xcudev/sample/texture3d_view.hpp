#pragma once

#include "opencv2/xcudev/sample/hardware_volume_sampler.hpp"
#include "opencv2/xcudev/sample/texture_view.hpp"

namespace cv::xcudev {

/// What a kernel needs to read an xcuda::Texture3D, with that texture's options. Pass it by value.
///
/// In voxel coordinates, integers are voxel centres. In normalised ones, 0 and 1 are the volume's outer edges.
struct Texture3DView {
    HardwareVolumeSampler linear; ///< For TextureFilter::Spline, its source is the coefficients.
    TextureFilter filter;
    bool normalizedCoordinates;
    float readScale; ///< From stored values to results.

    XCUDEV_INLINE float operator()(float x, float y, float z) const
    {
        return stored({{coordinate(0, x), coordinate(1, y), coordinate(2, z)}}) * readScale;
    }

private:
    XCUDEV_INLINE Coordinate coordinate(int axis, float given) const
    {
        const int size = linear.source.size[axis];
        const int period = borderPeriod(size, linear.borders.modes[axis]);
        return normalizedCoordinates ? locateNormalized(given, size, period) : locate(0, given, period);
    }

    XCUDEV_INLINE float stored(const PositionIn<3, float>& at) const
    {
        switch (filter) {
        case TextureFilter::Point: return through<NearestFilter>(linear.source, at);
        case TextureFilter::Vote: return through<VoteFilter>(linear.source, at);
        case TextureFilter::Spline: return through<SplineFilter>(linear.source.as<const float>(), at);
        default: return linear(at);
        }
    }

    template <class Filter, class Source>
    XCUDEV_RARE float through(Source source, PositionIn<3, float> at) const
    {
        return Sampler<Source, Filter>{source, linear.borders, linear.borderValue}(at);
    }
};

} // namespace cv::xcudev
