# What each component is built on. An installed copy comes first, and then what scripts/setup put in
# .deps. A cross build looks where its toolchain file says.

if(LINUX AND NOT CMAKE_CROSSCOMPILING)
  list(APPEND CMAKE_SYSTEM_PREFIX_PATH "${PROJECT_SOURCE_DIR}/.deps/linux")
endif()

function(gesso_find_spirv_cross)
  find_path(GESSO_SPIRV_CROSS_INCLUDE_DIR spirv_cross_c.h PATH_SUFFIXES spirv_cross)
  mark_as_advanced(GESSO_SPIRV_CROSS_INCLUDE_DIR)
  gesso_find_parts(files spirv-cross-c-shared)
  if(NOT files)
    set(parts c hlsl msl cpp reflect glsl util core)
    list(TRANSFORM parts PREPEND spirv-cross-)
    gesso_find_parts(files ${parts})
  endif()
  if(files AND GESSO_SPIRV_CROSS_INCLUDE_DIR)
    gesso_use_files(spirv_cross libspirv-cross-c-shared-dev "${GESSO_SPIRV_CROSS_INCLUDE_DIR}"
                    ${files})
  else()
    gesso_missing(spirv_cross libspirv-cross-c-shared-dev)
  endif()
endfunction()

# Debian 12's shared shaderc lacks the glslang that it calls, and vcpkg's is static under the same
# name. So the library is tried alone, and its parts are added if that fails.
function(gesso_find_shaderc)
  find_path(GESSO_SHADERC_INCLUDE_DIR shaderc/shaderc.h)
  mark_as_advanced(GESSO_SHADERC_INCLUDE_DIR)
  gesso_find_linkable(files shaderc_shared shaderc shaderc_combined NO_CACHE)
  if(NOT files OR NOT GESSO_SHADERC_INCLUDE_DIR)
    gesso_missing(shaderc libshaderc-dev)
    return()
  endif()

  include(CheckSymbolExists)
  set(CMAKE_REQUIRED_INCLUDES "${GESSO_SHADERC_INCLUDE_DIR}")
  set(CMAKE_REQUIRED_LIBRARIES "${files}")
  set(CMAKE_REQUIRED_QUIET ON)
  check_symbol_exists(shaderc_compiler_initialize shaderc/shaderc.h GESSO_SHADERC_LINKS_ALONE)
  if(NOT GESSO_SHADERC_LINKS_ALONE)
    set(parts SPIRV glslang MachineIndependent GenericCodeGen OSDependent OGLCompiler HLSL
              SPIRV-Tools-opt SPIRV-Tools)
    gesso_find_parts(files shaderc_combined ${parts})
    if(NOT files)
      gesso_find_parts(files shaderc shaderc_util ${parts})
    endif()
  endif()
  gesso_use_files(frontend libshaderc-dev "${GESSO_SHADERC_INCLUDE_DIR}" ${files})
endfunction()

# gesso_choose calls the functions below, each for the component that it names.

function(gesso_find_for_compiler)
  gesso_find_spirv_cross()
  gesso_find_shaderc()
  if(gesso_cxx_runtime STREQUAL stdc++ AND NOT WIN32)
    execute_process(COMMAND "${CMAKE_C_COMPILER}" -print-file-name=libstdc++.so
                    OUTPUT_VARIABLE runtime)
    if(NOT runtime MATCHES "^/")
      gesso_note_missing("the C++ library (Debian: g++)")
    endif()
  endif()
endfunction()

function(gesso_find_for_gl)
  if(APPLE)
    gesso_note_missing("a newer OpenGL than macOS has")
    return()
  endif()
  find_program(GESSO_GLAD glad DOC "The glad 2 generator")
  if(NOT GESSO_GLAD)
    gesso_note_missing("the glad 2 generator (Debian: python3-glad, or pip install glad2)")
  endif()
  if(NOT WIN32)
    gesso_find_folder(egl EGL/egl.h libegl-dev)
    gesso_find_folder(xcb xcb/xcb.h libxcb1-dev)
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
  gesso_find_folder(vulkan vulkan/vulkan_core.h libvulkan-dev
                    HINTS ENV VULKAN_SDK PATH_SUFFIXES include)
  gesso_find_folder(volk volk.c libvulkan-volk-dev
                    HINTS ENV VULKAN_SDK PATH_SUFFIXES include include/volk include/Volk)
endfunction()

function(gesso_find_for_d3d11)
  if(NOT WIN32)
    gesso_note_missing("a build for Windows (--toolchain cmake/mingw.cmake)")
  endif()
endfunction()

# Drafts of webgpu.h lay out their structures in other ways, so the one from scripts/setup comes first.
function(gesso_find_for_webgpu)
  find_path(GESSO_WEBGPU_INCLUDE_DIR webgpu/webgpu.h HINTS "${PROJECT_SOURCE_DIR}/.deps/dawn/usr/include"
            NO_CMAKE_FIND_ROOT_PATH)
  mark_as_advanced(GESSO_WEBGPU_INCLUDE_DIR)
  if(NOT GESSO_WEBGPU_INCLUDE_DIR)
    gesso_note_missing("the stable webgpu.h, such as Dawn's (scripts/setup webgpu)")
  endif()
  if(LINUX)
    gesso_find_folder(xcb xcb/xcb.h libxcb1-dev)
  endif()
endfunction()

# The enclosing project may have a GLFW of its own. On the web, Gesso has the part that it needs.
function(gesso_find_for_window)
  if(EMSCRIPTEN)
    return()
  endif()
  if(NOT TARGET glfw)
    find_package(glfw3 3.3 QUIET GLOBAL)
  endif()
  if(NOT TARGET glfw)
    gesso_missing(glfw libglfw3-dev)
  endif()
endfunction()

function(gesso_find_for_image)
  gesso_find_headers(stb stb_image.h libstb-dev)
  gesso_find_library(deflate libdeflate.h libdeflate-dev)
  gesso_find_library(jpeg jpeglib.h libjpeg-dev)
  gesso_find_headers(jerror jerror.h libjpeg-dev)
  gesso_find_library(z zlib.h zlib1g-dev KEEP_NAMES NAMES zlib zs)
  if(TARGET gesso_z) # libspng needs it
    gesso_find_library(spng spng.h libspng-dev)
  endif()
  gesso_find_library(zstd zstd.h libzstd-dev)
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
