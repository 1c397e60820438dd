#include "npp.hpp"

#include <npp.h>
#include <opencv2/core/cuda_stream_accessor.hpp>

namespace perf::npp {
namespace {

NppStreamContext contextOf(const Stream& stream)
{
    static const NppStreamContext ofDevice = [] {
        const cv::cuda::DeviceInfo device;
        NppStreamContext context{};
        context.nCudaDeviceId = device.deviceID();
        context.nMultiProcessorCount = device.multiProcessorCount();
        context.nMaxThreadsPerMultiProcessor = device.maxThreadsPerMultiProcessor();
        context.nMaxThreadsPerBlock = device.maxThreadsPerBlock();
        context.nSharedMemPerBlock = device.sharedMemPerBlock();
        context.nCudaDevAttrComputeCapabilityMajor = device.majorVersion();
        context.nCudaDevAttrComputeCapabilityMinor = device.minorVersion();
        return context;
    }();
    NppStreamContext context = ofDevice;
    context.hStream = cv::cuda::StreamAccessor::getStream(stream);
    return context;
}

void check(NppStatus status)
{
    if (status < 0)
        CV_Error_(cv::Error::GpuApiCallError, ("NPP returned %d", int(status)));
}

NppiSize sizeOf(const GpuMat& image)
{
    return {image.cols, image.rows};
}

NppiRect rectOf(const GpuMat& image)
{
    return {0, 0, image.cols, image.rows};
}

int stepOf(const GpuMat& image)
{
    return static_cast<int>(image.step);
}

int filterOf(int interpolation)
{
    switch (interpolation & cv::INTER_MAX) {
    case cv::INTER_NEAREST: return NPPI_INTER_NN;
    case cv::INTER_CUBIC: return NPPI_INTER_CUBIC;
    case cv::INTER_LANCZOS4: return NPPI_INTER_LANCZOS;
    case cv::INTER_AREA: return NPPI_INTER_SUPER;
    default: return NPPI_INTER_LINEAR;
    }
}

/// Calls `call(function, source, result)` with the one of four functions that takes the frame's type.
template <class Bytes, class Floats, class Call>
void byType(Frame& frame, Bytes c1, Bytes c3, Bytes c4, Floats floats, const Call& call)
{
    const int channels = frame.src.channels();
    if (frame.src.depth() == CV_32F)
        check(call(floats, frame.src.ptr<float>(), frame.dst.ptr<float>()));
    else
        check(call(channels == 1 ? c1 : channels == 3 ? c3 : c4, frame.src.data, frame.dst.data));
}

const double (*rowsOf(const cv::Matx33d& matrix))[3]
{
    return reinterpret_cast<const double(*)[3]>(matrix.val);
}

} // namespace

void add(Frame& frame, int amount, Stream& stream)
{
    check(nppiAddC_8u_C1RSfs_Ctx(frame.src.data, stepOf(frame.src), Npp8u(amount), frame.dst.data, stepOf(frame.dst),
                                 sizeOf(frame.src.reshape(1)), 0, contextOf(stream)));
}

void resize(Frame& frame, int interpolation, Stream& stream)
{
    byType(frame, nppiResize_8u_C1R_Ctx, nppiResize_8u_C3R_Ctx, nppiResize_8u_C4R_Ctx, nppiResize_32f_C1R_Ctx,
           [&](auto function, auto* src, auto* dst) {
               return function(src, stepOf(frame.src), sizeOf(frame.src), rectOf(frame.src), dst, stepOf(frame.dst),
                               sizeOf(frame.dst), rectOf(frame.dst), filterOf(interpolation), contextOf(stream));
           });
}

void warpAffine(Frame& frame, const cv::Matx33d& matrix, int interpolation, Stream& stream)
{
    byType(frame, nppiWarpAffine_8u_C1R_Ctx, nppiWarpAffine_8u_C3R_Ctx, nppiWarpAffine_8u_C4R_Ctx,
           nppiWarpAffine_32f_C1R_Ctx, [&](auto function, auto* src, auto* dst) {
               return function(src, sizeOf(frame.src), stepOf(frame.src), rectOf(frame.src), dst, stepOf(frame.dst),
                               rectOf(frame.dst), rowsOf(matrix), filterOf(interpolation), contextOf(stream));
           });
}

void warpPerspective(Frame& frame, const cv::Matx33d& matrix, Stream& stream)
{
    check(nppiWarpPerspective_8u_C3R_Ctx(frame.src.data, sizeOf(frame.src), stepOf(frame.src), rectOf(frame.src),
                                         frame.dst.data, stepOf(frame.dst), rectOf(frame.dst), rowsOf(matrix),
                                         NPPI_INTER_LINEAR, contextOf(stream)));
}

void remap(Frame& frame, Stream& stream)
{
    const GpuMat& xs = frame.maps[0];
    const GpuMat& ys = frame.maps[1];
    check(nppiRemap_8u_C3R_Ctx(frame.src.data, sizeOf(frame.src), stepOf(frame.src), rectOf(frame.src), xs.ptr<float>(),
                               stepOf(xs), ys.ptr<float>(), stepOf(ys), frame.dst.data, stepOf(frame.dst),
                               sizeOf(frame.dst), NPPI_INTER_LINEAR, contextOf(stream)));
}

} // namespace perf::npp
