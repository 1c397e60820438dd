# An application with kernels of its own. It prints the architectures of its targets and of xcuda's.
cmake_minimum_required(VERSION 3.22)
project(parent LANGUAGES CXX)

# Set after enable_language, which under CUDA 13 would refuse the older architectures.
if(DEFINED ARCHITECTURES)
  enable_language(CUDA)
  set(CMAKE_CUDA_ARCHITECTURES "${ARCHITECTURES}")
  set(CMAKE_CUDA_ARCHITECTURES_NATIVE "${GPUS}")
  set(CMAKE_CUDA_FLAGS "${FLAGS}")
  add_compile_options(${OPTIONS})
endif()

add_subdirectory(../../.. xcuda)
enable_language(CUDA)

get_target_property(architectures xcuda CUDA_ARCHITECTURES)
get_directory_property(flags DIRECTORY ../../.. DEFINITION CMAKE_CUDA_FLAGS)
string(STRIP "${flags}" flags)
message("xcuda [${architectures}] [${flags}] parent [${CMAKE_CUDA_ARCHITECTURES}] [${CMAKE_CUDA_FLAGS}]")
