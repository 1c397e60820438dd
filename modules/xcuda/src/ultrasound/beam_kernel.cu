#include "runtime/each_point.cuh"
#include "runtime/texture_object.hpp"
#include "ultrasound/beam_job.hpp"

namespace cv::xcuda::core {
namespace {

// A thread finds a delay once for several frames; both counts fill whole texels.
constexpr int fewFrames = 4, manyFrames = 16;
constexpr int readsInFlight = 4;
constexpr int patchHeight = 4;

/// The power of two that brings a frame's peak just below 2^15. Half floats then neither overflow nor lose small
/// values.
__device__ int halfExponent(float peak)
{
    constexpr int limit = 120;
    return peak > 0 ? clampTo(14 - ilogbf(peak), -limit, limit) : 0;
}

struct PackHalves {
    Traces src;
    const float* peaks;
    ImageView<Pixel<__half, 4>> texels;

    __device__ void operator()(int sample, int element, int shotOfGroup) const
    {
        const int firstFrame = shotOfGroup / src.transmits * framesPerTexel(src.channels);
        Pixel<__half, 4> texel;
        XCUDEV_UNROLL
        for (int i = 0; i < 4; ++i) {
            const int frame = lesser(firstFrame + (src.channels == 1 ? i : i / 2), src.frames - 1);
            const float value =
                src.read(src.line(frame, shotOfGroup % src.transmits, element), sample, i & (src.channels - 1));
            texel[i] = roundTo<__half>(ldexpf(value, halfExponent(peaks[frame])));
        }
        texels(sample, shotOfGroup * src.elements + element) = texel;
    }
};

/// One fetch interpolates several frames.
template <int N>
struct TextureLineSampler {
    static constexpr int channels = N;

    cudaTextureObject_t texture;
    const float* peaks;
    int elements, linesPerGroup;

    /// Rows past the texture's end repeat its last.
    __device__ int startOfGroup(int wanted, int /*frames*/) const { return wanted; }

    template <int Frames>
    __device__ Array<Echo<N>, Frames> read(int firstFrame, int transmit, int element, float sample) const
    {
        constexpr int perTexel = framesPerTexel(N);
        const int firstGroup = firstFrame / perTexel;
        const float row = float(firstGroup * linesPerGroup + transmit * elements + element) + 0.5F;
        Array<float4, ceilDiv(Frames, perTexel)> texels;
        XCUDEV_UNROLL
        for (int group = 0; group * perTexel < Frames; ++group)
            texels[group] = tex2D<float4>(texture, sample + 0.5F, fmaf(float(group), float(linesPerGroup), row));
        return bitCast<Array<Echo<N>, Frames>>(texels);
    }

    __device__ float unit(int frame) const { return ldexpf(1, -halfExponent(peaks[frame])); }
};

/// A warp takes a compact patch of points, whose delays are a few samples apart and so in one cache line. Each warp of
/// the block sums its own part of the elements.
template <int Frames, class Sampler>
__global__ void __launch_bounds__(lanes* BeamJob::parts, Frames == 1 ? 8 : 5)
    beamKernel(BrickGrid grid, BeamJob job, Sampler sampler)
{
    using Sum = Echo<Sampler::channels>;
    __shared__ Sum partSums[Frames][BeamJob::parts][lanes];
    Index3 corner = grid.corner();
    // The last rows go first: deep points see the most elements, and would otherwise be left to finish alone.
    corner[1] = (job.image.elements - 1) / int(blockDim.y) * int(blockDim.y) - corner[1];
    const int x = corner[0] + int(threadIdx.x);
    const int y = corner[1] + int(threadIdx.y);
    const int lane = int(threadIdx.y * blockDim.x + threadIdx.x);
    const int part = int(threadIdx.z);
    const bool wanted = x < job.image.samples && y < job.image.elements;
    const int firstFrame = sampler.startOfGroup(corner[2], Frames);
    awaitEarlierWork();

    if (wanted) {
        const Array<Sum, Frames> sums =
            job.sumPart<Frames, ceilDiv(readsInFlight, Frames)>(sampler, x, y, firstFrame, part);
        XCUDEV_UNROLL
        for (int f = 0; f < Frames; ++f)
            partSums[f][part][lane] = sums[f];
    }
    __syncthreads();

    for (int f = part; wanted && f < lesser(Frames, job.image.frames - corner[2]); f += BeamJob::parts) {
        Array<Sum, BeamJob::parts> sums;
        XCUDEV_UNROLL
        for (int i = 0; i < BeamJob::parts; ++i)
            sums[i] = partSums[corner[2] + f - firstFrame][i][lane];
        job.store(x, y, corner[2] + f, sums, sampler.unit(corner[2] + f));
    }
}

template <int Frames, class Sampler>
void launchFrames(const BeamJob& job, const Sampler& sampler, Execution& on)
{
    const Index3 size{{job.image.samples, job.image.elements, job.image.frames}};
    const int height = size[1] == 1 ? 1 : size[0] == 1 ? lanes : patchHeight;
    const BrickGrid grid(size, {{lanes / height, height, Frames}});
    launch(on, beamKernel<Frames, Sampler>, {grid.blocks(), dim3(lanes / height, height, BeamJob::parts)}, grid, job,
           sampler);
}

template <class Sampler>
void launchBeams(const BeamJob& job, const Sampler& sampler, int fewestToGroup, Execution& on)
{
    if (job.image.frames < fewestToGroup)
        launchFrames<1>(job, sampler, on);
    else if (job.image.frames < manyFrames)
        launchFrames<fewFrames>(job, sampler, on);
    else
        launchFrames<manyFrames>(job, sampler, on);
}

} // namespace

void runOnGpu(const BeamJob& job, Execution& on)
{
    if (job.recording.channels == 1)
        launchBeams(job, LineSampler<1>{job.recording}, fewFrames, on);
    else
        launchBeams(job, LineSampler<2>{job.recording}, fewFrames, on);
}

void runOnGpu(const RepackJob& job, Execution& on)
{
    EachPointOnGpu{on, pointPatchWidth}(job.size(), job);
}

void beamformThroughTexture(const BeamJob& job, const float* peaks, const Image& texels, Execution& on)
{
    const Traces& src = job.recording;
    const int groups = ceilDiv(src.frames, framesPerTexel(src.channels));
    EachPointOnGpu{on}({{src.samples, src.elements, groups * src.transmits}},
                       PackHalves{src, peaks, texels.view<Pixel<__half, 4>>()});

    const cudaTextureObject_t texture = borrowTexture(on, texels);
    const int lines = src.transmits * src.elements;
    if (src.channels == 1)
        launchBeams(job, TextureLineSampler<1>{texture, peaks, src.elements, lines}, 2, on);
    else
        launchBeams(job, TextureLineSampler<2>{texture, peaks, src.elements, lines}, 2, on);
}

} // namespace cv::xcuda::core
