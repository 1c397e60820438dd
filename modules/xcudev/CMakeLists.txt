# For OpenCV's own build, through OPENCV_EXTRA_MODULES_PATH.

if(NOT HAVE_CUDA)
  ocv_module_disable(xcudev)
endif()

set(the_description "The device layer of xcuda: tiles, samplers and texture views")
ocv_define_module(xcudev opencv_core opencv_cudev)
