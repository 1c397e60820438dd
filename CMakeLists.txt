cmake_minimum_required(VERSION 3.22)
project(xcuda VERSION 0.1.0 DESCRIPTION "Brightness and resampling on NVIDIA GPUs, with OpenCV's CPU pixels"
        LANGUAGES CXX)

option(XCUDA_BUILD_SAMPLES "Build the samples" ${PROJECT_IS_TOP_LEVEL})
option(XCUDA_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(XCUDA_BUILD_BENCHMARK "Build the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(XCUDA_WARNINGS_AS_ERRORS "Fail on a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/dependencies.cmake)
include(cmake/compile-options.cmake)
include(cmake/library.cmake)
include(cmake/install.cmake)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(XCUDA_BUILD_SAMPLES)
  add_subdirectory(samples)
endif()
if(XCUDA_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
if(XCUDA_BUILD_BENCHMARK)
  add_subdirectory(perf)
endif()
