xcuda_require_package(GTest libgtest-dev XCUDA_BUILD_TESTS)
xcuda_require_opencv("The tests" imgcodecs)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp *_test.cu reference/*.cpp support/*.cpp support/*.cu)
add_executable(xcuda_test ${sources})
target_include_directories(xcuda_test PRIVATE .)
target_link_libraries(xcuda_test PRIVATE xcuda::xcuda xcuda::xcudev opencv_imgcodecs GTest::gtest_main)
target_compile_options(xcuda_test PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O1>) # Compiling them takes longer than running.
target_compile_definitions(xcuda_test PRIVATE XCUDA_SAMPLE_DATA="${PROJECT_SOURCE_DIR}/samples/data")
gtest_discover_tests(xcuda_test DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

add_test(NAME Package.ServesAnotherProject
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/run ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
