# How Gesso's own targets are made.

# Strict C11 and warnings, for this target alone: nothing reaches a consumer.
function(gesso_strict target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow
                           -Wstrict-prototypes -Wmissing-prototypes -Wvla
                           $<$<BOOL:${GESSO_WERROR}>:-Werror>)
  endif()
endfunction()

# gesso::NAME is src/common compiled against the calling folder's api_types.h and sources.
function(gesso_add_backend name)
  add_library(gesso_${name} STATIC ${ARGN})
  add_library(gesso::${name} ALIAS gesso_${name})
  gesso_strict(gesso_${name})
  target_include_directories(gesso_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(gesso_${name} PUBLIC gesso::headers
                        PRIVATE gesso_os $<BUILD_INTERFACE:gesso_common>)
  gesso_add_shaders(gesso_${name} BACKEND ${name} ${PROJECT_SOURCE_DIR}/src/common/gso_mips.glsl)
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    # With a section for each function, a program keeps only what it calls.
    target_compile_options(gesso_${name} PRIVATE $<$<CONFIG:Release>:-O2> -ffunction-sections)
    get_target_property(cold_sources gesso_common GESSO_COLD_SOURCES)
    set_property(SOURCE ${cold_sources} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
    target_link_options(gesso_${name} INTERFACE LINKER:--gc-sections)
  endif()
endfunction()

# Links the object library `program`, compiled once, into PREFIX-API for every backend.
function(gesso_add_executables prefix program)
  foreach(backend IN LISTS GESSO_BACKENDS)
    add_executable(${prefix}-${backend})
    target_link_libraries(${prefix}-${backend} PRIVATE ${program} gesso::${backend})
  endforeach()
endfunction()

# A library on the public API names no backend, yet a linker needs the backend after it. This gives
# it, in each program, the backend that the program links.
function(gesso_link_before_backend library)
  foreach(backend IN LISTS GESSO_BACKENDS)
    set(linked "$<IN_LIST:gesso::${backend},$<TARGET_PROPERTY:LINK_LIBRARIES>>")
    target_link_libraries(${library} INTERFACE "$<LINK_ONLY:$<${linked}:gesso::${backend}>>")
  endforeach()
endfunction()
