# The baselines: the benchmark's scenes, written directly on each API.

# Makes NAME.inc for `target`, from `source` with @shading@ replaced. Further arguments are the
# command that compiles it; with none, the text itself is embedded.
function(embed_shader target name source shading)
  set(text ${CMAKE_CURRENT_BINARY_DIR}/${name}.txt)
  configure_file(${source} ${text} @ONLY)
  set(code ${name}.txt)
  if(ARGN)
    set(code ${name}.bin)
    add_custom_command(OUTPUT ${code} COMMAND ${ARGN} -o ${code} ${name}.txt DEPENDS ${text} VERBATIM)
  endif()
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
  add_custom_command(OUTPUT ${name}.inc
                     COMMAND ${CMAKE_COMMAND} -DINPUT=${code} -DOUTPUT=${name}.inc -P ${script}
                     DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/${code} ${script} VERBATIM)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.inc)
endfunction()

# Makes the object library gesso_bench_API, and links it into gesso-bench-API.
function(add_baseline api)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "VERTEX;FRAGMENT"
                        "SOURCES;VERTEX_COMPILER;FRAGMENT_COMPILER")
  set(target gesso_bench_${api})
  add_library(${target} OBJECT ${arg_SOURCES} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/shaders.c)
  gesso_strict(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/bench
                             ${CMAKE_CURRENT_FUNCTION_LIST_DIR} ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${target} PRIVATE gesso::headers gesso_os)
  embed_shader(${target} vertex ${arg_VERTEX} 0 ${arg_VERTEX_COMPILER})
  foreach(shading RANGE 2)
    embed_shader(${target} fragment${shading} ${arg_FRAGMENT} ${shading} ${arg_FRAGMENT_COMPILER})
  endforeach()
  target_link_libraries(gesso-bench-${api} PRIVATE ${target})
endfunction()

foreach(backend IN LISTS GESSO_BACKENDS)
  add_subdirectory(${backend})
endforeach()
