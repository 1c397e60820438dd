#include "npp.hpp"

#include <npp.h>
#include <opencv2/core/cuda_stream_accessor.hpp>

#include <array>
#include <tuple>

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

/// An operation's functions for 1, 3 and 4 channels: of 8U, 16U and 32F.
#define CHANNELS_OF(name)                                                                                              \
    std::array                                                                                                         \
    {                                                                                                                  \
        name##_C1R_Ctx, name##_C3R_Ctx, name##_C4R_Ctx                                                                 \
    }
#define TYPES_OF(name) std::tuple(CHANNELS_OF(name##_8u), CHANNELS_OF(name##_16u), CHANNELS_OF(name##_32f))

/// Calls `call(function, source, result)` with the function that takes the frame's type.
template <class Functions, class Call>
void byType(Frame& frame, const Functions& functions, const Call& call)
{
    const auto& [forBytes, forShorts, forFloats] = functions;
    const int index = std::max(frame.src.channels() - 2, 0);
    switch (frame.src.depth()) {
    case CV_8U: return check(call(forBytes[index], frame.src.ptr<Npp8u>(), frame.dst.ptr<Npp8u>()));
    case CV_16U: return check(call(forShorts[index], frame.src.ptr<Npp16u>(), frame.dst.ptr<Npp16u>()));
    default: return check(call(forFloats[index], frame.src.ptr<Npp32f>(), frame.dst.ptr<Npp32f>()));
    }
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

bool takes(int type)
{
    return cudaTakes(type) && CV_MAT_DEPTH(type) != CV_16S;
}

void resize(Frame& frame, int interpolation, Stream& stream)
{
    byType(frame, TYPES_OF(nppiResize), [&](auto function, auto* src, auto* dst) {
        return function(src, stepOf(frame.src), sizeOf(frame.src), rectOf(frame.src), dst, stepOf(frame.dst),
                        sizeOf(frame.dst), rectOf(frame.dst), filterOf(interpolation), contextOf(stream));
    });
}

void warpAffine(Frame& frame, const cv::Matx33d& matrix, int interpolation, Stream& stream)
{
    byType(frame, TYPES_OF(nppiWarpAffine), [&](auto function, auto* src, auto* dst) {
        return function(src, sizeOf(frame.src), stepOf(frame.src), rectOf(frame.src), dst, stepOf(frame.dst),
                        rectOf(frame.dst), rowsOf(matrix), filterOf(interpolation), contextOf(stream));
    });
}

void warpPerspective(Frame& frame, const cv::Matx33d& matrix, Stream& stream)
{
    byType(frame, TYPES_OF(nppiWarpPerspective), [&](auto function, auto* src, auto* dst) {
        return function(src, sizeOf(frame.src), stepOf(frame.src), rectOf(frame.src), dst, stepOf(frame.dst),
                        rectOf(frame.dst), rowsOf(matrix), NPPI_INTER_LINEAR, contextOf(stream));
    });
}

void remap(Frame& frame, Stream& stream)
{
    const GpuMat& xs = frame.maps[0];
    const GpuMat& ys = frame.maps[1];
    byType(frame, TYPES_OF(nppiRemap), [&](auto function, auto* src, auto* dst) {
        return function(src, sizeOf(frame.src), stepOf(frame.src), rectOf(frame.src), xs.ptr<float>(), stepOf(xs),
                        ys.ptr<float>(), stepOf(ys), dst, stepOf(frame.dst), sizeOf(frame.dst), NPPI_INTER_LINEAR,
                        contextOf(stream));
    });
}

} // namespace perf::npp
