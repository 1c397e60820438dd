xcuda_require_package(GTest libgtest-dev XCUDA_BUILD_TESTS)
xcuda_require_opencv("The tests" imgcodecs)
include(GoogleTest)

# What the results should be. It does not link xcuda, so it cannot share code with it.
file(GLOB reference_sources CONFIGURE_DEPENDS reference/*.cpp)
add_library(test_reference STATIC ${reference_sources} support/images.cpp)
target_include_directories(test_reference PUBLIC .)
target_link_libraries(test_reference PUBLIC opencv_imgcodecs)
target_compile_definitions(test_reference PRIVATE XCUDA_SAMPLE_DATA="${PROJECT_SOURCE_DIR}/samples/data")

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp *_test.cu support/*.cpp support/*.cu)
list(FILTER sources EXCLUDE REGEX "support/images.cpp$")
add_executable(xcuda_test ${sources})
target_link_libraries(xcuda_test PRIVATE test_reference xcuda::xcuda xcuda::xcudev GTest::gtest_main)
target_compile_options(xcuda_test PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O1>) # Compiling them takes longer than running.
gtest_discover_tests(xcuda_test DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

add_test(NAME Package.ServesAnotherProject
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/run ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
