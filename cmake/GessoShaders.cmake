# gesso_add_shaders, and the tools that it runs.

set(GESSO_SHADERC_EXECUTABLE "" CACHE FILEPATH
    "A gesso-shaderc for the build machine, used in place of building one")

# Sets `result` to the path of Microsoft's compiler: GESSO_DXBC_COMPILER if that is defined, or else
# one from the system, the folders `ARGN` or PATH. It is false if there is none.
function(gesso_find_d3dcompiler result)
  set(folders ${ARGN})
  if(CMAKE_HOST_WIN32)
    list(PREPEND folders "$ENV{SystemRoot}/System32")
  endif()
  find_file(GESSO_DXBC_COMPILER d3dcompiler_47.dll PATHS ${folders} ENV PATH
            NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
  set(library "${GESSO_DXBC_COMPILER}")
  if(library AND NOT (library MATCHES "\\.[Dd][Ll][Ll]$" AND EXISTS "${library}"))
    message(FATAL_ERROR
      "GESSO_DXBC_COMPILER is ${library}, but must be the path of Microsoft's d3dcompiler_47.dll, "
      "which has replaced vkd3d-compiler. Run Gesso's `scripts/setup d3d11` to fetch it. Then name "
      "it, or run CMake with -UGESSO_DXBC_COMPILER to have it looked for.")
  endif()
  set(${result} "${library}" PARENT_SCOPE)
endfunction()

# Sets the caller's `d3d11_options` for gesso-shaderc, and `d3d11_tools`, on which shaders depend.
function(gesso_choose_d3d11_code server)
  set(d3d11_options --hlsl)
  set(d3d11_tools "")
  gesso_find_d3dcompiler(library ${ARGN})
  find_program(gesso_wine wine NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
  if(NOT library)
    message(STATUS "No d3dcompiler_47.dll: Direct3D will compile shaders at run time")
  elseif(CMAKE_HOST_WIN32)
    set(d3d11_options --dxbc "${library}")
    set(d3d11_tools "${library}")
  elseif(gesso_wine)
    set(d3d11_options --dxbc "${library}" --server "${server}")
    set(d3d11_tools "${library}" "${server}")
  else()
    message(STATUS "No Wine to run d3dcompiler_47.dll: Direct3D will compile shaders at run time")
  endif()
  return(PROPAGATE d3d11_options d3d11_tools)
endfunction()

# Sets the caller's `tint` to the program that makes WGSL: GESSO_TINT if that is defined, or else
# one from the folders `ARGN` or PATH. It is false if there is none.
function(gesso_find_tint)
  find_program(GESSO_TINT tint HINTS ${ARGN} NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
  set(tint "${GESSO_TINT}" PARENT_SCOPE)
endfunction()

# Records the backends, and the tools that compile for them. `compiler` is Gesso's own, if it has
# one that runs here, and `server` is its gesso-dxbc-server.exe. `ARGN` are folders in which to look
# for d3dcompiler_47.dll and tint. These are global properties, since a consumer's directory may not
# see Gesso's variables.
function(gesso_use_backends backends compiler server)
  set(d3d11_tools "")
  set(tint "")
  set_property(GLOBAL PROPERTY GESSO_SHADERC_OPTIONS_gl --glsl)
  set_property(GLOBAL PROPERTY GESSO_SHADERC_OPTIONS_gles --essl)
  set_property(GLOBAL PROPERTY GESSO_SHADERC_OPTIONS_vulkan --spirv)
  if("d3d11" IN_LIST backends)
    gesso_choose_d3d11_code("${server}" ${ARGN})
    set_property(GLOBAL PROPERTY GESSO_SHADERC_OPTIONS_d3d11 ${d3d11_options})
  endif()
  if("webgpu" IN_LIST backends)
    gesso_find_tint(${ARGN})
    set_property(GLOBAL PROPERTY GESSO_SHADERC_OPTIONS_webgpu --wgsl "${tint}")
  endif()
  set_property(GLOBAL PROPERTY GESSO_TINT "${tint}")

  if(GESSO_SHADERC_EXECUTABLE)
    set(compiler "${GESSO_SHADERC_EXECUTABLE}")
  elseif(NOT compiler)
    find_program(gesso_native_compiler gesso-shaderc NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
    set(compiler "${gesso_native_compiler}")
  endif()
  set_property(GLOBAL PROPERTY GESSO_BACKENDS ${backends})
  set_property(GLOBAL PROPERTY GESSO_SHADERC_COMMAND "${compiler}")
  set_property(GLOBAL PROPERTY GESSO_SHADERC_DEPENDS "${compiler}" ${d3d11_tools})
endfunction()

# Sets `result` to the vertex file that goes with `source`, or to nothing if that is no .frag file.
# It is `shared` if that is set, or else the file among `ARGN` whose name differs only in its .vert.
function(gesso_find_vertex_file result source shared)
  set(${result} "")
  if(source MATCHES "^(.*)\\.frag(\\.glsl)?$")
    set(partner "${CMAKE_MATCH_1}.vert${CMAKE_MATCH_2}")
    if(shared)
      set(${result} "${shared}")
    elseif(partner IN_LIST ARGN)
      set(${result} "${partner}")
    endif()
  endif()
  return(PROPAGATE ${result})
endfunction()

# Compiles each GLSL file into `target`, which can then include "NAME.glsl.h". NAME.vert and
# NAME.frag make one shader, in "NAME.frag.h". Call it in the directory that made the target.
#   BACKEND NAME                the shaders hold code for that backend alone
#   VERTEX FILE                 the vertex stage of every .frag file
#   DEFINES NAME[=VALUE]...     macros
#   INCLUDE_DIRECTORIES DIR...  more folders for #include
function(gesso_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "BACKEND;VERTEX" "DEFINES;INCLUDE_DIRECTORIES")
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
  get_property(tools GLOBAL PROPERTY GESSO_SHADERC_DEPENDS)
  if("webgpu" IN_LIST backends)
    get_property(tint GLOBAL PROPERTY GESSO_TINT)
    if(NOT tint)
      message(FATAL_ERROR "gesso_add_shaders needs the program tint for the webgpu backend. Gesso's "
                          "`scripts/setup webgpu` fetches it. Put it in PATH or in GESSO_TINT.")
    endif()
    list(APPEND tools "${tint}")
  endif()
  foreach(backend IN LISTS backends)
    get_property(options GLOBAL PROPERTY GESSO_SHADERC_OPTIONS_${backend})
    list(APPEND command ${options})
  endforeach()
  foreach(define IN LISTS arg_DEFINES)
    list(APPEND command "-D${define}")
  endforeach()
  foreach(include IN LISTS arg_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH include NORMALIZE)
    list(APPEND command "-I${include}")
  endforeach()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders")
  file(MAKE_DIRECTORY "${folder}")

  if(NOT arg_UNPARSED_ARGUMENTS AND (arg_DEFINES OR arg_INCLUDE_DIRECTORIES))
    message(FATAL_ERROR "gesso_add_shaders: the files go before DEFINES and INCLUDE_DIRECTORIES")
  endif()
  if(arg_VERTEX)
    cmake_path(ABSOLUTE_PATH arg_VERTEX NORMALIZE)
  endif()
  set(sources "")
  foreach(source IN LISTS arg_UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    list(APPEND sources "${source}")
  endforeach()
  set(shaders ${sources})
  foreach(source IN LISTS sources)
    gesso_find_vertex_file(vertex "${source}" "${arg_VERTEX}" ${sources})
    list(REMOVE_ITEM shaders "${vertex}")
  endforeach()

  foreach(source IN LISTS shaders)
    gesso_find_vertex_file(vertex "${source}" "${arg_VERTEX}" ${sources})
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
              ${vertex} "${source}"
      DEPENDS ${vertex} "${source}" ${tools}
      DEPFILE "${output}.d"
      COMMENT "Compiling shader ${name}"
      VERBATIM)
    target_sources(${target} PRIVATE "${output}.c" "${output}.h")
  endforeach()

  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  # The property, unlike target_link_libraries, suits either signature that the caller may use.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES gesso::headers)
endfunction()
