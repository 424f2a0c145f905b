# Finding and naming other projects' libraries, for Gesso's build and for an installed Gesso.

# Sets the caller's `title` and `port` to a library's own name and vcpkg's, given Debian's.
function(gesso_name_library package)
  set(table
      libbasisu-dev "the Basis Universal transcoder" basisu
      libcglm-dev cglm cglm
      libcgltf-dev cgltf cgltf
      libdeflate-dev libdeflate libdeflate
      libdraco-dev Draco draco
      libegl-dev "the headers of EGL" egl-registry
      libfreetype-dev FreeType freetype
      libglfw3-dev "GLFW 3.3 or later" glfw3
      libjpeg-dev libjpeg-turbo libjpeg-turbo
      libmeshoptimizer-dev meshoptimizer meshoptimizer
      libshaderc-dev shaderc shaderc
      libspirv-cross-c-shared-dev SPIRV-Cross spirv-cross
      libspng-dev libspng libspng
      libstb-dev stb stb
      libvulkan-dev "the Vulkan headers" vulkan-headers
      libvulkan-volk-dev volk volk
      libwebp-dev libwebp libwebp
      libxcb1-dev "the headers of XCB" xcb
      libyyjson-dev yyjson yyjson
      libzstd-dev zstd zstd
      zlib1g-dev zlib zlib)
  list(FIND table ${package} row)
  list(SUBLIST table ${row} 3 names)
  list(POP_BACK names port title)
  return(PROPAGATE title port)
endfunction()

# Sets `result` to the library's name, and how to get it here. `ARGN` are further ways.
function(gesso_describe_library package result)
  gesso_name_library(${package})
  set(ways "")
  if(MSVC)
    set(ways "vcpkg: ${port}")
  elseif(NOT (WIN32 OR APPLE OR EMSCRIPTEN OR package STREQUAL libbasisu-dev)) # Debian has none yet
    set(ways "Debian: ${package}")
  endif()
  list(APPEND ways ${ARGN})
  list(JOIN ways ", or " ways)
  if(ways)
    string(APPEND title " (${ways})")
  endif()
  set(${result} "${title}" PARENT_SCOPE)
endfunction()

# vcpkg has its debug folder searched first, whenever there are several configurations.
function(gesso_refuse_debug_library accepted path)
  if(MSVC AND path MATCHES "/debug/lib/[^/]+$")
    set(${accepted} FALSE PARENT_SCOPE)
  endif()
endfunction()

# As find_library, under the names that each system gives to the libraries `ARGN`. A program that
# mingw builds should need no DLL beside it. NO_CACHE may come last.
function(gesso_find_linkable variable)
  cmake_parse_arguments(PARSE_ARGV 1 arg NO_CACHE "" "")
  set(names "")
  foreach(name IN LISTS arg_UNPARSED_ARGUMENTS)
    if(MSVC)
      list(APPEND names ${name} lib${name} ${name}_static ${name}static)
    elseif(WIN32)
      list(APPEND names lib${name}.a ${name})
    else()
      list(APPEND names ${name})
    endif()
  endforeach()
  list(FILTER ARGN INCLUDE REGEX "^NO_CACHE$")
  find_library(${variable} NAMES ${names} NAMES_PER_DIR VALIDATOR gesso_refuse_debug_library ${ARGN})
  return(PROPAGATE ${variable})
endfunction()

# Has the imported `target` link the files `ARGN`. Microsoft's debug and release run-time libraries
# do not mix, so a debug build takes a file's twin from vcpkg's debug folder, or from beside it.
function(gesso_link_files target)
  foreach(path IN LISTS ARGN)
    if(MSVC)
      cmake_path(GET path PARENT_PATH folder)
      cmake_path(GET path STEM LAST_ONLY name)
      unset(twin)
      find_library(twin NAMES ${name}d ${name} PATHS "${folder}/../debug/lib" "${folder}"
                   NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
      set(path "$<IF:$<CONFIG:Debug>,${twin},${path}>")
    endif()
    target_link_libraries(${target} INTERFACE "${path}")
  endforeach()
endfunction()
