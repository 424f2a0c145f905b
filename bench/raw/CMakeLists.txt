# The baselines: the benchmark's scenes, written directly on each API.
include(shaders.cmake)

# Makes the object library gesso_bench_API.
function(add_baseline api)
  set(target gesso_bench_${api})
  add_library(${target} OBJECT ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/batches.c
              ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/renderers.c
              ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/uploads.c)
  gesso_strict(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/bench)
  target_link_libraries(${target} PRIVATE gesso::headers gesso_os)
endfunction()

foreach(backend IN LISTS GESSO_BACKENDS)
  # The OpenGL and Vulkan baselines are written for Linux.
  if(WIN32 AND NOT backend STREQUAL d3d11)
    set_property(TARGET gesso-bench-${backend} PROPERTY EXCLUDE_FROM_ALL ON)
    continue()
  endif()
  # OpenGL ES is timed beside desktop OpenGL on the same adapter.
  string(REPLACE gles gl api ${backend})
  if(NOT TARGET gesso_bench_${api})
    add_subdirectory(${api})
  endif()
  target_link_libraries(gesso-bench-${backend} PRIVATE gesso_bench_${api})
endforeach()
