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

ocv_add_module(xcuda opencv_core opencv_imgproc opencv_cudev opencv_xcudev)

# The kernels need 7.5 or later, and OpenCV's default list starts before that. The other modules keep the whole list,
# unless opencv_world compiles them all as one. This comes after ocv_add_module, which returns if the module is off.
set(too_old "([1-6][0-9]|7[02])")
set(asked "${CMAKE_CUDA_ARCHITECTURES} ${CUDA_NVCC_FLAGS}")
if(ENABLE_CUDA_FIRST_CLASS_LANGUAGE)
  list(FILTER CMAKE_CUDA_ARCHITECTURES EXCLUDE REGEX "^${too_old}(-|$)")
  string(REGEX MATCH "[0-9]+" any_left "${CMAKE_CUDA_ARCHITECTURES}")
else()
  string(REGEX REPLACE "-gencode;arch=compute_${too_old},[^;]+;?" "" CUDA_NVCC_FLAGS "${CUDA_NVCC_FLAGS}")
  string(REGEX MATCH "arch=compute_" any_left "${CUDA_NVCC_FLAGS}")
endif()
if(NOT any_left)
  message(FATAL_ERROR "xcuda needs a GPU architecture of 7.5 or later. Add one to CUDA_ARCH_BIN (${CUDA_ARCH_BIN}), "
                      "or set BUILD_opencv_xcuda=OFF.")
endif()
if(BUILD_opencv_world AND OPENCV_MODULE_opencv_xcuda_IS_PART_OF_WORLD AND
   NOT asked STREQUAL "${CMAKE_CUDA_ARCHITECTURES} ${CUDA_NVCC_FLAGS}")
  message(FATAL_ERROR "xcuda in opencv_world needs every GPU architecture to be 7.5 or later. Remove the others from "
                      "CUDA_ARCH_BIN (${CUDA_ARCH_BIN}) and CUDA_ARCH_PTX, or set BUILD_opencv_world=OFF.")
endif()

ocv_module_include_directories(${CMAKE_CURRENT_LIST_DIR}/src)
file(GLOB_RECURSE kernels ${CMAKE_CURRENT_LIST_DIR}/src/*.cu ${CMAKE_CURRENT_LIST_DIR}/src/*.cuh)
ocv_glob_module_sources(SOURCES ${kernels})
ocv_create_module(${runtime})
