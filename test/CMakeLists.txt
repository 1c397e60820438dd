xcuda_require_package(GTest libgtest-dev XCUDA_BUILD_TESTS)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp *_test.cu support/*.cpp support/*.cu)
list(FILTER sources EXCLUDE REGEX "support/images.cpp$")
if(NOT XCUDA_BUILD_SAMPLES)
  list(FILTER sources EXCLUDE REGEX "samples?_test.cpp$")
endif()
add_executable(xcuda_test ${sources})
target_link_libraries(xcuda_test PRIVATE test_reference xcuda::xcuda xcuda::xcudev GTest::gtest_main
                      $<TARGET_NAME_IF_EXISTS:sample_nifti>)
target_compile_options(xcuda_test PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O1>) # Compiling them takes longer than running.
gtest_discover_tests(xcuda_test DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

add_subdirectory(manual)

add_test(NAME Package.ServesAnotherProject COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/run archive ${PROJECT_BINARY_DIR})
