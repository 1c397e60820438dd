#include "runtime/each_point.hpp"
#include "ultrasound/beam_job.hpp"
#include "ultrasound/echo_jobs.hpp"

namespace cv::xcuda::core {
namespace {

template <int N>
void sumBeams(const BeamJob& job, const Execution& on)
{
    const LineSampler<N> sampler{job.recording};
    EachPointOnCpu{on}({{job.image.samples, job.image.elements, job.image.frames}}, [&](int x, int y, int frame) {
        Array<Echo<N>, BeamJob::parts> sums{};
        for (int part = 0; part < BeamJob::parts; ++part)
            sums[part] = job.sumPart<1, 1>(sampler, x, y, frame, part)[0];
        job.store(x, y, frame, sums, 1);
    });
}

} // namespace

void runOnCpu(const BeamJob& job, Execution& on)
{
    if (job.recording.channels == 1)
        sumBeams<1>(job, on);
    else
        sumBeams<2>(job, on);
}

void runOnCpu(const PeakJob& job, Execution& /*on*/)
{
    const Traces& src = job.src;
    for (int shot = 0; shot < src.shots(); ++shot) {
        float& peak = job.peaks[shot / src.transmits];
        for (int element = 0; element < src.elements; ++element)
            for (int sample = 0; sample < src.samples; ++sample)
                peak = PeakJob::raised(peak, src.magnitude(src.lineOfShot(shot, element), sample));
    }
}

void runOnCpu(const RepackJob& job, Execution& on)
{
    EachPointOnCpu{on}(job.size(), job);
}

void runOnCpu(const DemodulationJob& job, Execution& on)
{
    EachPointOnCpu{on}(job.size(), job);
}

void runOnCpu(const EnvelopeJob& job, Execution& on)
{
    EachPointOnCpu{on}(job.size(), job);
}

} // namespace cv::xcuda::core
