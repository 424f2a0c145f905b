# Compiles one stage of embed_shaders, unless its `files` has that already, and appends it there.
macro(add_stage stage file)
  set(output ${file})
  if(arg_${stage}_COMPILER)
    string(APPEND output .bin)
  endif()
  if(NOT output IN_LIST files)
    configure_file(${arg_${stage}} ${file} @ONLY)
    if(arg_${stage}_COMPILER)
      add_custom_command(OUTPUT ${output}
                         COMMAND ${arg_${stage}_COMPILER} ${arg_OUTPUT_OPTION} ${output} ${file}
                         DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/${file} VERBATIM)
    endif()
  endif()
  list(APPEND files ${output})
endmacro()

# Defines the raw_shaders `name` in `target`, from sources in which @stage@, @kind@, @order@ and
# @batched@ are replaced. A stage with no compiler is embedded as text. OUTPUT_OPTION is -o by default.
function(embed_shaders target name batched)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "VERTEX;FRAGMENT;OUTPUT_OPTION"
                        "VERTEX_COMPILER;FRAGMENT_COMPILER")
  if(NOT arg_OUTPUT_OPTION)
    set(arg_OUTPUT_OPTION -o)
  endif()
  set(files "")
  # Each scene_shading in turn, as its kind and the order of its channels.
  foreach(shading IN ITEMS PLAIN:rgba PLAIN:bgra PLAIN:abgr PLAIN:gbar DETAILED:rgba LIT:rgba LIT:bgra
                           LIT:gbar CLIPPED:rgba PLACED:rgba DEPTH:rgba)
    string(REGEX MATCH "(.+):(.+)" shading ${shading})
    set(kind ${CMAKE_MATCH_1})
    set(order ${CMAKE_MATCH_2})
    set(stage VERTEX)
    add_stage(VERTEX ${name}_${kind})
    set(stage FRAGMENT)
    add_stage(FRAGMENT ${name}_${kind}_${order})
  endforeach()

  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
  list(TRANSFORM files PREPEND ${CMAKE_CURRENT_BINARY_DIR}/ OUTPUT_VARIABLE paths)
  add_custom_command(OUTPUT ${name}.c
                     COMMAND ${CMAKE_COMMAND} -DNAME=${name} "-DFILES=${files}" -P ${script}
                     DEPENDS ${paths} ${script} VERBATIM)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
endfunction()
