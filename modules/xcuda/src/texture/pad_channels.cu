#include "pointwise/transform.cuh"
#include "texture/image_texture.hpp"

namespace cv::xcuda::core {

namespace {

struct PadToFour {
    template <class T>
    __device__ Pixel<T, 4> operator()(const Pixel<T, 3>& pixel) const
    {
        return {{pixel[0], pixel[1], pixel[2], 0}};
    }
};

} // namespace

void padChannels(Execution& on, const Image& src, const Image& dst)
{
    visitChannelSize(src.type.channelBytes(), [&](auto element) {
        using T = decltype(element);
        if constexpr (sizeof(T) <= sizeof(float))
            TransformOnGpu{on, dst}(on.batch(src).view<const Pixel<T, 3>>(), on.batch(dst).view<Pixel<T, 4>>(),
                                    PadToFour{});
    });
}

} // namespace cv::xcuda::core
