# For OpenCV's own build, through OPENCV_EXTRA_MODULES_PATH.

if(NOT HAVE_CUDA)
  ocv_module_disable(xcuda)
endif()

set(the_description "Brightness and resampling on NVIDIA GPUs, with the CPU's pixels")

# These come after OpenCV's own flags, so the results stay exact under ENABLE_FAST_MATH and CUDA_FAST_MATH.
set(exact_on_host -fno-fast-math -ffp-contract=off -fno-math-errno -fno-strict-aliasing)
set(exact_on_device --fmad=false --ftz=false --prec-div=true --prec-sqrt=true)
string(REPLACE ";" " " flags "${exact_on_host}")
string(APPEND CMAKE_CXX_FLAGS " ${flags}")
ocv_warnings_disable(CMAKE_CXX_FLAGS -Wundef -Wmissing-declarations -Wshadow)
set(CMAKE_CXX_STANDARD 17)

if(ENABLE_CUDA_FIRST_CLASS_LANGUAGE)
  set(CMAKE_CUDA_STANDARD 17)
  add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:${exact_on_device}>")
  set(runtime CUDA::cudart${CUDA_LIB_EXT})
else()
  list(FILTER CUDA_NVCC_FLAGS EXCLUDE REGEX "^--?std=")
  list(APPEND CUDA_NVCC_FLAGS -std=c++17 ${exact_on_device})
endif()

ocv_add_module(xcuda opencv_core opencv_imgproc opencv_cudev opencv_cudaarithm opencv_xcudev)
ocv_module_include_directories()
ocv_glob_module_sources()
ocv_create_module(${runtime})
