#include "lookup_job.hpp"
#include "opencv2/xcuda/tone.hpp"

namespace cv::xcuda {
namespace {

void checkTable(const Call& call, InputArray table, const Image& src)
{
    const size_t entries = size_t{1} << (8 * src.channelBytes());
    if (table.empty() || table.dims() > 2 || table.total() != entries)
        call.reject("table", format("%zu entries long", table.empty() ? 0 : table.total()),
                    format("%zu entries long, as src is %s", entries, depthName(src.depth()).c_str()));
    if (table.channels() != 1 && table.channels() != src.channels())
        call.reject("table", typeToString(table.type()),
                    src.channels() == 1 ? "of one channel, as src is"
                                        : format("of one channel, or of %d as src is", src.channels()));
}

/// The table's entries side by side, where the call runs and where its result cannot reach them.
const uint8_t* continuousEntries(Call& call, const Image& table, bool tableOnGpu, const Image& dst)
{
    const bool continuous = table.step == table.rowBytes();
    if (tableOnGpu != call.onGpu()) {
        const Mat entries = continuous ? table.hostMatrix() : table.hostMatrix().clone();
        return call.parameters(entries.data, entries.total() * entries.elemSize());
    }
    if (continuous && !mayOverlap(table, dst))
        return table.data;
    const Image packed{call.constantBytes(table.rowBytes() * table.size.height), table.rowBytes(), table.size,
                       table.type};
    call.copy(table, packed);
    return packed.data;
}

/// Carrying spares a launch, but each block then reads the table more slowly.
bool isWorthCarrying(const Image& table, const Image& src)
{
    constexpr size_t fewBytes = 1 << 22;
    return table.step == table.rowBytes() && table.rowBytes() * table.size.height <= LookupJob::mostCarriedBytes &&
           src.rowBytes() * src.size.height < fewBytes;
}

} // namespace

void LUT(InputArray src, InputArray table, OutputArray dst, StreamRef stream)
{
    Call call("xcuda::LUT", stream);
    const Image source = call.input(src, "src");
    if (source.channelBytes() > 2)
        call.reject("src's depth", depthName(source.depth()), "of 8 or 16 bits");
    checkTable(call, table, source);
    const Mat onHost = table.isGpuMat() ? Mat() : table.getMat();
    const Image entries = table.isGpuMat() ? call.input(table, "table") : imageOf(onHost);

    const Image target = call.output(dst, source.size, CV_MAKETYPE(entries.depth(), source.channels()));
    const bool carried = call.onGpu() && !table.isGpuMat() && isWorthCarrying(entries, source);
    call.run(LookupJob{toneImages(call, source, target),
                       carried ? entries.data : continuousEntries(call, entries, table.isGpuMat(), target),
                       entries.channels(), carried});
}

} // namespace cv::xcuda
