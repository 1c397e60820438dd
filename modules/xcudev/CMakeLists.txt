# For OpenCV's own build, through OPENCV_EXTRA_MODULES_PATH.

if(NOT HAVE_CUDA)
  ocv_module_disable(xcudev)
endif()

set(the_description "The device layer of xcuda: tiles, samplers and texture views")
ocv_add_module(xcudev opencv_core opencv_cudev)
ocv_module_include_directories()
file(GLOB_RECURSE headers ${CMAKE_CURRENT_LIST_DIR}/include/opencv2/xcudev/*)
ocv_glob_module_sources(HEADERS ${headers})
ocv_create_module()
