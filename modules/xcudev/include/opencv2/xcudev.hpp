#pragma once

/// @file
/// Building blocks for kernels: tiles, per-pixel transforms, texture views and thread identity. Needs nvcc.

#include "opencv2/xcudev/block/thread_id.cuh"
#include "opencv2/xcudev/block/tile.cuh"
#include "opencv2/xcudev/sample/texture3d_view.hpp"
#include "opencv2/xcudev/sample/texture_view.hpp"
#include "opencv2/xcudev/transform_mat.cuh"
