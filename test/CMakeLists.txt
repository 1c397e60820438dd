xcuda_require_package(GTest libgtest-dev XCUDA_BUILD_TESTS)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp *_test.cu support/*.cpp support/*.cu)
list(FILTER sources EXCLUDE REGEX "support/images.cpp$")
list(FILTER sources EXCLUDE REGEX "picture_sample_test.cpp$")
if(NOT XCUDA_BUILD_SAMPLES)
  list(FILTER sources EXCLUDE REGEX "samples?_test.cpp$")
endif()
add_executable(xcuda_test ${sources})
target_link_libraries(xcuda_test PRIVATE test_reference xcuda_objects GTest::gtest_main
                      $<TARGET_NAME_IF_EXISTS:sample_nifti>)
target_compile_options(xcuda_test PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O1>) # Compiling them takes longer than running.
gtest_discover_tests(xcuda_test DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

# A program of its own, so that xcuda_test runs where libvips is missing.
if(XCUDA_BUILD_SAMPLES)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(XCUDA_LCMS REQUIRED IMPORTED_TARGET lcms2 zlib)
  add_executable(xcuda_picture_test picture_sample_test.cpp support/programs.cpp support/checks.cpp)
  target_link_libraries(xcuda_picture_test PRIVATE test_reference PkgConfig::XCUDA_VIPS PkgConfig::XCUDA_LCMS
                        GTest::gtest_main)
  target_compile_options(xcuda_picture_test PRIVATE -O1)
  gtest_discover_tests(xcuda_picture_test DISCOVERY_MODE PRE_TEST)
endif()

add_subdirectory(manual)
add_subdirectory(setup)

add_test(NAME Package.ServesAnotherProject COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/run archive ${PROJECT_BINARY_DIR})
