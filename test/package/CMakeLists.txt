cmake_minimum_required(VERSION 3.22)
project(application LANGUAGES CXX)

if(XCUDA_REPOSITORY)
  find_package(OpenCV REQUIRED)
  include(FetchContent)
  FetchContent_Declare(xcuda GIT_REPOSITORY ${XCUDA_REPOSITORY} GIT_TAG ${XCUDA_COMMIT})
  FetchContent_MakeAvailable(xcuda)
else()
  find_package(xcuda REQUIRED)
endif()

add_executable(application application.cpp)
target_link_libraries(application PRIVATE xcuda::xcuda)
