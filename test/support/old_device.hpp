#pragma once

namespace test {

/// From now on, the CUDA runtime answers as for a virtual GPU on an R525 driver: it has no memory pools.
/// False if the runtime is linked statically, where its functions cannot be replaced.
bool pretendOldDevice();

} // namespace test
