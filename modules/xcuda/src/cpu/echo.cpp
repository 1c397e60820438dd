#include "../beam_job.hpp"
#include "../echo_jobs.hpp"
#include "gather.hpp"
#include "points.hpp"

namespace cv::xcuda {
namespace {

template <int N>
void beamform(const BeamJob& job)
{
    const LineSampler<N> sampler{job.recording};
    EachPointOnCpu()({{job.image.samples, job.image.elements, job.image.frames}}, [&](int x, int y, int frame) {
        xcudev::Array<Echo<N>, BeamJob::parts> sums{};
        for (int part = 0; part < BeamJob::parts; ++part)
            sums[part] = job.sumPart<1, 1>(sampler, x, y, frame, part)[0];
        job.store(x, y, frame, sums, 1);
    });
}

} // namespace

void runOnCpu(const BeamJob& job)
{
    if (job.recording.channels == 1)
        beamform<1>(job);
    else
        beamform<2>(job);
}

void runOnCpu(const PeakJob& job)
{
    const Traces& src = job.src;
    for (int shot = 0; shot < src.shots(); ++shot) {
        float& peak = job.peaks[shot / src.transmits];
        for (int element = 0; element < src.elements; ++element)
            for (int sample = 0; sample < src.samples; ++sample)
                peak = PeakJob::raised(peak, src.magnitude(src.lineOfShot(shot, element), sample));
    }
}

void runOnCpu(const RepackJob& job)
{
    EachPointOnCpu()(job.size(), job);
}

void runOnCpu(const DemodulationJob& job)
{
    EachPointOnCpu()(job.size(), job);
}

void runOnCpu(const EnvelopeJob& job)
{
    EachPointOnCpu()(job.size(), job);
}

void runOnCpu(const ScanJob& job)
{
    gatherOnCpu(job);
}

} // namespace cv::xcuda
