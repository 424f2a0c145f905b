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
  add_subdirectory(${backend})
endforeach()
