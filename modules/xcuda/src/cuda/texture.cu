#include "../texture_job.hpp"
#include "../texture_state.hpp"
#include "gather.hpp"
#include "opencv2/xcudev/transform_tiles.hpp"

namespace cv::xcuda {
namespace {

struct PadToFour {
    template <class T>
    __device__ xcudev::Pixel<T, 4> operator()(const xcudev::Pixel<T, 3>& pixel) const
    {
        return {{pixel[0], pixel[1], pixel[2], 0}};
    }
};

} // namespace

void padChannelsOnGpu(const Image& src, const Image& dst, cudaStream_t stream)
{
    visitChannelSize(src.channelBytes(), [&](auto element) {
        using T = decltype(element);
        if constexpr (sizeof(T) <= sizeof(float))
            xcudev::transformTiles(src.view<const xcudev::Pixel<T, 3>>(), dst.view<xcudev::Pixel<T, 4>>(), PadToFour{},
                                   stream);
    });
}

template <class Mapping>
void runOnGpu(const TextureJob<Mapping>& job, cudaStream_t stream)
{
    dispatch(job, [&](const auto& sampler, const auto& finish) { launchGather(job.mapping, sampler, finish, stream); });
}

template void runOnGpu(const TextureJob<xcudev::MatrixMapping>&, cudaStream_t);
template void runOnGpu(const TextureJob<xcudev::MapMapping>&, cudaStream_t);
template void runOnGpu(const TextureJob<PointMapping>&, cudaStream_t);

} // namespace cv::xcuda
