cmake_minimum_required(VERSION 3.22)
project(application LANGUAGES CXX)

find_package(xcuda REQUIRED)
add_executable(application application.cpp)
target_link_libraries(application PRIVATE xcuda::xcuda)
