# gesso-sdl-API links a backend and SDL, and nothing else.
find_package(SDL2 2.26 QUIET CONFIG)
if(NOT SDL2_FOUND OR WIN32)
  message(STATUS "The SDL sample is left out: it needs X11 and SDL 2.26 (Debian: libsdl2-dev)")
  return()
endif()

add_library(gesso_sdl_sample OBJECT main.c)
gesso_strict(gesso_sdl_sample)
gesso_add_shaders(gesso_sdl_sample ../triangle/triangle.glsl)
target_link_libraries(gesso_sdl_sample PRIVATE SDL2::SDL2)
gesso_add_executables(gesso-sdl gesso_sdl_sample)
