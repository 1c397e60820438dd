xcuda_require_package(benchmark libbenchmark-dev XCUDA_BUILD_BENCHMARK)
xcuda_require_package(CLI11 libcli11-dev XCUDA_BUILD_BENCHMARK)
xcuda_require_opencv("The benchmark" cudaarithm cudawarping)

find_path(XCUDA_NPP_INCLUDE_DIR npp.h HINTS ${CUDAToolkit_INCLUDE_DIRS} ${OpenCV_INSTALL_PATH}/include REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.cu)
add_executable(xcuda_perf ${sources})
target_include_directories(xcuda_perf SYSTEM PRIVATE ${XCUDA_NPP_INCLUDE_DIR})
target_link_libraries(xcuda_perf PRIVATE test_reference xcuda::xcuda xcuda::xcudev opencv_cudaarithm opencv_cudawarping
                      CUDA::nppial CUDA::nppig benchmark::benchmark CLI11::CLI11)

add_executable(xcuda_accuracy accuracy/main.cpp)
target_link_libraries(xcuda_accuracy PRIVATE test_reference xcuda::xcuda opencv_cudawarping)
