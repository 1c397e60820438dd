# Configures only if the library, its samples and its benchmark can use the OpenCV that CMake finds.
cmake_minimum_required(VERSION 3.22)
project(probe LANGUAGES CXX)
include(../dependencies.cmake)
xcuda_require_opencv("The project" imgcodecs cudaarithm cudawarping)
