# What each component is built on. An installed copy comes first, and then what scripts/setup put in
# .deps. A cross build looks where its toolchain file says.

if(NOT CMAKE_CROSSCOMPILING)
  list(APPEND CMAKE_SYSTEM_PREFIX_PATH "${PROJECT_SOURCE_DIR}/.deps/linux")
endif()

# While gesso_choose is looking, this notes what is missing. At any other time it is an error.
function(gesso_missing what package)
  if(CMAKE_CROSSCOMPILING AND package MATCHES "^lib(basisu|draco|freetype|webp)-dev$")
    set(text "${what} (for mingw: scripts/setup d3d11 codecs)")
  elseif(CMAKE_CROSSCOMPILING)
    set(text "${what} (for mingw: scripts/setup d3d11)")
  elseif(package STREQUAL libbasisu-dev) # Debian has no such package yet
    set(text "the Basis Universal transcoder (scripts/setup codecs)")
  elseif(package MATCHES "^lib(cgltf|yyjson)-dev$")
    set(text "${what} (${package}, or on Debian 12 scripts/setup)")
    if(NOT PROJECT_IS_TOP_LEVEL) # a fetched copy does not see the .deps that the script filled
      set(text "${what} (${package}, or scripts/setup with its .deps/linux in CMAKE_PREFIX_PATH)")
    endif()
  else()
    set(text "${what} (Debian: ${package})")
  endif()
  gesso_note_missing("${text}")
endfunction()

# Sets `variable` to the folder that holds `header`. The other arguments are find_path's.
function(gesso_find_folder variable header package)
  find_path(${variable} ${header} ${ARGN})
  mark_as_advanced(${variable})
  if(NOT ${variable})
    gesso_missing(${header} ${package})
  endif()
endfunction()

# Makes gesso_NAME. An installed Gesso finds `ARGN`, the libraries' names, again when it is used.
function(gesso_add_dependency name package)
  add_library(gesso_${name} INTERFACE IMPORTED GLOBAL)
  set_target_properties(gesso_${name} PROPERTIES GESSO_PACKAGE ${package} GESSO_LIBRARIES "${ARGN}")
endfunction()

# Makes gesso_NAME, for a library that is used through its headers alone.
function(gesso_find_headers name header package)
  string(TOUPPER GESSO_${name}_INCLUDE_DIR folder)
  gesso_find_folder(${folder} ${header} ${package} PATH_SUFFIXES ${name})
  if(${folder} AND NOT TARGET gesso_${name})
    gesso_add_dependency(${name} ${package})
    target_include_directories(gesso_${name} INTERFACE "${${folder}}")
  endif()
endfunction()

# Gives gesso_NAME a copy of a static library in which every symbol starts with gso_. It is
# installed with Gesso, and a program's own copy, of whatever version, never meets it.
function(gesso_use_private_copy name archive header folder)
  set(private "${PROJECT_BINARY_DIR}/private/${name}")
  execute_process(COMMAND "${CMAKE_NM}" --extern-only --defined-only "${archive}"
                  OUTPUT_VARIABLE symbols ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL " [A-Za-z_][A-Za-z0-9_]*\n" symbols "${symbols}")
  list(TRANSFORM symbols STRIP)
  list(REMOVE_DUPLICATES symbols)
  list(TRANSFORM symbols REPLACE ".+" "\\0 gso_\\0\n" OUTPUT_VARIABLE pairs)
  list(TRANSFORM pairs PREPEND "#define " OUTPUT_VARIABLE macros)
  # For Windows, a linker would also merge the pointers through which code reaches these symbols.
  list(TRANSFORM symbols REPLACE ".+" ".refptr.\\0 .refptr.gso_\\0\n" OUTPUT_VARIABLE pointers)
  string(CONCAT pairs ${pairs} ${pointers})
  list(JOIN macros "" macros)
  file(CONFIGURE OUTPUT "${private}/names.txt" CONTENT "@pairs@" @ONLY)
  file(CONFIGURE OUTPUT "${private}/${header}" @ONLY
       CONTENT "#pragma GCC system_header\n@macros@#include \"@folder@/@header@\"\n")

  set(copy "${private}/libgesso-${name}.a")
  execute_process(COMMAND "${CMAKE_OBJCOPY}" "--redefine-syms=${private}/names.txt"
                          --enable-deterministic-archives "${archive}" "${copy}.new"
                  COMMAND_ERROR_IS_FATAL ANY)
  file(COPY_FILE "${copy}.new" "${copy}" ONLY_IF_DIFFERENT)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${archive}")
  # A folder that is not SYSTEM is searched first, so the header above hides the original.
  set_target_properties(gesso_${name} PROPERTIES SYSTEM OFF
    INTERFACE_INCLUDE_DIRECTORIES "${private}" GESSO_LIBRARIES gesso-${name} GESSO_ARCHIVE "${copy}")
  add_library(gesso_${name}_headers INTERFACE IMPORTED GLOBAL)
  target_include_directories(gesso_${name}_headers INTERFACE "${folder}")
  target_link_libraries(gesso_${name} INTERFACE "${copy}" gesso_${name}_headers)
endfunction()

function(gesso_is_static library result)
  set(${result} OFF PARENT_SCOPE)
  if(library MATCHES "\\.a$" AND NOT library MATCHES "\\.dll\\.a$")
    set(${result} ON PARENT_SCOPE)
  endif()
endfunction()

# Makes gesso_NAME, for a library with one header. KEEP_NAMES is for one that other libraries call,
# or that gesso_add_bridge will rename. NAMES are the library's other names, and FOLDERS are where
# in an include folder its header may lie.
function(gesso_find_library name header package)
  cmake_parse_arguments(PARSE_ARGV 3 arg KEEP_NAMES "" "NAMES;FOLDERS")
  if(TARGET gesso_${name})
    return()
  endif()
  string(TOUPPER GESSO_${name}_INCLUDE_DIR folder)
  string(TOUPPER GESSO_${name}_LIBRARY library)
  gesso_find_linkable(${library} ${name} ${arg_NAMES})
  find_path(${folder} ${header} PATH_SUFFIXES ${arg_FOLDERS})
  mark_as_advanced(${library} ${folder})
  if(NOT ${library} OR NOT ${folder})
    gesso_missing(lib${name} ${package})
    return()
  endif()

  gesso_add_dependency(${name} ${package} ${name})
  gesso_is_static("${${library}}" is_static)
  if(is_static AND NOT arg_KEEP_NAMES)
    gesso_use_private_copy(${name} "${${library}}" ${header} "${${folder}}")
  else()
    get_filename_component(file "${${library}}" NAME_WE)
    string(REGEX REPLACE "^lib" "" found_name "${file}")
    set_property(TARGET gesso_${name} PROPERTY GESSO_LIBRARIES ${found_name})
    target_include_directories(gesso_${name} INTERFACE "${${folder}}")
    target_link_libraries(gesso_${name} INTERFACE "${${library}}")
  endif()
endfunction()

# Makes gesso_NAME from the pkg-config modules `ARGN`.
function(gesso_find_modules name package)
  find_package(PkgConfig QUIET)
  if(NOT PKG_CONFIG_FOUND)
    gesso_missing(pkg-config pkg-config)
    return()
  endif()
  pkg_check_modules(gesso_${name} QUIET ${ARGN})
  if(NOT gesso_${name}_FOUND)
    gesso_missing(${ARGV2} ${package})
  elseif(NOT TARGET gesso_${name})
    gesso_add_dependency(${name} ${package} ${gesso_${name}_LIBRARIES})
    target_include_directories(gesso_${name} INTERFACE ${gesso_${name}_INCLUDE_DIRS})
    target_link_libraries(gesso_${name} INTERFACE ${gesso_${name}_LINK_LIBRARIES})
  endif()
endfunction()

# gesso_choose calls the functions below, each for the component that it names.

function(gesso_find_for_compiler)
  gesso_find_modules(spirv_cross libspirv-cross-c-shared-dev spirv-cross-c-shared)
  gesso_find_modules(shared_shaderc libshaderc-dev shaderc)
  if(NOT TARGET gesso_shared_shaderc)
    return()
  endif()

  # Debian 12's shared shaderc lacks the glslang that it calls, so there the static one is linked.
  include(CheckSymbolExists)
  set(CMAKE_REQUIRED_LIBRARIES gesso_shared_shaderc)
  set(CMAKE_REQUIRED_QUIET ON)
  check_symbol_exists(shaderc_compiler_initialize shaderc/shaderc.h GESSO_SHARED_SHADERC_LINKS)
  if(GESSO_SHARED_SHADERC_LINKS)
    gesso_find_modules(frontend libshaderc-dev shaderc)
    return()
  endif()
  gesso_find_modules(frontend libshaderc-dev shaderc_combined spirv)
  execute_process(COMMAND "${CMAKE_C_COMPILER}" -print-file-name=libstdc++.so
                  OUTPUT_VARIABLE runtime)
  if(NOT runtime MATCHES "^/")
    gesso_missing("the C++ library" g++)
  endif()
endfunction()

function(gesso_find_for_gl)
  find_program(GESSO_GLAD glad DOC "The glad 2 generator")
  if(NOT GESSO_GLAD)
    gesso_note_missing("the glad 2 generator (Debian: python3-glad)")
  endif()
  if(NOT WIN32)
    gesso_find_folder(GESSO_EGL_INCLUDE_DIR EGL/egl.h libegl-dev)
    gesso_find_folder(GESSO_XCB_INCLUDE_DIR xcb/xcb.h libxcb1-dev)
  endif()
endfunction()

function(gesso_find_for_gles)
  if(WIN32)
    gesso_note_missing("EGL, which Windows lacks")
  else()
    gesso_find_for_gl()
  endif()
endfunction()

function(gesso_find_for_vulkan)
  gesso_find_folder(GESSO_VULKAN_INCLUDE_DIR vulkan/vulkan_core.h libvulkan-dev
                    HINTS ENV VULKAN_SDK PATH_SUFFIXES include)
  gesso_find_folder(GESSO_VOLK_INCLUDE_DIR volk.c libvulkan-volk-dev
                    HINTS ENV VULKAN_SDK PATH_SUFFIXES include include/volk include/Volk)
endfunction()

function(gesso_find_for_d3d11)
  if(NOT WIN32)
    gesso_note_missing("a build for Windows (--toolchain cmake/mingw.cmake)")
  endif()
endfunction()

# The enclosing project may have a GLFW of its own.
function(gesso_find_for_window)
  if(NOT TARGET glfw)
    find_package(glfw3 3.3 QUIET GLOBAL)
  endif()
  if(NOT TARGET glfw)
    gesso_missing("GLFW 3.3 or later" libglfw3-dev)
  endif()
endfunction()

function(gesso_find_for_image)
  gesso_find_headers(stb stb_image.h libstb-dev)
  gesso_find_library(deflate libdeflate.h libdeflate-dev)
  gesso_find_library(jpeg jpeglib.h libjpeg-dev)
  gesso_find_headers(jerror jerror.h libjpeg-dev)
  gesso_find_library(spng spng.h libspng-dev)
  gesso_find_library(zstd zstd.h libzstd-dev)
  gesso_find_library(z zlib.h zlib1g-dev KEEP_NAMES)
endfunction()

function(gesso_find_for_asset)
  gesso_need(image)
  gesso_find_headers(cgltf cgltf.h libcgltf-dev)
  gesso_find_library(yyjson yyjson.h libyyjson-dev)
endfunction()

function(gesso_find_for_webp)
  gesso_need(image)
  gesso_find_library(webp webp/decode.h libwebp-dev)
endfunction()

# Its makers' build puts the transcoder in one library with the encoder.
function(gesso_find_for_basis)
  gesso_need(image)
  gesso_find_library(basisu_transcoder basisu_transcoder.h libbasisu-dev KEEP_NAMES
                     NAMES basisu_encoder FOLDERS basisu/transcoder basisu)
  if(TARGET gesso_basisu_transcoder)
    file(STRINGS "${GESSO_BASISU_TRANSCODER_INCLUDE_DIR}/basisu_transcoder.h" recent
         REGEX cDecodeFlagsNoETC1SChromaFiltering)
    if(NOT recent)
      gesso_note_missing("a newer Basis Universal than ${GESSO_BASISU_TRANSCODER_LIBRARY}")
    endif()
  endif()
endfunction()

function(gesso_find_for_meshopt)
  gesso_need(asset)
  gesso_find_library(meshoptimizer meshoptimizer.h libmeshoptimizer-dev)
endfunction()

function(gesso_find_for_draco)
  gesso_need(asset)
  gesso_find_library(draco draco/compression/decode.h libdraco-dev KEEP_NAMES)
endfunction()

function(gesso_find_for_scene)
  gesso_find_library(yyjson yyjson.h libyyjson-dev)
endfunction()

# It needs only the C library.
function(gesso_find_for_canvas)
endfunction()

function(gesso_find_for_truetype)
  gesso_need(canvas)
  gesso_find_library(freetype ft2build.h libfreetype-dev FOLDERS freetype2)
endfunction()

function(gesso_find_for_samples)
  gesso_need(window asset scene canvas)
  gesso_find_headers(cglm cglm/struct.h libcglm-dev)
endfunction()
