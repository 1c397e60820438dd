#pragma once

// The one place where xcudev's kernels meet OpenCV: cudev's blockCopy, Block and Warp.

#include <opencv2/cudev/block/block.hpp>
#include <opencv2/cudev/warp/warp.hpp>
