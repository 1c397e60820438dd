#include "opencv2/xcudev/block/thread_id.cuh"
#include "runtime/device_memory.hpp"
#include "runtime/launch.cuh"
#include "threads/threads.hpp"

namespace cv::xcuda::core {
namespace {

using Record = Array<double, threadFields>;

__global__ void recordKernel(ImageView<Record> records)
{
    awaitEarlierWork();
    const ThreadId id = threadId();
    records(int(id.thread), int(id.block)) = {
        {double(id.block), double(id.thread), double(id.warp), double(id.lane), double(id.global)}};
}

/// Returns the product of a shape's sides.
int checkShape(const char* name, const Index3& shape, const Index3& limits, int maxProduct)
{
    const double product = double(shape[0]) * shape[1] * shape[2];
    for (int axis = 0; axis < 3; ++axis)
        if (shape[axis] < 1 || shape[axis] > limits[axis] || product > maxProduct)
            reject(name, formatted("%dx%dx%d", shape[0], shape[1], shape[2]),
                   formatted("from 1x1x1 to %dx%dx%d, and at most %d in all", limits[0], limits[1], limits[2],
                             maxProduct));
    return static_cast<int>(product);
}

Index3 deviceLimits(cudaDeviceAttr x, cudaDeviceAttr y, cudaDeviceAttr z)
{
    return {{deviceAttribute(x), deviceAttribute(y), deviceAttribute(z)}};
}

dim3 toDim(const Index3& shape)
{
    return {unsigned(shape[0]), unsigned(shape[1]), unsigned(shape[2])};
}

} // namespace

void recordThreads(Execution& on, const Index3& grid, const Index3& block, ImageResults& ids)
{
    const int blocks = checkShape(
        "grid", grid, deviceLimits(cudaDevAttrMaxGridDimX, cudaDevAttrMaxGridDimY, cudaDevAttrMaxGridDimZ), maxSide);
    const int threads = checkShape(
        "block", block, deviceLimits(cudaDevAttrMaxBlockDimX, cudaDevAttrMaxBlockDimY, cudaDevAttrMaxBlockDimZ),
        deviceAttribute(cudaDevAttrMaxThreadsPerBlock));

    const Image records = ids.allocate(Image{nullptr, 0, {threads, blocks}, {Depth::F64, threadFields}}, false)[0];
    launch(on, recordKernel, {toDim(grid), toDim(block)}, records.view<Record>());
}

} // namespace cv::xcuda::core
