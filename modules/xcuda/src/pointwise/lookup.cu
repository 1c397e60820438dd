#include "pointwise/lookup_job.hpp"
#include "pointwise/transform.cuh"

namespace cv::xcuda::core {
namespace {

/// Looks bytes up in shared memory, which takes half the instructions.
template <class Out, int N>
struct SharedLookup {
    static constexpr int parts = 256 * N * sizeof(Out) / sizeof(uint32_t);
    static constexpr bool canCarry = parts * sizeof(uint32_t) <= LookupJob::mostCarriedBytes;

    ItemImages tables;
    Array<uint32_t, canCarry ? parts : 1> carried; ///< The entries, if the table has no data.

    /// Every thread of the block calls it, before a barrier.
    __device__ Lookup<Out> forItem(int item) const
    {
        alignas(wordBytes) __shared__ Out entries[256 * N];
        const uint8_t* bytes = tables.images.forItem(item).data + item * tables.itemStep;
        if (canCarry && bytes == nullptr) {
            cudev::blockCopy(carried.items, carried.items + parts, reinterpret_cast<uint32_t*>(entries));
        } else if (misalignment(bytes, wordBytes) != 0) {
            const auto* table = reinterpret_cast<const Out*>(bytes);
            cudev::blockCopy(table, table + 256 * N, entries);
        } else {
            for (unsigned at = threadIdx.x * wordBytes; at < sizeof(entries); at += blockDim.x * wordBytes)
                __pipeline_memcpy_async(reinterpret_cast<uint8_t*>(entries) + at, bytes + at, wordBytes);
        }
        return {entries};
    }
};

template <class Source, class Functor>
const Functor& inSharedMemory(const Source& /*src*/, const Functor& functor, bool /*carried*/)
{
    return functor;
}

template <int N, class Out>
SharedLookup<Out, N> inSharedMemory(const ItemViews<const Pixel<uint8_t, N>>& /*src*/,
                                    const ItemLookups<Lookup<Out>>& lookups, bool carried)
{
    SharedLookup<Out, N> result{carried ? ItemImages{} : lookups.tables, {}};
    if (carried)
        std::memcpy(&result.carried, lookups.tables.forItem(0).data, sizeof(result.carried));
    return result;
}

} // namespace

void runOnGpu(const LookupJob& job, Execution& on)
{
    dispatch(job, [&](const auto& src, const auto& dst, const auto& lookups) {
        TransformOnGpu{on, job.dst}(src, dst, inSharedMemory(src, lookups, job.carried));
    });
}

} // namespace cv::xcuda::core
