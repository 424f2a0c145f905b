# How Gesso's own targets are made.

# Strict C11 or C++17 and warnings, for this target alone: nothing reaches a consumer.
function(gesso_strict target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF
                        CXX_STANDARD 17 CXX_EXTENSIONS OFF)
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Wvla
                           "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
                           $<$<BOOL:${GESSO_WERROR}>:-Werror>)
  endif()
endfunction()

# Makes gesso::NAME, which is installed. Unless it is STATIC it follows BUILD_SHARED_LIBS, and a
# shared library exports only gesso_ names and the patterns in EXPORTS. ABOUT is one line for users.
function(gesso_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg STATIC ABOUT "SOURCES;EXPORTS")
  set(target gesso_${name})
  if(BUILD_SHARED_LIBS AND NOT arg_STATIC)
    add_library(${target} SHARED ${arg_SOURCES})
    set(exports "${CMAKE_CURRENT_BINARY_DIR}/${name}.map")
    list(PREPEND arg_EXPORTS gesso_*)
    file(CONFIGURE OUTPUT "${exports}" CONTENT "{ global: @arg_EXPORTS@; local: *; };\n" @ONLY)
    target_link_options(${target} PRIVATE "LINKER:--version-script=${exports}" LINKER:--gc-sections)
    if(WIN32)
      target_link_options(${target} PRIVATE -static-libgcc)
    else()
      # Calls within the library then go straight to their function.
      target_compile_options(${target} PRIVATE -fno-semantic-interposition)
      target_link_options(${target} PRIVATE LINKER:-Bsymbolic-functions)
    endif()
    set_target_properties(${target} PROPERTIES
      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
      INSTALL_RPATH $ORIGIN LINK_DEPENDS "${exports}")
  else()
    add_library(${target} STATIC ${arg_SOURCES})
  endif()
  add_library(gesso::${name} ALIAS ${target})
  gesso_strict(${target})
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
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
  gesso_add_shaders(gesso_${name} BACKEND ${name} ${PROJECT_SOURCE_DIR}/src/common/texture/gso_cover.glsl)
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(gesso_${name} PRIVATE $<$<CONFIG:Release>:-O2>)
    # With a section for each function, a program keeps only what it calls. On Windows the unwind
    # tables would keep them all anyway.
    if(NOT WIN32)
      target_compile_options(gesso_${name} PRIVATE -ffunction-sections -fdata-sections)
    endif()
    target_link_options(gesso_${name} INTERFACE LINKER:--gc-sections)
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
# program links. A DLL must name the DLL that it calls, so on Windows it is always static.
function(gesso_add_layer name)
  if(WIN32)
    set(kind STATIC)
  endif()
  gesso_add_library(${name} ${kind} ${ARGN})
  gesso_link_before_backend(gesso_${name})
endfunction()
