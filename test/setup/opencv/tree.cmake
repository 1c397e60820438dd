# Stands in for OpenCV's build around the module, as a script. It prints the architectures that the module would get.
cmake_minimum_required(VERSION 3.22)

set(HAVE_CUDA ON)
set(OPENCV_MODULE_opencv_xcuda_IS_PART_OF_WORLD ON) # Even if there is no opencv_world.
foreach(command add_compile_options ocv_warnings_disable ocv_add_module ocv_module_include_directories
                ocv_glob_module_sources)
  function(${command})
  endfunction()
endforeach()

function(ocv_create_module)
  list(FILTER CUDA_NVCC_FLAGS INCLUDE REGEX "gencode|arch=")
  message("architectures [${CMAKE_CUDA_ARCHITECTURES}] flags [${CUDA_NVCC_FLAGS}]")
endfunction()

include(${CMAKE_CURRENT_LIST_DIR}/../../../modules/xcuda/CMakeLists.txt)
