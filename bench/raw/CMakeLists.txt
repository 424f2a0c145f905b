# The baselines: the benchmark's scenes, written directly on each API.
include(shaders.cmake)

# Makes the object library gesso_bench_API, and links it into gesso-bench-API.
function(add_baseline api)
  set(target gesso_bench_${api})
  add_library(${target} OBJECT ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/batches.c)
  gesso_strict(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/bench)
  target_link_libraries(${target} PRIVATE gesso::headers gesso_os)
  target_link_libraries(gesso-bench-${api} PRIVATE ${target})
endfunction()

foreach(backend IN LISTS GESSO_BACKENDS)
  # The OpenGL and Vulkan baselines are written for Linux.
  if(WIN32 AND NOT backend STREQUAL d3d11)
    set_property(TARGET gesso-bench-${backend} PROPERTY EXCLUDE_FROM_ALL ON)
  else()
    add_subdirectory(${backend})
  endif()
endforeach()
