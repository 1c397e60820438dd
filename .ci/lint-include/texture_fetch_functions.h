// For clang-tidy only: clang 14 includes this header, which CUDA 12 removed, and lacks the built-in that it declared.
#pragma once

template <class... Arguments>
__device__ void __nv_tex_surf_handler(const char* operation, Arguments... arguments);
