# xcuda.pc, for Make and qmake. Most builds of OpenCV have no .pc file to require, so it names OpenCV's files itself.

# What a linker needs for a list of CMake's libraries and all that they depend on, each before its dependencies.
function(xcuda_link_flags result)
  set(flags "")
  foreach(library IN LISTS ARGN)
    string(REGEX REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1" library "${library}")
    if(TARGET "${library}")
      get_target_property(type ${library} TYPE)
      if(NOT type STREQUAL INTERFACE_LIBRARY)
        get_target_property(file ${library} LOCATION)
        list(APPEND flags "\"${file}\"")
      endif()
      if(type STREQUAL SHARED_LIBRARY)
        cmake_path(GET file PARENT_PATH folder)
        list(APPEND flags "\"-Wl,-rpath,${folder}\"")
      else()
        get_property(dependencies TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES)
        xcuda_link_flags(more ${dependencies})
        list(APPEND flags ${more})
      endif()
    elseif(library MATCHES "^[-/]")
      list(APPEND flags "\"${library}\"")
    elseif(library MATCHES "^[A-Za-z0-9_+]+$")
      list(APPEND flags -l${library})
    endif()
  endforeach()
  list(REVERSE flags)
  list(REMOVE_DUPLICATES flags)
  list(REVERSE flags)
  set(${result} ${flags} PARENT_SCOPE)
endfunction()

if(OpenCV_SHARED)
  xcuda_link_flags(xcuda_libs opencv_imgproc opencv_core)
  list(PREPEND xcuda_libs "\"-Wl,-rpath,\${libdir}\"")
else()
  xcuda_link_flags(xcuda_libs opencv_imgproc opencv_core ${xcuda_runtime})
endif()
list(JOIN xcuda_libs " " xcuda_libs)
list(JOIN OpenCV_INCLUDE_DIRS "\" -I\"" xcuda_opencv_includes)
file(RELATIVE_PATH xcuda_to_includes ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})

file(CONFIGURE OUTPUT xcuda.pc @ONLY CONTENT [[
libdir=${pcfiledir}/..
includedir=${libdir}/@xcuda_to_includes@

Name: xcuda
Description: @PROJECT_DESCRIPTION@
Version: @PROJECT_VERSION@
Cflags: -I"${includedir}" -I"@xcuda_opencv_includes@"
Libs: -L"${libdir}" -lxcuda @xcuda_libs@
]])
install(FILES ${PROJECT_BINARY_DIR}/xcuda.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
