if(WIN32)
  set(system win32)
else()
  set(system posix)
  set_source_files_properties(system_posix.c PROPERTIES COMPILE_DEFINITIONS _XOPEN_SOURCE=700)
endif()

add_library(gesso_bench OBJECT
  game.c main.c measure.c on_canvas.c on_gesso.c reference.c report.c scene.c start.c support.c
  system_${system}.c workloads.c
  timings/bundles.c timings/characters.c timings/drawing.c timings/growth.c timings/lifetimes.c
  timings/pipelines.c timings/probe.c timings/timings.c timings/transfers.c)
gesso_strict(gesso_bench)
gesso_add_shaders(gesso_bench
  shaders/caster.glsl shaders/character.glsl shaders/dot.glsl shaders/lit.glsl
  shaders/objects.glsl shaders/shadow.glsl shaders/textured_dot.glsl shaders/varied.glsl
  shaders/wide_dot.glsl)
target_include_directories(gesso_bench PRIVATE .)
target_link_libraries(gesso_bench PRIVATE gesso::canvas gesso_os ${gesso_math})
gesso_add_executables(gesso-bench gesso_bench)

add_subdirectory(raw)
if(TARGET gesso::asset)
  add_subdirectory(assets)
endif()
if(TARGET gesso::scene)
  add_subdirectory(scene_layer)
endif()
