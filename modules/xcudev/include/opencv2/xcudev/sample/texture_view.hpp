#pragma once

#include "opencv2/xcudev/core/depth.hpp"
#include "opencv2/xcudev/sample/sampler.hpp"

namespace cv::xcudev {

/// Only a volume has a Spline or a Vote.
enum class TextureFilter { Point, Linear, Hardware, Spline, Vote };

/// Where a texture's pixels are: behind a texture object, or else in pitched memory.
struct Texels {
    cudaTextureObject_t object; ///< Reads them unfiltered and unscaled.
    const uint8_t* data;
    size_t step;
    int width, height;
    Depth depth;
    int channels;

    /// The first N channels of a pixel in the image. Those that it lacks are unspecified.
    template <int N>
    XCUDEV_INLINE Pixel<float, N> read(int x, int y) const
    {
#ifdef __CUDA_ARCH__
        if (object != 0) {
            const float2 centre{float(x) + 0.5F, float(y) + 0.5F};
            if (depth == Depth::F16 || depth == Depth::F32)
                return leading<N>(tex2D<float4>(object, centre.x, centre.y));
            return depth == Depth::S16 ? leading<N>(tex2D<int4>(object, centre.x, centre.y))
                                       : leading<N>(tex2D<uint4>(object, centre.x, centre.y));
        }
#endif
        return visitDepth(depth, [&](auto element) { return load<decltype(element), N>(x, y); });
    }

    /// The first N of a vector's four components, as floats.
    template <int N, class Vector>
    XCUDEV_INLINE static Pixel<float, N> leading(const Vector& v)
    {
        return bitCast<Pixel<float, N>>(float4{float(v.x), float(v.y), float(v.z), float(v.w)});
    }

private:
    template <class T, int N>
    XCUDEV_INLINE Pixel<float, N> load(int x, int y) const
    {
        const T* pixel = reinterpret_cast<const T*>(data + y * step) + x * channels;
        Pixel<float, N> result;
        XCUDEV_UNROLL
        for (int c = 0; c < N; ++c)
            result[c] = toFloat(pixel[lesser(c, channels - 1)]);
        return result;
    }
};

/// What a kernel needs to read an xcuda::Texture2D, with that texture's options. Pass it by value.
///
/// In pixel coordinates, integers are pixel centres. In normalised ones, 0 and 1 are the image's outer edges.
struct TextureView {
    Texels texels;
    cudaTextureObject_t filtering; ///< For TextureFilter::Hardware.
    float filteringScale;          ///< From what that gives to stored values.
    bool gathers;                  ///< Whether one fetch can bring four pixels of `texels`.
    TextureFilter filter;
    bool byteWeights; ///< For 8U results: filter as an 8U image is filtered, to give the same bytes.
    Borders<2> borders;
    Pixel<float, 4> borderValue;
    bool normalizedCoordinates;
    float readScale; ///< From stored values to results.

    /// The first channel at a position.
    XCUDEV_INLINE float operator()(float x, float y) const { return sample<1>(x, y)[0]; }

    /// The first N channels at a position.
    template <int N>
    XCUDEV_INLINE Pixel<float, N> sample(float x, float y) const
    {
        return at<N>({{coordinate(0, x, texels.width), coordinate(1, y, texels.height)}});
    }

    template <int N>
    XCUDEV_INLINE Pixel<float, N> at(const Position& position) const
    {
        Pixel<float, N> value = stored<N>(position);
        XCUDEV_UNROLL
        for (int c = 0; c < N; ++c)
            value[c] *= readScale;
        return value;
    }

private:
    XCUDEV_INLINE Coordinate coordinate(int axis, float given, int size) const
    {
        const int period = borderPeriod(size, borders.modes[axis]);
        return normalizedCoordinates ? locateNormalized(given, size, period) : locate(0, given, period);
    }

    /// The texels as a sampler's source.
    template <class T, int N>
    struct Source {
        using Value = Pixel<T, N>;

        Texels texels;
        int width, height;

        XCUDEV_INLINE Value operator()(int x, int y) const { return convertTo<T>(texels.read<N>(x, y)); }
    };

    /// Four pixels of one channel, in the order of a gather: anticlockwise from the bottom left.
    template <class T>
    struct Quad {
        using Value = Pixel<T, 1>;

        Pixel<T, 4> corners;

        XCUDEV_INLINE Value operator()(int x, int y) const { return {corners[y == 1 ? x : 3 - x]}; }
    };

    template <class Filter, class T, int N>
    XCUDEV_INLINE Sampler<Source<T, N>, Filter> sampler() const
    {
        return {{texels, texels.width, texels.height}, borders, convertTo<T>(bitCast<Pixel<float, N>>(borderValue))};
    }

    template <int N>
    XCUDEV_INLINE Pixel<float, N> stored(const Position& position) const
    {
        if (filter == TextureFilter::Point)
            return sampler<NearestFilter, float, N>()(position);
        return byteWeights ? linear<uint8_t, N>(position) : linear<float, N>(position);
    }

    template <class T, int N>
    XCUDEV_INLINE Pixel<float, N> linear(const Position& position) const
    {
        const auto exact = sampler<LinearFilter, T, N>();
        if (!exact.isInterior(position))
            return convertTo<float>(exact.nearBorder(position));
#ifdef __CUDA_ARCH__
        if (filter == TextureFilter::Hardware) {
            const float4 value =
                tex2D<float4>(filtering, textureCoordinate(position[0]), textureCoordinate(position[1]));
            const float scale = filteringScale;
            return Texels::leading<N>(float4{value.x * scale, value.y * scale, value.z * scale, value.w * scale});
        }
        if constexpr (N == 1) {
            if (gathers)
                return convertTo<float>(
                    sampleInside<LinearFilter>(Quad<T>{convertTo<T>(gather(position))},
                                               Position{{{0, position[0].fraction}, {0, position[1].fraction}}}));
        }
#endif
        return convertTo<float>(exact.interior(position));
    }

#ifdef __CUDA_ARCH__
    __device__ Pixel<float, 4> gather(const Position& position) const
    {
        const float2 corner{float(position[0].cell + 1), float(position[1].cell + 1)};
        if (texels.depth == Depth::F16 || texels.depth == Depth::F32)
            return Texels::leading<4>(tex2Dgather<float4>(texels.object, corner.x, corner.y));
        return texels.depth == Depth::S16 ? Texels::leading<4>(tex2Dgather<int4>(texels.object, corner.x, corner.y))
                                          : Texels::leading<4>(tex2Dgather<uint4>(texels.object, corner.x, corner.y));
    }
#endif
};

} // namespace cv::xcudev
