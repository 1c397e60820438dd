#pragma once

#include "image.hpp"
#include "opencv2/xcudev/mapping.hpp"
#include "opencv2/xcudev/texture_view.hpp"

namespace cv::xcuda {

/// Positions from an image of points in a texture's own coordinates.
struct PointMapping {
    xcudev::ImageView<const xcudev::Array<float, 2>> points;
    xcudev::TextureView texture;

    XCUDEV_INLINE const PointMapping& around(int /*x*/, int /*y*/) const { return *this; }

    XCUDEV_INLINE xcudev::Position operator()(int x, int y) const
    {
        const xcudev::Array<float, 2> point = points(x, y);
        return {texture.coordinate(point[0], texture.texels.width),
                texture.coordinate(point[1], texture.texels.height)};
    }
};

template <int N>
struct TextureSampler {
    xcudev::TextureView texture;

    XCUDEV_INLINE xcudev::Pixel<float, N> operator()(const xcudev::Position& position) const
    {
        return texture.at<N>(position);
    }

    XCUDEV_INLINE bool covers(const xcudev::Position& position, float slack) const
    {
        return position.liesIn(texture.texels.width, texture.texels.height, slack);
    }
};

/// Stores to an image whose type is known only at run time, so that few kernels serve all textures.
struct AnyTypeFinish {
    xcudev::ImageView<uint8_t> target; ///< Its width is in pixels.
    int depth, channels;
    xcudev::Transparency transparency;

    template <int N>
    XCUDEV_INLINE void operator()(int x, int y, const xcudev::Pixel<float, N>& sample) const
    {
        switch (depth) {
        case CV_8U: return store<uint8_t>(x, y, sample);
        case CV_16U: return store<uint16_t>(x, y, sample);
        case CV_16S: return store<int16_t>(x, y, sample);
        case CV_16F: return store<__half>(x, y, sample);
        default: return store<float>(x, y, sample);
        }
    }

private:
    template <class T, int N>
    XCUDEV_INLINE void store(int x, int y, const xcudev::Pixel<float, N>& sample) const
    {
        T* pixel = reinterpret_cast<T*>(target.bytes(0, y)) + x * channels;
        XCUDEV_UNROLL
        for (int c = 0; c < N; ++c)
            if (c < channels)
                pixel[c] = xcudev::roundTo<T>(sample[c]);
    }
};

template <class Mapping>
struct TextureJob {
    xcudev::TextureView texture;
    Image dst;
    xcudev::Transparency transparency;
    Mapping mapping;
};

/// Defined for MatrixMapping, MapMapping and PointMapping.
template <class Mapping>
void runOnCpu(const TextureJob<Mapping>& job);

template <class Mapping>
void runOnGpu(const TextureJob<Mapping>& job, cudaStream_t stream);

/// Calls `warp(sampler, finish)`.
template <class Mapping, class Warp>
void dispatch(const TextureJob<Mapping>& job, const Warp& warp)
{
    const Image& dst = job.dst;
    const AnyTypeFinish finish{
        {dst.data, dst.step, dst.size.width, dst.size.height}, dst.depth(), dst.channels(), job.transparency};
    if (dst.channels() == 1)
        warp(TextureSampler<1>{job.texture}, finish);
    else
        warp(TextureSampler<4>{job.texture}, finish);
}

} // namespace cv::xcuda
