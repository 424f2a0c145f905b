if(NOT TARGET gesso::window)
  message(FATAL_ERROR "The demo needs gesso::window: set GESSO_WINDOW=ON or GESSO_SAMPLES=OFF")
endif()

include(${PROJECT_SOURCE_DIR}/cmake/GessoDependencies.cmake)
gesso_find_headers(stb stb_image.h libstb-dev)
gesso_find_headers(cglm cglm/struct.h libcglm-dev)

if(WIN32)
  set(system win32)
else()
  set(system posix)
  set_source_files_properties(shell/destination_posix.c
                              PROPERTIES COMPILE_DEFINITIONS _XOPEN_SOURCE=700)
endif()

add_library(gesso_demo OBJECT
  shell/catalogue.c
  shell/destination_${system}.c
  shell/drawing.c
  shell/main.c
  shell/options.c
  shell/orbit.c
  shell/picture.c
  shell/picture_scan.c
  shell/run_in_windows.c
  shell/run_to_file.c
  shell/shapes.c
  shell/stb.c
  crowd/crowd.c
  cubemap/cubemap.c
  deferred/deferred.c
  formats/formats.c
  image/image.c
  particles/particles.c
  picking/picking.c
  shadows/shadows.c
  sprites/sprites.c
  triangle/triangle.c)
gesso_add_shaders(gesso_demo
  shell/text.glsl
  crowd/crowd.glsl crowd/crowd_backdrop.glsl
  cubemap/cubemap.glsl cubemap/cubemap_paint.glsl
  deferred/deferred.glsl deferred/deferred_bloom.glsl deferred/deferred_light.glsl
  formats/formats.glsl
  image/image.glsl
  particles/particles.glsl particles/particles_finish.glsl particles/particles_move.glsl
  picking/picking.glsl
  shadows/shadows.glsl shadows/shadows_caster.glsl
  sprites/sprites.glsl
  triangle/triangle.glsl)
gesso_strict(gesso_demo)
target_include_directories(gesso_demo PRIVATE .)
target_link_libraries(gesso_demo PRIVATE gesso::window gesso_os gesso_stb gesso_cglm
                                         $<$<NOT:$<BOOL:${MSVC}>>:m>)

gesso_add_executables(gesso-demo gesso_demo)
