# The cases are compiled once, and linked into gesso-conformance-API for each backend.
set(parts drawing resources language races)
# The native cases reach inside a static library, and use X11 or GNU's extensions to C.
if(NOT BUILD_SHARED_LIBS AND (MINGW OR (LINUX AND NOT CMAKE_CROSSCOMPILING)))
  list(APPEND parts native)
endif()
set(GESSO_CONFORMANCE_PARTS ${parts} CACHE STRING "The parts of the conformance suite to build")
mark_as_advanced(GESSO_CONFORMANCE_PARTS)

gesso_add_executables(gesso-conformance gesso_harness)

# Adds a folder's cases to every runner. Shader names are global, so no two folders share one.
function(gesso_add_cases part)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;SHADERS")
  add_library(gesso_cases_${part} OBJECT ${arg_SOURCES})
  gesso_strict(gesso_cases_${part})
  target_link_libraries(gesso_cases_${part} PRIVATE gesso_harness)
  if(arg_SHADERS)
    gesso_add_shaders(gesso_cases_${part} ${arg_SHADERS})
  endif()
  foreach(backend IN LISTS GESSO_BACKENDS)
    target_link_libraries(gesso-conformance-${backend} PRIVATE gesso_cases_${part})
  endforeach()
endfunction()

foreach(part IN LISTS GESSO_CONFORMANCE_PARTS)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${part}/CMakeLists.txt)
    add_subdirectory(${part})
  endif()
endforeach()

if("native" IN_LIST GESSO_CONFORMANCE_PARTS)
  include(${PROJECT_SOURCE_DIR}/tests/native/capability_table.cmake)
endif()

# native/API.c tests that backend's native handles. API.cmake gives ${runner} whatever that needs.
foreach(backend IN LISTS GESSO_BACKENDS)
  set(runner gesso-conformance-${backend})
  set(native ${PROJECT_SOURCE_DIR}/tests/native/${backend})
  gesso_strict(${runner})
  target_link_libraries(${runner} PRIVATE gesso_ledger)
  if("native" IN_LIST GESSO_CONFORMANCE_PARTS AND EXISTS ${native}.c)
    target_sources(${runner} PRIVATE ${native}.c)
    include(${native}.cmake OPTIONAL)
  endif()
endforeach()
