# What the results should be, for the tests and the benchmark. It does not link xcuda, so it cannot share code with it.

xcuda_require_opencv("The reference" imgcodecs)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(test_reference STATIC ${sources} ../support/images.cpp)
target_include_directories(test_reference PUBLIC ..)
target_link_libraries(test_reference PUBLIC opencv_imgcodecs)
target_compile_definitions(test_reference PRIVATE XCUDA_SAMPLE_DATA="${PROJECT_SOURCE_DIR}/samples/data")
