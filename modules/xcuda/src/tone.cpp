#include "opencv2/xcuda/tone.hpp"

#include "call.hpp"
#include "gain_job.hpp"

#include <cfloat>

namespace cv::xcuda {
namespace {

constexpr int alphaChannel = 3;

float finiteFloat(const Call& call, double value, const char* name)
{
    if (!(std::abs(value) <= FLT_MAX))
        call.reject(name, toText(value), "finite as a float");
    return static_cast<float>(value);
}

void applyGain(Call& call, InputArray srcArray, OutputArray dstArray, float gain, float offset, int ddepth)
{
    Image src = call.input(srcArray, "src");
    call.requireArithmeticDepth(src.depth(), "src's depth");
    const int depth = ddepth < 0 ? src.depth() : ddepth;
    call.requireArithmeticDepth(depth, "ddepth");

    const Image dst = call.output(dstArray, src.size, CV_MAKETYPE(depth, src.channels()));
    if (!samePixels(src, dst))
        src = call.apartFrom(src, dst);

    GainJob job{src, dst, Vec4f::all(gain), Vec4f::all(offset)};
    if (src.channels() == 4) {
        job.gain[alphaChannel] = static_cast<float>(fullScale(depth) / fullScale(src.depth()));
        job.offset[alphaChannel] = 0;
    }
    call.run(job);
}

} // namespace

void brighten(InputArray src, OutputArray dst, double amount, StreamRef stream)
{
    Call call("xcuda::brighten", stream);
    applyGain(call, src, dst, 1, finiteFloat(call, amount, "amount"), -1);
}

void brightnessContrast(InputArray src, OutputArray dst, double gain, double offset, int ddepth, StreamRef stream)
{
    Call call("xcuda::brightnessContrast", stream);
    applyGain(call, src, dst, finiteFloat(call, gain, "gain"), finiteFloat(call, offset, "offset"), ddepth);
}

} // namespace cv::xcuda
