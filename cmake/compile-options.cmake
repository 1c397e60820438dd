# What every target of the project is compiled with.

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CUDA_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_CUDA_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# The CUDA runtime is linked as a target, the same way as OpenCV links it.
set(CMAKE_CUDA_RUNTIME_LIBRARY None)

# No contraction: the CPU and the GPU give the same bits only if each FMA is one that the source spells out.
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-ffp-contract=off;-fno-math-errno;-fno-strict-aliasing>"
  "$<$<COMPILE_LANGUAGE:CUDA>:--fmad=false;-Xcompiler=-Wall,-Wextra,-ffp-contract=off;-Xfatbin=-compress-all>")

if(XCUDA_WARNINGS_AS_ERRORS)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Werror>" "$<$<COMPILE_LANGUAGE:CUDA>:--Werror=all-warnings>")
endif()

# The architectures that nvcc means by a special value. CMake's own lists of them are only as new as CMake.
function(xcuda_expand_architecture result architecture)
  set(expanded ${architecture})
  if(architecture STREQUAL "native")
    string(REGEX MATCHALL "[0-9]+-real" expanded "${CMAKE_CUDA_ARCHITECTURES_NATIVE}")
  elseif(architecture MATCHES "^all")
    execute_process(COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} --list-gpu-code OUTPUT_VARIABLE codes
                    COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "[0-9]+" expanded "${codes}")
    list(SORT expanded COMPARE NATURAL)
    set(majors ${expanded})
    list(FILTER majors INCLUDE REGEX "^75$|0$") # 75 stands in for 70.
    if(architecture STREQUAL "all-major")
      set(expanded ${majors})
    endif()
    list(GET majors -1 newest)
    list(TRANSFORM expanded APPEND -real)
    list(APPEND expanded ${newest}-virtual)
  endif()
  set(${result} ${expanded} PARENT_SCOPE)
endfunction()

# Of the architectures asked for, keeps those that xcuda supports. A parent project's variables stay as they are.
function(xcuda_narrow_architectures)
  # 52 is what CMake gives a CUDA 12 project that chooses none.
  set(asked "")
  if(CMAKE_CUDA_ARCHITECTURES AND NOT CMAKE_CUDA_ARCHITECTURES MATCHES "^(52|${xcuda_unchosen_architecture})$")
    set(asked ${CMAKE_CUDA_ARCHITECTURES})
  endif()

  # Older projects, and those that set OFF, name them in flags.
  set(flag " (-gencode|--generate-code|-arch|--gpu-architecture|-code|--gpu-code)[ =]+[^ ]+")
  string(REGEX MATCHALL "${flag}" flags " ${CMAKE_CUDA_FLAGS}")
  string(REGEX MATCHALL "[0-9]+[af]?|native|all-major|all" in_flags "${flags}")
  string(REGEX REPLACE "${flag}" "" other_flags " ${CMAKE_CUDA_FLAGS}")

  set(wanted "")
  foreach(architecture IN LISTS asked in_flags)
    xcuda_expand_architecture(expanded ${architecture})
    list(APPEND wanted ${expanded})
  endforeach()
  list(REMOVE_DUPLICATES wanted)
  if(NOT wanted)
    set(wanted ${xcuda_default_architectures})
  endif()

  set(kept ${wanted})
  list(FILTER kept INCLUDE REGEX "${xcuda_supported_architecture}")
  if(NOT kept)
    message(FATAL_ERROR "xcuda needs a GPU architecture of 75 (Turing) or later, and this build is only for "
                        "${wanted}. Set CMAKE_CUDA_ARCHITECTURES to \"${wanted};${xcuda_default_architectures}\".")
  endif()

  get_directory_property(options COMPILE_OPTIONS)
  if("${options};" MATCHES "((sm|compute)_([1-6][0-9]|7[02]))[^0-9]")
    message(FATAL_ERROR "xcuda cannot be compiled for ${CMAKE_MATCH_1}, which it inherits from add_compile_options. "
                        "Name the architectures in CMAKE_CUDA_ARCHITECTURES instead.")
  endif()

  message(STATUS "xcuda's GPU architectures: ${kept}")
  set(CMAKE_CUDA_ARCHITECTURES ${kept} PARENT_SCOPE)
  set(CMAKE_CUDA_FLAGS "${other_flags}" PARENT_SCOPE)
endfunction()

xcuda_narrow_architectures()
