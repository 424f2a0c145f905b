# gesso_add_shaders, and the tools that it runs.

set(GESSO_SHADERC_EXECUTABLE "" CACHE FILEPATH
    "A gesso-shaderc for the build machine, used in place of building one")

# What gesso_add_shaders needs is kept in global properties, since a consumer's directory does not
# see Gesso's variables.
block()
  set(tools "")
  set_property(GLOBAL PROPERTY GESSO_SHADERC_OPTIONS_gl --glsl)
  set_property(GLOBAL PROPERTY GESSO_SHADERC_OPTIONS_gles --essl)
  set_property(GLOBAL PROPERTY GESSO_SHADERC_OPTIONS_vulkan --spirv)
  if("d3d11" IN_LIST GESSO_BACKENDS)
    find_program(GESSO_DXBC_COMPILER vkd3d-compiler HINTS "${PROJECT_SOURCE_DIR}/.deps/bin"
                 NO_CMAKE_FIND_ROOT_PATH
                 DOC "vkd3d-compiler 2.1 or later; without it, shaders hold HLSL text")
    if(GESSO_DXBC_COMPILER)
      set_property(GLOBAL PROPERTY GESSO_SHADERC_OPTIONS_d3d11 --dxbc "${GESSO_DXBC_COMPILER}")
      list(APPEND tools "${GESSO_DXBC_COMPILER}")
    else()
      message(STATUS "No vkd3d-compiler: Direct3D will compile shaders at run time")
      set_property(GLOBAL PROPERTY GESSO_SHADERC_OPTIONS_d3d11 --hlsl)
    endif()
  endif()

  if(GESSO_SHADERC_EXECUTABLE)
    set(compiler "${GESSO_SHADERC_EXECUTABLE}")
  elseif(CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "A cross build needs -DGESSO_SHADERC_EXECUTABLE=<a native gesso-shaderc>")
  else()
    set(compiler gesso-shaderc)
  endif()
  set_property(GLOBAL PROPERTY GESSO_SHADERC_COMMAND "${compiler}")
  set_property(GLOBAL PROPERTY GESSO_SHADERC_BACKENDS ${GESSO_BACKENDS})
  set_property(GLOBAL PROPERTY GESSO_SHADERC_DEPENDS "${compiler}" ${tools})
endblock()

# Compiles each GLSL file into `target`, which can then include "NAME.glsl.h". Call it in the
# directory that made the target. With BACKEND NAME, the shaders hold code for that backend alone.
function(gesso_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" BACKEND "")
  get_property(command GLOBAL PROPERTY GESSO_SHADERC_COMMAND)
  get_property(backends GLOBAL PROPERTY GESSO_SHADERC_BACKENDS)
  if(DEFINED arg_BACKEND)
    if(NOT arg_BACKEND IN_LIST backends)
      message(FATAL_ERROR "gesso_add_shaders: '${arg_BACKEND}' is not in GESSO_BACKENDS")
    endif()
    set(backends ${arg_BACKEND})
  endif()
  foreach(backend IN LISTS backends)
    get_property(options GLOBAL PROPERTY GESSO_SHADERC_OPTIONS_${backend})
    list(APPEND command ${options})
  endforeach()
  get_property(tools GLOBAL PROPERTY GESSO_SHADERC_DEPENDS)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders")
  file(MAKE_DIRECTORY "${folder}")

  foreach(source IN LISTS arg_UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source FILENAME name)
    get_property(names TARGET ${target} PROPERTY GESSO_SHADER_NAMES)
    if(name IN_LIST names)
      message(FATAL_ERROR "gesso_add_shaders: ${target} already has a shader named ${name}")
    endif()
    set_property(TARGET ${target} APPEND PROPERTY GESSO_SHADER_NAMES "${name}")

    set(output "${folder}/${name}")
    add_custom_command(
      OUTPUT "${output}.c" "${output}.h"
      COMMAND ${command} --header "${output}.h" --source "${output}.c" --depfile "${output}.d"
              "${source}"
      DEPENDS "${source}" ${tools}
      DEPFILE "${output}.d"
      COMMENT "Compiling shader ${name}"
      VERBATIM)
    target_sources(${target} PRIVATE "${output}.c" "${output}.h")
  endforeach()

  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  # The property, unlike target_link_libraries, suits either signature that the caller may use.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES gesso::headers)
endfunction()
