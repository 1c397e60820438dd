#include "../warp_job.hpp"
#include "gather.hpp"

namespace cv::xcuda {
namespace {

template <class Mapping>
void warp(const WarpJob<Mapping>& job)
{
    dispatch(job, [&](const auto& sampler, const auto& finish) {
        forEachRun(job.mapping, job.dst.size, resampleRun(sampler, finish));
    });
}

} // namespace

void runOnCpu(const WarpJob<xcudev::MatrixMapping>& job)
{
    warp(job);
}

void runOnCpu(const WarpJob<xcudev::MapMapping>& job)
{
    warp(job);
}

} // namespace cv::xcuda
