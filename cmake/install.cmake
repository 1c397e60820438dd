# The installed package. It remembers where OpenCV and CUDA were, so that its own prefix is all that a user must name.

include(CMakePackageConfigHelpers)

set(xcuda_package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/xcuda)
cmake_path(GET CUDAToolkit_BIN_DIR PARENT_PATH xcuda_toolkit_root)

install(TARGETS xcuda xcudev EXPORT xcuda)
install(DIRECTORY modules/xcuda/include/ modules/xcudev/include/ TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(EXPORT xcuda NAMESPACE xcuda:: FILE xcudaTargets.cmake DESTINATION ${xcuda_package_dir})

configure_package_config_file(cmake/xcudaConfig.cmake.in xcudaConfig.cmake INSTALL_DESTINATION ${xcuda_package_dir})
write_basic_package_version_file(xcudaConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/xcudaConfig.cmake ${PROJECT_BINARY_DIR}/xcudaConfigVersion.cmake
        DESTINATION ${xcuda_package_dir})

include(${CMAKE_CURRENT_LIST_DIR}/pkg-config.cmake)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME xcuda-${PROJECT_VERSION}-opencv${OpenCV_VERSION}-cuda${OpenCV_CUDA_VERSION})
  set(CPACK_SOURCE_GENERATOR "")
  include(CPack)
endif()
