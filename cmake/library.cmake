# The targets xcuda::xcudev and xcuda::xcuda. The library is static if OpenCV is, so no process holds OpenCV twice.

if(OpenCV_SHARED)
  set(xcuda_linkage SHARED)
  set(xcuda_runtime CUDA::cudart)
else()
  set(xcuda_linkage STATIC)
  set(xcuda_runtime CUDA::cudart_static)
endif()

include(GNUInstallDirs)

add_library(xcudev INTERFACE)
target_link_libraries(xcudev INTERFACE opencv_core opencv_cudev ${xcuda_runtime} ${CMAKE_DL_LIBS})

file(GLOB_RECURSE xcuda_sources CONFIGURE_DEPENDS modules/xcuda/src/*.cpp modules/xcuda/src/*.cu)
# The tests link these objects, to reach plans and kernels that the library does not export.
add_library(xcuda_objects OBJECT ${xcuda_sources})
target_include_directories(xcuda_objects PUBLIC modules/xcuda/include modules/xcuda/src)
target_link_libraries(xcuda_objects PUBLIC opencv_core opencv_imgproc xcudev)
target_compile_definitions(xcuda_objects PRIVATE CVAPI_EXPORTS)

add_library(xcuda ${xcuda_linkage} $<TARGET_OBJECTS:xcuda_objects>)
target_link_libraries(xcuda PUBLIC opencv_core opencv_imgproc PRIVATE xcudev)
set_target_properties(xcuda PROPERTIES
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  INSTALL_RPATH_USE_LINK_PATH ON)

if(OpenCV_SHARED)
  # Hidden visibility still lets instances of the standard library's templates out.
  target_link_options(xcuda PRIVATE LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
endif()

foreach(module xcudev xcuda)
  add_library(xcuda::${module} ALIAS ${module})
  target_compile_features(${module} INTERFACE cxx_std_17)
  target_include_directories(${module} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/modules/${module}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
