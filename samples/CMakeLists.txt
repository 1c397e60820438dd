xcuda_require_package(CLI11 libcli11-dev XCUDA_BUILD_SAMPLES)
xcuda_require_opencv("The samples" imgcodecs)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(sample_support STATIC ${support_sources})
target_include_directories(sample_support PUBLIC .)
target_link_libraries(sample_support PUBLIC xcuda::xcuda opencv_imgcodecs CLI11::CLI11)
target_compile_definitions(sample_support PRIVATE XCUDA_SAMPLE_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_compile_options(sample_support PUBLIC $<$<COMPILE_LANGUAGE:CXX>:-O1>) # CLI11 is slow to optimise.

foreach(source demo.cpp resample.cpp brighten.cpp thread_map.cpp texture2d.cu custom_kernel.cu)
  cmake_path(GET source STEM sample)
  add_executable(${sample} ${source})
  target_link_libraries(${sample} PRIVATE sample_support xcuda::xcudev)
endforeach()
