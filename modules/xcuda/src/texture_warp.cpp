#include "texture_job.hpp"
#include "texture_state.hpp"
#include "warp_arguments.hpp"

namespace cv::xcuda {
namespace {

Image textureOutput(TextureCall& call, OutputArray dst, Size size, const Sampling& sampling)
{
    const int type = call.state().type();
    return warpOutput(call, dst, size, call.options().normalizedReads ? CV_32FC(CV_MAT_CN(type)) : type, sampling);
}

/// Pixels in plain memory that need no conversion take the kernels that are tuned for their type.
template <class Mapping>
void warpTexture(TextureCall& call, const Image& dst, const Sampling& sampling, const Mapping& mapping)
{
    const Image& stored = call.state().stored();
    if (stored.data != nullptr && stored.type == dst.type) {
        call.queue(WarpJob<Mapping>{call.apartFrom(stored, dst), dst, sampling, mapping});
    } else {
        xcudev::TextureView view = call.viewApartFrom(dst, sampling);
        view.byteWeights = dst.depth() == CV_8U;
        call.queue(TextureJob<Mapping>{view, dst, sampling.transparency(), mapping});
    }
    call.finishUse();
}

void warpByMatrix(TextureCall& call, OutputArray dst, InputArray matrixArray, int matrixRows, Size dsize, int flags,
                  int borderMode, const Scalar& borderValue)
{
    const Image& stored = call.state().stored();
    const Sampling sampling = call.sampling("flags", flags, WARP_INVERSE_MAP, borderMode, borderValue);
    const Size size = warpSize(call, dsize, stored);
    const auto matrix = parseMatrix(call, matrixArray, matrixRows, hasFlag(flags, WARP_INVERSE_MAP), size);
    warpTexture(call, textureOutput(call, dst, size, sampling), sampling,
                xcudev::MatrixMapping{matrix, periodsOf(stored.size, sampling)});
}

} // namespace

void warpAffine(const Texture2D& src, OutputArray dst, InputArray M, Size dsize, int flags, int borderMode,
                ChannelScalar borderValue, StreamRef stream)
{
    TextureCall call("xcuda::warpAffine", src, stream);
    warpByMatrix(call, dst, M, 2, dsize, flags, borderMode, borderValue);
}

void warpPerspective(const Texture2D& src, OutputArray dst, InputArray M, Size dsize, int flags, int borderMode,
                     ChannelScalar borderValue, StreamRef stream)
{
    TextureCall call("xcuda::warpPerspective", src, stream);
    warpByMatrix(call, dst, M, 3, dsize, flags, borderMode, borderValue);
}

void remap(const Texture2D& src, OutputArray dst, InputArray xmap, InputArray ymap, int interpolation, int borderMode,
           ChannelScalar borderValue, StreamRef stream)
{
    TextureCall call("xcuda::remap", src, stream);
    const Maps maps(call, xmap, ymap);
    const Sampling sampling = call.sampling("interpolation", interpolation, WARP_RELATIVE_MAP, borderMode, borderValue);
    const Image target = textureOutput(call, dst, maps.size(), sampling);
    warpTexture(call, target, sampling,
                maps.mapping(call, target, hasFlag(interpolation, WARP_RELATIVE_MAP), periodsOf(src.size(), sampling)));
}

} // namespace cv::xcuda
