#include "opencv2/xcuda/threads.hpp"
#include "opencv/destinations.hpp"
#include "threads/threads.hpp"

namespace cv::xcuda {

static_assert(core::threadFields == THREAD_FIELDS);

void recordThreads(Vec3i grid, Vec3i block, OutputArray ids, StreamRef stream)
{
    Call::run("xcuda::recordThreads", stream, [&](Call& call) {
        if (!ids.isGpuMat())
            core::reject("ids", "not a GpuMat", "one, as the threads are the GPU's");
        Destination result(call, ids, "ids");
        core::recordThreads(call.on, toCore(grid), toCore(block), result);
    });
}

} // namespace cv::xcuda
