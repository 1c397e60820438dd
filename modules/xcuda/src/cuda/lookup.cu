#include "../lookup_job.hpp"
#include "opencv2/xcudev/transform_tiles.hpp"

namespace cv::xcuda {
namespace {

/// Looks bytes up in shared memory, which takes half the instructions.
template <class Out, int N>
struct StagedLookup : Lookup<Out> {
    static constexpr int parts = 256 * N * sizeof(Out) / sizeof(uint32_t);
    static constexpr bool canCarry = parts * sizeof(uint32_t) <= LookupJob::mostCarriedBytes;

    xcudev::Array<uint32_t, canCarry ? parts : 1> carried; ///< The entries, if `table` is null.

    __device__ Lookup<Out> forBlock() const
    {
        alignas(xcudev::wordBytes) __shared__ Out entries[256 * N];
        const auto* bytes = reinterpret_cast<const uint8_t*>(this->table);
        if (canCarry && bytes == nullptr) {
            cudev::blockCopy(carried.items, carried.items + parts, reinterpret_cast<uint32_t*>(entries));
        } else if (xcudev::misalignment(bytes, xcudev::wordBytes) != 0) {
            cudev::blockCopy(this->table, this->table + 256 * N, entries);
        } else {
            for (unsigned at = threadIdx.x * xcudev::wordBytes; at < sizeof(entries);
                 at += blockDim.x * xcudev::wordBytes)
                __pipeline_memcpy_async(reinterpret_cast<uint8_t*>(entries) + at, bytes + at, xcudev::wordBytes);
        }
        return {entries};
    }
};

template <class Source, class Functor>
const Functor& staged(const Source& /*src*/, const Functor& functor, bool /*carried*/)
{
    return functor;
}

template <int N, class Out>
StagedLookup<Out, N> staged(const xcudev::ImageView<const xcudev::Pixel<uint8_t, N>>& /*src*/,
                            const Lookup<Out>& lookup, bool carried)
{
    StagedLookup<Out, N> result{{carried ? nullptr : lookup.table}, {}};
    if (carried)
        std::memcpy(&result.carried, lookup.table, sizeof(result.carried));
    return result;
}

} // namespace

void runOnGpu(const LookupJob& job, cudaStream_t stream)
{
    dispatch(job, [&](const auto& src, const auto& dst, const auto& lookup) {
        xcudev::transformTiles(src, dst, staged(src, lookup, job.carried), stream);
    });
}

} // namespace cv::xcuda
