xcuda_require_package(CLI11 libcli11-dev XCUDA_BUILD_SAMPLES)
xcuda_require_package(yaml-cpp libyaml-cpp-dev XCUDA_BUILD_SAMPLES)

find_package(PkgConfig REQUIRED)
pkg_check_modules(XCUDA_VIPS QUIET IMPORTED_TARGET GLOBAL vips-cpp>=8.14 libtiff-4>=4.5)
if(NOT XCUDA_VIPS_FOUND)
  message(FATAL_ERROR "libvips 8.14 or later, with libtiff 4.5, was not found. Install it (libvips-dev on Debian), or set "
                      "XCUDA_BUILD_SAMPLES=OFF.")
endif()

# Debian's CMake package for nifti_clib names files that it does not install.
find_path(XCUDA_NIFTI_INCLUDE_DIR nifti2_io.h PATH_SUFFIXES nifti)
find_library(XCUDA_NIFTI_LIBRARY nifti2)
find_library(XCUDA_ZNZ_LIBRARY znz)
if(NOT XCUDA_NIFTI_INCLUDE_DIR OR NOT XCUDA_NIFTI_LIBRARY OR NOT XCUDA_ZNZ_LIBRARY)
  message(FATAL_ERROR "nifti_clib was not found. Install it (libnifti2-dev on Debian), or set XCUDA_BUILD_SAMPLES=OFF.")
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(sample_support STATIC ${support_sources})
target_include_directories(sample_support PUBLIC .)
target_link_libraries(sample_support PUBLIC xcuda::xcuda xcuda::xcudev CLI11::CLI11)
target_compile_options(sample_support PUBLIC $<$<COMPILE_LANGUAGE:CXX>:-O1>) # CLI11 is slow to optimise.

file(GLOB picture_sources CONFIGURE_DEPENDS picture/*.cpp)
add_library(sample_picture STATIC ${picture_sources})
target_link_libraries(sample_picture PUBLIC sample_support PRIVATE PkgConfig::XCUDA_VIPS)
target_compile_definitions(sample_picture PRIVATE XCUDA_SAMPLE_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

add_library(sample_nifti STATIC volume/read_nifti.cpp volume/write_nifti.cpp)
target_include_directories(sample_nifti SYSTEM PUBLIC ${XCUDA_NIFTI_INCLUDE_DIR})
target_compile_definitions(sample_nifti PUBLIC HAVE_ZLIB)
target_link_libraries(sample_nifti PUBLIC sample_support ${XCUDA_NIFTI_LIBRARY} ${XCUDA_ZNZ_LIBRARY})

foreach(source demo.cpp resample.cpp brighten.cpp thread_map.cpp texture2d.cu custom_kernel.cu blob.cpp
               volume/volume.cpp beamform/beamform.cpp)
  cmake_path(GET source STEM sample)
  add_executable(${sample} ${source})
  target_link_libraries(${sample} PRIVATE sample_picture)
endforeach()

target_sources(volume PRIVATE volume/phantom.cpp)
target_link_libraries(volume PRIVATE sample_nifti)
target_sources(beamform PRIVATE beamform/recording.cpp beamform/simulation.cpp beamform/axes.cpp)
target_link_libraries(beamform PRIVATE ${YAML_CPP_LIBRARIES})
