# What Gesso costs a program in allocations, in memory and in bytes on disk.
if(GESSO_SANITIZE)
  return()
endif()

add_library(gesso_footprint OBJECT footprint.c heap.c)
gesso_strict(gesso_footprint)
gesso_add_shaders(gesso_footprint speck.glsl)
gesso_add_executables(gesso-footprint gesso_footprint)

add_library(gesso_least OBJECT least.c)
gesso_strict(gesso_least)
gesso_add_shaders(gesso_least least.glsl)
gesso_add_executables(gesso-least gesso_least)

add_executable(gesso-nothing nothing.c)
gesso_strict(gesso-nothing)
target_link_options(gesso-nothing PRIVATE -s)

foreach(backend IN LISTS GESSO_BACKENDS)
  set(footprint gesso-footprint-${backend})
  set(least gesso-least-${backend})
  # The linker wraps only what it links statically, so the driver's allocations are not counted.
  target_link_options(${footprint} PRIVATE
                      LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
  target_link_options(${least} PRIVATE -s)
  add_test(NAME footprint-memory-${backend} COMMAND ${emulator} $<TARGET_FILE:${footprint}>)
  add_test(NAME footprint-least-${backend} COMMAND ${emulator} $<TARGET_FILE:${least}>)
  if(CMAKE_BUILD_TYPE STREQUAL Release)
    add_test(NAME footprint-size-${backend} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/size.sh
             $<TARGET_FILE:${least}> $<TARGET_FILE:gesso-nothing>)
  endif()
endforeach()
