# How Gesso's own targets are made.

# Strict C11 or C++17 and warnings, for this target alone: nothing reaches a consumer.
function(gesso_strict target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF
                        CXX_STANDARD 17 CXX_EXTENSIONS OFF)
  target_compile_options(${target} PRIVATE ${gesso_compile_options})
  get_property(kind TARGET ${target} PROPERTY TYPE)
  if(MSVC AND kind MATCHES "STATIC|SHARED")
    # A debug program needs debug libraries there, so both kinds are installed side by side.
    set_property(TARGET ${target} PROPERTY DEBUG_POSTFIX d)
  endif()
endfunction()

# Makes gesso::NAME, which is installed. Unless it is STATIC it follows BUILD_SHARED_LIBS, and a
# shared library exports only gesso_ names and those in EXPORTS. ABOUT is one line for users.
function(gesso_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg STATIC ABOUT "SOURCES;EXPORTS")
  set(target gesso_${name})
  if(BUILD_SHARED_LIBS AND NOT arg_STATIC)
    add_library(${target} SHARED ${arg_SOURCES})
    gesso_limit_exports(${name} ${arg_EXPORTS})
    target_link_options(${target} PRIVATE ${gesso_drop_unused})
    set_target_properties(${target} PROPERTIES
      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    if(NOT APPLE)
      set_property(TARGET ${target} PROPERTY INSTALL_RPATH $ORIGIN)
    endif()
  else()
    add_library(${target} STATIC ${arg_SOURCES})
  endif()
  add_library(gesso::${name} ALIAS ${target})
  gesso_strict(${target})
  if(NOT MSVC)
    # A registered type notes its file, which must not tell where Gesso was built.
    target_compile_options(${target} PRIVATE "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")
  endif()
  target_link_libraries(${target} PUBLIC gesso::headers)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME gesso-${name} EXPORT_NAME ${name} GESSO_ABOUT "${arg_ABOUT}")
  set_property(GLOBAL APPEND PROPERTY GESSO_COMPONENTS ${name})
endfunction()

# gesso::NAME is src/common compiled against the calling folder's api_types.h and sources.
function(gesso_add_backend name)
  gesso_add_library(${name} ABOUT "the core, on its ${name} backend" SOURCES ${ARGN})
  target_include_directories(gesso_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(gesso_${name} PRIVATE gesso_os $<BUILD_INTERFACE:gesso_common>)
  set(common ${PROJECT_SOURCE_DIR}/src/common)
  gesso_add_shaders(gesso_${name} BACKEND ${name} ${common}/texture/gso_blit.glsl
                    ${common}/texture/gso_cover.glsl ${common}/pass/gso_counter.glsl)
  if(NOT MSVC)
    target_compile_options(gesso_${name} PRIVATE $<$<CONFIG:Release>:-O2>)
    # With a section for each function, a program keeps only what it calls. On Windows the unwind
    # tables would keep them all anyway.
    if(NOT WIN32)
      target_compile_options(gesso_${name} PRIVATE -ffunction-sections -fdata-sections)
    endif()
    target_link_options(gesso_${name} INTERFACE ${gesso_drop_unused})
  endif()
endfunction()

# A library on the public API names no backend, yet a linker needs the backend after it. This gives
# it, in each program, the backend that the program links.
function(gesso_link_before_backend library)
  foreach(backend IN LISTS GESSO_BACKENDS)
    set(linked "$<IN_LIST:gesso::${backend},$<TARGET_PROPERTY:LINK_LIBRARIES>>")
    target_link_libraries(${library} INTERFACE "$<LINK_ONLY:$<${linked}:gesso::${backend}>>")
  endforeach()
endfunction()

# As gesso_add_library, for one that calls the public API, and so serves whichever backend the
# program links. On Windows and macOS a shared library names the one that it calls, so there
# this is always static.
function(gesso_add_layer name)
  if(WIN32 OR APPLE)
    set(kind STATIC)
  endif()
  gesso_add_library(${name} ${kind} ${ARGN})
  gesso_link_before_backend(gesso_${name})
endfunction()
