# These only configure, against stand-ins for the driver and for OpenCV.

add_test(NAME Setup.ChoosesAToolkitThatSuitsTheDriver COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/toolkit)
add_test(NAME Setup.FitsIntoAParentProject COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/subproject ${CMAKE_CUDA_COMPILER})
add_test(NAME Setup.FitsIntoOpenCvsTree COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/module)
