#pragma once

/// @file
/// Building blocks for kernels: tiles, per-pixel transforms, texture views and thread identity. Needs nvcc.

#include "opencv2/xcudev/texture3d_view.hpp"
#include "opencv2/xcudev/texture_view.hpp"
#include "opencv2/xcudev/thread_id.hpp"
#include "opencv2/xcudev/tile.hpp"
#include "opencv2/xcudev/transform_mat.hpp"
