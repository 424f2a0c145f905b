# gesso_add_shaders, and the tools that it runs.

set(GESSO_SHADERC_EXECUTABLE "" CACHE FILEPATH
    "A gesso-shaderc for the build machine, used in place of building one")

# Records the backends, and the tools that compile for them. `compiler` is Gesso's own, if it has
# one that runs here. These are global properties, since a consumer's directory may not see Gesso's
# variables. `ARGN` are folders in which to look for vkd3d-compiler.
function(gesso_use_backends backends compiler)
  set(tools "")
  set_property(GLOBAL PROPERTY GESSO_SHADERC_OPTIONS_gl --glsl)
  set_property(GLOBAL PROPERTY GESSO_SHADERC_OPTIONS_gles --essl)
  set_property(GLOBAL PROPERTY GESSO_SHADERC_OPTIONS_vulkan --spirv)
  if("d3d11" IN_LIST backends)
    find_program(GESSO_DXBC_COMPILER vkd3d-compiler HINTS ${ARGN} NO_CMAKE_FIND_ROOT_PATH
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
  elseif(NOT compiler)
    find_program(gesso_native_compiler gesso-shaderc NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
    set(compiler "${gesso_native_compiler}")
  endif()
  set_property(GLOBAL PROPERTY GESSO_BACKENDS ${backends})
  set_property(GLOBAL PROPERTY GESSO_SHADERC_COMMAND "${compiler}")
  set_property(GLOBAL PROPERTY GESSO_SHADERC_DEPENDS "${compiler}" ${tools})
endfunction()

# Compiles each GLSL file into `target`, which can then include "NAME.glsl.h". Call it in the
# directory that made the target. With BACKEND NAME, the shaders hold code for that backend alone.
function(gesso_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" BACKEND "")
  get_property(command GLOBAL PROPERTY GESSO_SHADERC_COMMAND)
  get_property(backends GLOBAL PROPERTY GESSO_BACKENDS)
  if(NOT command)
    message(FATAL_ERROR "gesso_add_shaders needs a gesso-shaderc that runs on this machine. Build "
                        "Gesso for it, and put that in PATH or in GESSO_SHADERC_EXECUTABLE.")
  endif()
  if(NOT CMAKE_C_COMPILER_LOADED)
    message(FATAL_ERROR "gesso_add_shaders writes C, so the project needs it: project(NAME C CXX)")
  endif()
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
