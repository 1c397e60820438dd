# Finds CUDA and an OpenCV that was built with it, or says what is missing.

set(xcuda_advice "scripts/setup fetches and builds what is missing; see doc/getting-started.md.")

include(CheckLanguage)
check_language(CUDA)
if(NOT CMAKE_CUDA_COMPILER)
  unset(CMAKE_CUDA_COMPILER CACHE)
  message(FATAL_ERROR "xcuda needs nvcc 12 or later: put it on PATH or set CMAKE_CUDA_COMPILER. ${xcuda_advice}")
endif()

# OpenCV's package looks for a toolkit too; this makes it find the compiler's.
if(NOT CUDAToolkit_ROOT)
  find_program(xcuda_nvcc ${CMAKE_CUDA_COMPILER} NO_CACHE REQUIRED)
  file(REAL_PATH ${xcuda_nvcc} xcuda_nvcc)
  cmake_path(GET xcuda_nvcc PARENT_PATH xcuda_nvcc_folder)
  cmake_path(GET xcuda_nvcc_folder PARENT_PATH CUDAToolkit_ROOT)
endif()

find_package(OpenCV QUIET)
if(NOT OpenCV_FOUND)
  message(FATAL_ERROR "xcuda needs an OpenCV built with CUDA, and found no OpenCV. Set OpenCV_DIR to the folder "
                      "that holds its OpenCVConfig.cmake. ${xcuda_advice}")
endif()
if(OpenCV_VERSION VERSION_LESS 4.10)
  message(FATAL_ERROR "xcuda needs OpenCV 4.10 or later; ${OpenCV_DIR} has ${OpenCV_VERSION}. ${xcuda_advice}")
endif()

function(xcuda_require_opencv user)
  foreach(module IN LISTS ARGN)
    if(NOT TARGET opencv_${module})
      list(APPEND missing ${module})
    endif()
  endforeach()
  if(missing)
    list(JOIN missing ", " missing)
    message(FATAL_ERROR "${user} needs OpenCV modules that ${OpenCV_DIR} lacks: ${missing}. The CUDA modules come "
                        "from opencv_contrib, with WITH_CUDA=ON. ${xcuda_advice}")
  endif()
endfunction()

xcuda_require_opencv(xcuda core imgproc cudev)

# Finds a package that only the samples, tests or benchmark need.
macro(xcuda_require_package package debian_name option)
  find_package(${package} CONFIG QUIET)
  if(NOT ${package}_FOUND)
    message(FATAL_ERROR "${package} was not found. Install it (${debian_name} on Debian), or set ${option}=OFF.")
  endif()
endmacro()

# By default, the architectures of OpenCV's own kernels, from xcuda's oldest on.
set(xcuda_supported_architecture "^(75|[89][0-9]|[1-9][0-9][0-9])[af]?(-real|-virtual)?$")
string(REGEX MATCHALL "[0-9]+" xcuda_default_architectures "${OpenCV_COMPUTE_CAPABILITIES}")
list(FILTER xcuda_default_architectures INCLUDE REGEX "${xcuda_supported_architecture}")
list(REMOVE_DUPLICATES xcuda_default_architectures)
if(NOT xcuda_default_architectures)
  set(xcuda_default_architectures 75)
endif()

if(DEFINED CMAKE_CUDA_ARCHITECTURES OR NOT "$ENV{CUDAARCHS}" STREQUAL "")
  enable_language(CUDA)
elseif(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_CUDA_ARCHITECTURES "${xcuda_default_architectures}" CACHE STRING "The GPU architectures to compile for")
  enable_language(CUDA)
else()
  # The cache is the parent project's, so it gets nvcc's default. The next run must not take that for a choice.
  enable_language(CUDA)
  set(xcuda_unchosen_architecture "${CMAKE_CUDA_ARCHITECTURES}" CACHE INTERNAL "")
endif()

find_package(CUDAToolkit 12 REQUIRED)
if(NOT OpenCV_CUDA_VERSION MATCHES "^${CUDAToolkit_VERSION_MAJOR}\\.${CUDAToolkit_VERSION_MINOR}(\\.|$)")
  message(FATAL_ERROR "The OpenCV in ${OpenCV_DIR} was built with CUDA ${OpenCV_CUDA_VERSION}, and "
                      "${CMAKE_CUDA_COMPILER} is ${CUDAToolkit_VERSION}. Set CMAKE_CUDA_COMPILER to the matching nvcc.")
endif()

# Only a warning, because the build may be for another machine.
execute_process(COMMAND nvidia-smi --query OUTPUT_VARIABLE xcuda_driver_report ERROR_QUIET)
if(xcuda_driver_report MATCHES "CUDA Version *: ([0-9]+)" AND CMAKE_MATCH_1 LESS CUDAToolkit_VERSION_MAJOR)
  message(WARNING "${CMAKE_CUDA_COMPILER} is CUDA ${CUDAToolkit_VERSION}, and the NVIDIA driver runs nothing after "
                  "CUDA ${CMAKE_MATCH_1}, so this build will find no GPU here. Update the driver (CUDA 12 needs R525, "
                  "and 13 needs R580), or start a new build folder with a toolkit that suits it. ${xcuda_advice}")
endif()
