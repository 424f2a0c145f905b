# Defines the raw_shaders `name` in `target`, from sources in which @stage@, @shading@ and @batched@
# are replaced. A stage with no compiler is embedded as text. OUTPUT_OPTION is -o by default.
function(embed_shaders target name batched)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "VERTEX;FRAGMENT;OUTPUT_OPTION"
                        "VERTEX_COMPILER;FRAGMENT_COMPILER")
  if(NOT arg_OUTPUT_OPTION)
    set(arg_OUTPUT_OPTION -o)
  endif()
  set(files "")
  foreach(part IN ITEMS VERTEX:0 FRAGMENT:0 FRAGMENT:1 FRAGMENT:2 FRAGMENT:3 FRAGMENT:4)
    string(REGEX MATCH "(.+):(.)" part ${part})
    set(stage ${CMAKE_MATCH_1})
    set(shading ${CMAKE_MATCH_2})
    set(file ${name}_${stage}_${shading})
    configure_file(${arg_${stage}} ${file} @ONLY)
    if(arg_${stage}_COMPILER)
      add_custom_command(OUTPUT ${file}.bin
                         COMMAND ${arg_${stage}_COMPILER} ${arg_OUTPUT_OPTION} ${file}.bin ${file}
                         DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/${file} VERBATIM)
      string(APPEND file .bin)
    endif()
    list(APPEND files ${file})
  endforeach()

  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
  list(TRANSFORM files PREPEND ${CMAKE_CURRENT_BINARY_DIR}/ OUTPUT_VARIABLE paths)
  add_custom_command(OUTPUT ${name}.c
                     COMMAND ${CMAKE_COMMAND} -DNAME=${name} "-DFILES=${files}" -P ${script}
                     DEPENDS ${paths} ${script} VERBATIM)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
endfunction()
