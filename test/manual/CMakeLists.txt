# Compiles the code in the manual. A cpp block is statements, which may use the names in context.hpp. A cuda block is
# whole definitions.

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/doc/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})

set(cpp "#include \"context.hpp\"\n")
set(cuda "")
set(count 0)
foreach(page IN LISTS pages)
  file(READ ${page} rest)
  while(rest MATCHES "```(cpp|cuda)\n([^`]*)```(.*)")
    math(EXPR count "${count} + 1")
    if(CMAKE_MATCH_1 STREQUAL "cpp")
      string(APPEND cpp "// ${page}\nvoid example${count}()\n{\n${CMAKE_MATCH_2}}\n")
    else()
      string(APPEND cuda "// ${page}\n${CMAKE_MATCH_2}")
    endif()
    set(rest "${CMAKE_MATCH_3}")
  endwhile()
endforeach()

# Rewritten only when they change.
file(CONFIGURE OUTPUT examples.cpp CONTENT "@cpp@" @ONLY)
file(CONFIGURE OUTPUT kernels.cu CONTENT "@cuda@" @ONLY)
add_library(manual OBJECT ${CMAKE_CURRENT_BINARY_DIR}/examples.cpp ${CMAKE_CURRENT_BINARY_DIR}/kernels.cu)
target_include_directories(manual PRIVATE .)
target_link_libraries(manual PRIVATE xcuda::xcuda xcuda::xcudev)
target_compile_options(manual PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Wno-shadow -Wno-unused>)
