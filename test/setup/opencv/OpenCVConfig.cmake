# Stands in for an OpenCV that was built with the compiler's toolkit, for GPUs both older and newer than Turing.
find_package(CUDAToolkit REQUIRED)
set(OpenCV_VERSION 5.0.0)
set(OpenCV_SHARED ON)
set(OpenCV_CUDA_VERSION ${CUDAToolkit_VERSION})
set(OpenCV_COMPUTE_CAPABILITIES 61-real 80-real 89-real 89-virtual)
foreach(module core imgproc cudev cudaarithm)
  add_library(opencv_${module} INTERFACE IMPORTED)
endforeach()
